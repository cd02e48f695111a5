// What the lessons' figures share. They are drawn at their real size, so text stays legible.

import { fill, svg } from "../dom.js";

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */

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

/**
 * Returns a function that labels a point on whichever side is free, or not at all.
 * @param {number} width
 * @param {number} height
 * @param {Point[]} keepClear Marks that no label may cover.
 */
export function createLabeller(width, height, keepClear) {
  /** @type {Box[]} */
  const taken = keepClear.map(([x, y]) => ({
    left: x - 3,
    right: x + 3,
    top: y - 3,
    bottom: y + 3,
  }));
  /** @param {Box} box */
  const isFree = ({ left, right, top, bottom }) =>
    left >= 0 &&
    right <= width &&
    top >= 0 &&
    bottom <= height &&
    !taken.some((o) => left < o.right && right > o.left && top < o.bottom && bottom > o.top);

  /**
   * @param {Point} point
   * @param {string} text
   * @param {string} style
   * @param {number} [reach] How many rings of places to try; outer ones get a leading line.
   */
  return ([x, y], text, style, reach = 1) => {
    const half = textWidth(text) / 2 + 1;
    for (let ring = 0; ring < reach; ring++) {
      const gap = 9 + 14 * ring;
      for (const [across, down] of SIDES) {
        const [cx, cy] = [x + across * (gap + half), y + down * (gap + (across ? 0 : 7))];
        const box = { left: cx - half, right: cx + half, top: cy - 7, bottom: cy + 7 };
        if (!isFree(box)) continue;
        taken.push(box);
        const edge = /** @type {Point} */ ([x + across * gap, y + down * gap]);
        const anchor = across > 0 ? "start" : across < 0 ? "end" : "middle";
        const label = write([edge[0], cy], text, `halo ${style}`, anchor);
        return svg("g", {}, ring > 0 && line([x, y], edge, "axis"), label);
      }
    }
    return null;
  };
}

// biome-ignore format: a table of directions
const SIDES = [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]];
