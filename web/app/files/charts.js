// Small charts in the file's colours. Each stands beside text that gives the same figures.

import { html, svg } from "../dom.js";
import { nameOf } from "../languages.js";
import { digits, percent } from "../wording.js";
import { work } from "./work.js";

const LONGEST_SPAN = 10; // words; longer ones share the last column

/**
 * Shares side by side in one bar.
 * @param {[tag: string, share: number][]} shares
 */
export const stack = (shares) =>
  html(
    "div",
    { class: "stack", "aria-hidden": "true" },
    ...shares.map(([tag, share]) => html("span", { class: work.hueOf(tag), "--length": share })),
  );

/** @param {[tag: string, share: number][]} shares */
export const inWords = (shares) =>
  shares.map(([tag, share]) => `${nameOf(tag)}\u00a0${percent(share)}`).join(", ");

/**
 * A conversation from left to right, each slice of it filled by its languages' shares.
 * @param {Record<string, number>[]} slices
 * @param {string[]} times When each slice starts.
 * @param {string[]} tags From the bottom up.
 * @param {string} label
 */
export function strip(slices, times, tags, label) {
  const columns = slices.map((slice, x) => {
    /** @type {[string, number][]} */
    const shares = tags.filter((tag) => slice[tag]).map((tag) => [tag, slice[tag]]);
    let y = 1;
    const bands = shares.map(([tag, height]) => {
      y -= height;
      return svg("rect", { class: work.hueOf(tag), x, y, width: 1, height });
    });
    return svg("g", {}, svg("title", {}, `${times[x]}: ${inWords(shares)}`), ...bands);
  });
  const frame = { viewBox: `0 0 ${slices.length || 1} 1`, preserveAspectRatio: "none" };
  return svg("svg", { class: "strip", role: "img", "aria-label": label, ...frame }, ...columns);
}

/**
 * How many runs of one language there are of each length.
 * @param {string} tag
 * @param {[length: number, count: number][]} lengths
 */
export function histogram(tag, lengths) {
  const counts = Array(LONGEST_SPAN).fill(0);
  for (const [length, number] of lengths) counts[Math.min(length, LONGEST_SPAN) - 1] += number;
  const tallest = Math.max(...counts, 1);
  const columns = counts.map((number, at) =>
    html(
      "li",
      { "--length": number / tallest },
      html("span", { class: "unseen" }, `${digits(number)} of length `),
      html("span", { title: digits(number) }),
      at + 1 < LONGEST_SPAN ? String(at + 1) : `${LONGEST_SPAN}+`,
    ),
  );
  return html("ol", { class: `histogram ${work.hueOf(tag)}` }, ...columns);
}
