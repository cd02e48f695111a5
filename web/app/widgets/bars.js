import { html } from "../dom.js";

/**
 * One item of a `.bars` list. The label and the figure say all that the bar does.
 * @param {string} label
 * @param {number} length From 0 to 1.
 * @param {string} figure
 * @param {string} [hue] A class from a palette.
 */
export function bar(label, length, figure, hue = "") {
  return html(
    "li",
    { class: hue },
    html("bdi", {}, label),
    html("span", { class: "track", "--length": length }),
    html("span", { class: "amount" }, figure),
  );
}
