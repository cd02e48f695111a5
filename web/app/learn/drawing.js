// What the lessons' figures share. They are drawn at their real size, so text stays legible.

import { fill, svg } from "../dom.js";

/** @typedef {[x: number, y: number]} Point */

const LETTER_WIDTH = 7; // a generous mean, at the figures' font size

/**
 * The width to draw in. A unit is a sixteenth of a rem, so figures grow with the page.
 * @param {HTMLElement} host
 */
export function widthOf(host) {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return (host.clientWidth * 16) / rem;
}

/**
 * @param {HTMLElement} host
 * @param {number} height
 * @param {string} description All that the figure shows, for those who cannot see it.
 * @param {import("../dom.js").Child[]} shapes
 */
export function draw(host, height, description, shapes) {
  const viewBox = `0 0 ${widthOf(host)} ${height}`;
  fill(host, svg("svg", { viewBox, role: "img", "aria-label": description }, ...shapes));
}

/**
 * @param {Point} at The middle of the text's height.
 * @param {string} content
 * @param {string} [style] Class names.
 * @param {"start" | "middle" | "end"} [anchor]
 */
export function write([x, y], content, style = "", anchor = "middle") {
  return svg("text", { x, y, dy: "0.35em", class: style, "text-anchor": anchor }, content);
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} style
 */
export const line = ([x1, y1], [x2, y2], style) => svg("line", { x1, y1, x2, y2, class: style });

/**
 * @param {Point} centre
 * @param {number} r
 * @param {string} style
 * @param {string} [tooltip]
 */
export function dot([cx, cy], r, style, tooltip) {
  return svg("circle", { cx, cy, r, class: style }, tooltip && svg("title", {}, tooltip));
}

/**
 * The mark of the student's text.
 * @param {Point} centre
 */
export function diamond([x, y]) {
  return svg("path", { d: `M${x} ${y - 8}l8 8l-8 8l-8 -8z`, class: "halo" });
}

/** @param {string} text */
export const textWidth = (text) => [...text].length * LETTER_WIDTH;
