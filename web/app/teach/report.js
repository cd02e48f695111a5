// What a training taught, and how well it tests.

import { fill, html, part } from "../dom.js";
import { nameOf } from "../languages.js";
import { bar } from "../widgets/bars.js";
import { count, digits, percent } from "../wording.js";

/**
 * @typedef {object} Report
 * @property {number} words
 * @property {number} distinct_words
 * @property {number} earlier_words
 * @property {number} guest_words
 * @property {string[]} guests
 * @property {number} held_back
 * @property {number | null} accuracy
 * @property {[string, number][]} nearest
 * @property {boolean} extends
 * @property {string[]} advice
 */

/**
 * @param {string} language
 * @param {Report} report
 */
export function showReport(language, report) {
  const { guest_words, guests, held_back, accuracy, nearest, advice } = report;
  const outcome = report.extends ? " now has your spellings" : " is ready to use";
  fill(part("teach-report-title"), html("bdi", {}, language), outcome);
  const test =
    accuracy === null
      ? "There was too little text to test it."
      : `In a test on ${count(held_back, "passage")} kept back from training, it named ${percent(accuracy)} rightly.`;
  const leftOut = `It left out ${count(guest_words, "word")} of another language: `;
  const more = guest_words > guests.length ? "…" : ".";
  const neighbours = nearest.map(([tag, share]) =>
    bar(nameOf(tag), share, percent(share), "hue-none"),
  );
  fill(
    part("teach-findings"),
    html("p", {}, `${amountLearnt(report)} ${test}`),
    guests.length > 0 && html("p", {}, leftOut, html("bdi", {}, guests.join(", ")), more),
    ...advice.map((each) => html("p", { class: "notice problem" }, each)),
    neighbours.length > 0 &&
      html("p", { class: "hint" }, "How much of your text was taken for other languages before:"),
    html("ol", { class: "bars" }, ...neighbours),
  );
  part("teach-report").hidden = false;
  part("teach-report").focus();
}

/** @param {Report} report */
function amountLearnt({ words, distinct_words, earlier_words }) {
  const total = `${count(words, "word")}, ${digits(distinct_words)} of them different.`;
  if (!earlier_words) return `It learnt from ${total}`;
  return `It added ${count(words - earlier_words, "word")}, and has now learnt from ${total}`;
}
