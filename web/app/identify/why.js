// What set the winner apart from the runner-up.

import { html, part, patch } from "../dom.js";
import { nameOf } from "../languages.js";
import { signed } from "../wording.js";

/** @typedef {import("../../pylid.js").Explanation} Explanation */

const SHOWN = 6;
/** @type {Record<string, string>} */
const NAMED_KINDS = {
  prior: "How widely written",
  bonus: "Diacritic bonus",
  rest: "Everything else",
};

/**
 * @param {Explanation | null} why
 * @param {(tag: string) => string} [hueOf]
 */
export function showWhy(why, hueOf = () => "") {
  part("why-card").hidden = !why?.runnerUp;
  if (!why?.runnerUp) return;
  const [winner, rival] = [nameOf(why.language), nameOf(why.runnerUp)];
  const [forHue, againstHue] = [why.language, why.runnerUp].map(hueOf);
  const rows = strongest(why.parts);
  const longest = Math.max(...rows.map(({ weight }) => Math.abs(weight))) || 1;
  const items = rows.map(({ kind, text, weight }) =>
    html(
      "li",
      { class: weight < 0 ? `against ${againstHue}` : forHue },
      kind in NAMED_KINDS ? html("em", {}, NAMED_KINDS[kind]) : html("bdi", {}, text),
      html("span", { class: "track", "--length": Math.abs(weight) / longest }),
      html("span", { class: "amount" }, signed(weight)),
    ),
  );
  const summary =
    `${winner} beats ${rival} by ${why.margin.toFixed(1)} points. ` +
    `Plus speaks for ${winner}, minus for ${rival}.`;
  patch(part("why"), [
    html("p", { class: "hint" }, summary),
    html("ul", { class: "bars two-sided" }, ...items),
  ]);
}

/**
 * The weightiest parts, and one row for the others, so that the rows still add up to the margin.
 * @param {Explanation["parts"]} parts
 */
function strongest(parts) {
  const shown = parts
    .filter(({ kind, weight }) => kind !== "rest" && weight !== 0)
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .slice(0, SHOWN)
    .sort((a, b) => b.weight - a.weight);
  const others = parts.filter((each) => !shown.includes(each));
  const weight = others.reduce((sum, each) => sum + each.weight, 0);
  return Math.abs(weight) < 0.05 ? shown : [...shown, { kind: "rest", text: "", weight }];
}
