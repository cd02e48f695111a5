// The Languages view: what each language was learnt from, and how well it tests.

import { byId, fill, html, part, updateLive } from "../dom.js";
import { allLanguages, autonymOf, nameOf, onLanguagesChange, writtenIn } from "../languages.js";
import { currentRoute } from "../router.js";
import { search } from "../search.js";
import { count, digits } from "../wording.js";

/** @typedef {import("../../pylid.js").Language} Language */

const ROWS_AT_ONCE = 50;

const query = byId("catalogue-search", HTMLInputElement);
const testedOnly = byId("catalogue-tested", HTMLInputElement);
const body = part("catalogue-rows");
const more = part("catalogue-more");

/** @type {Language[]} */
let matches = [];

export function startCatalogue() {
  for (const input of [query, testedOnly]) input.addEventListener("input", show);
  addEventListener("hashchange", show);
  onLanguagesChange(show);
  more.addEventListener("click", () => {
    const first = showMore();
    if (more.hidden) first?.focus();
  });
}

function show() {
  if (currentRoute().view !== "languages" || !allLanguages().length) return;
  matches = search(query.value).filter(({ tested }) => tested !== null || !testedOnly.checked);
  const tested = matches.filter((language) => language.tested !== null).length;
  const tally = `${count(matches.length, "language")}, ${digits(tested)} of them tested.`;
  updateLive(part("catalogue-count"), matches.length ? tally : "No language matches.");
  part("catalogue-table").hidden = !matches.length;
  fill(body);
  showMore();
}

/** @returns {HTMLElement | undefined} The first of the rows added. */
function showMore() {
  const shown = body.childElementCount;
  const rows = matches.slice(shown, shown + ROWS_AT_ONCE).map(row);
  body.append(...rows);
  more.hidden = body.childElementCount === matches.length;
  return rows[0];
}

/** @param {Language} language */
function row({ tag, otherNames, source, tested }) {
  const autonym = autonymOf(tag);
  return html(
    "tr",
    { tabindex: -1 },
    html(
      "th",
      { scope: "row" },
      html("bdi", {}, nameOf(tag)),
      " ",
      html("code", {}, tag),
      html(
        "p",
        { class: "hint" },
        autonym && html("span", writtenIn(tag), autonym),
        autonym && otherNames.length > 0 && ", ",
        otherNames.length > 0 && html("bdi", {}, otherNames.join(", ")),
      ),
    ),
    html("td", {}, source),
    tested === null
      ? html("td", { class: "hint" }, "not tested")
      : html("td", {}, `${Math.floor(tested)}%`),
  );
}
