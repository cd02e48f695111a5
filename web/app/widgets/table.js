import { html } from "../dom.js";

/**
 * A table of figures, in which each row starts with its name.
 * @param {string[]} headings
 * @param {string[][]} rows
 * @param {string} [style] "ranked" makes the first row stand out.
 */
export function figureTable(headings, rows, style = "") {
  const head = html("tr", {}, ...headings.map((each) => html("th", { scope: "col" }, each)));
  const body = rows.map(([name, ...figures]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, html("bdi", {}, name)),
      ...figures.map((figure) => html("td", {}, figure)),
    ),
  );
  return html(
    "table",
    { class: `scores ${style}` },
    html("thead", {}, head),
    html("tbody", {}, ...body),
  );
}
