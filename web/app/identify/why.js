// The reasons for the answer. Python has picked and rounded the rows, so that they add up.

import { html, part, patch } from "../dom.js";
import { nameOf } from "../languages.js";
import { distanceTable } from "../widgets/table.js";
import { digits, signed } from "../wording.js";

/** @typedef {import("../widgets/words.js").Palette} Palette */
/** @typedef {{tag: string, count: number, examples: string[], more: boolean}} Tally */
/** @typedef {{kind: "count", rows: Tally[], byLength: boolean}} Count */
/** @typedef {{kind: "distances", nearest: string, rows: import("../widgets/table.js").Distance[]}} Distances */
/**
 * @typedef {object} Points
 * @property {"points"} kind
 * @property {string} runnerUp
 * @property {number} lead
 * @property {"words" | "prior" | "tie"} cause What gave most of the lead.
 * @property {{kind: string, text: string, weight: number}[]} rows
 */
/** @typedef {Count | Distances | Points} Why */

/**
 * @param {string} winner
 * @param {Why | null} why
 * @param {Palette} hueOf
 */
export function showWhy(winner, why, hueOf) {
  part("why-card").hidden = !why;
  if (why?.kind === "count") patch(part("why"), counted(why, hueOf));
  if (why?.kind === "distances") patch(part("why"), measured(winner, why));
  if (why?.kind === "points") patch(part("why"), weighed(winner, why, hueOf));
}

/** @param {import("../dom.js").Child[]} content */
const summary = (...content) => html("p", { class: "hint" }, ...content);

/**
 * @param {Count} why
 * @param {Palette} hueOf
 */
function counted({ rows, byLength }, hueOf) {
  const [first, second] = rows;
  const total = digits(rows.reduce((sum, row) => sum + row.count, 0));
  const outcome =
    first.count === second.count
      ? `${nameOf(first.tag)} and ${nameOf(second.tag)} each have ${digits(first.count)} of the ${total} words.`
      : `${nameOf(first.tag)} has the most words: ${digits(first.count)} of ${total}.`;
  const items = rows.map(({ tag, count, examples, more }) =>
    html(
      "li",
      { class: hueOf(tag) },
      html("strong", {}, html("bdi", {}, nameOf(tag))),
      html("span", { class: "amount" }, digits(count)),
      html("p", { class: "hint" }, html("bdi", {}, examples.join(", ")), more && " …"),
    ),
  );
  const unspaced = byLength && " Writing without spaces is counted by its length.";
  return [summary(outcome, unspaced), html("ul", { class: "tally" }, ...items)];
}

/**
 * @param {string} winner
 * @param {Distances} why
 */
function measured(winner, { nearest, rows }) {
  const outcome =
    nearest === winner
      ? `The text's letters and letter pairs lie nearest to those of ${nameOf(winner)}.`
      : `${nameOf(nearest)} lies a little nearer, but ${nameOf(winner)} wins because it is more widely written.`;
  const isReordered = rows.some((row, at) => at > 1 && row.score < rows[at - 1].score);
  return [
    summary(outcome),
    distanceTable(rows),
    summary(
      "These are distances, so lower is better. ",
      isReordered && "The order also weighs how widely each language is written. ",
      "The bonus is for telltale letters such as ß. ",
      html("a", { href: "#learn/letters" }, "See how they are measured"),
      ".",
    ),
  ];
}

/**
 * @param {string} winner
 * @param {Points} why
 * @param {Palette} hueOf
 */
function weighed(winner, { runnerUp, lead, cause, rows }, hueOf) {
  const [ahead, behind] = [winner, runnerUp].map(nameOf);
  const beats = `${ahead} beats ${behind} by ${lead.toFixed(1)} points`;
  const isShared = rows.some(({ kind }) => kind === "share");
  const outcome = {
    words: `${beats}, ${isShared ? "since more of the words suit it" : "on its words"}.`,
    prior: `${beats}, mostly because it is more widely written.`,
    tie: `The evidence for ${ahead} and for ${behind} is even.`,
  }[cause];
  if (!rows.length) return [summary(outcome)];
  const longest = Math.max(1, ...rows.map(({ weight }) => Math.abs(weight)));
  const items = rows.map(({ kind, text, weight }) =>
    html(
      "li",
      { class: weight < 0 ? `against ${hueOf(runnerUp)}` : hueOf(winner) },
      kind === "word" ? html("bdi", {}, text) : html("em", {}, captionOf(kind, text)),
      html("span", { class: "track", "--length": Math.abs(weight) / longest }),
      html("span", { class: "amount" }, signed(weight)),
    ),
  );
  return [
    summary(`${outcome} Plus speaks for ${ahead}, minus for ${behind}.`),
    html("ul", { class: "bars two-sided" }, ...items),
  ];
}

/**
 * @param {string} kind
 * @param {string} text
 */
function captionOf(kind, text) {
  if (kind === "share") return `Words that suit ${nameOf(text)}`;
  return { prior: "How widely written", rest: "The other words" }[kind] ?? text;
}
