import { html } from "../dom.js";
import { nameOf } from "../languages.js";

/** @typedef {{tag: string, letters: number, pairs: number, bonus: number, score: number}} Distance */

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

/** @param {Distance[]} distances The winner first. */
export function distanceTable(distances) {
  const rows = distances.map(({ tag, letters, pairs, bonus, score }) => [
    nameOf(tag),
    ...[letters, pairs, bonus, score].map((value) => value.toFixed(1)),
  ]);
  return figureTable(["Language", "Letters", "+ Pairs", "− Bonus", "= Score"], rows, "ranked");
}
