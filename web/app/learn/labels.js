// Labels for the dots of a figure, placed so that it is plain whose each one is.

import { svg } from "../dom.js";
import { line, textWidth, write } from "./drawing.js";

/** @typedef {import("./drawing.js").Point} Point */
/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */

const HALF_HEIGHT = 7;
const GAP = 8; // from a dot's centre to its label
const CLEARANCE = 14; // from the centre of any other dot
const RING = 14;
const RINGS = 9;
// biome-ignore format: a table of directions
const SIDES = [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]];

/** @type {(box: Box, point: Point) => number} */
const distance = ({ left, right, top, bottom }, [x, y]) =>
  Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top;

/**
 * @param {Point} size Of the figure.
 * @param {Point[]} dots Those that are drawn in any case.
 * @param {Point[]} [avoid] Other points that no label may cover.
 */
export function createLabeller([width, height], dots, avoid = []) {
  const marks = [...dots];
  /** @type {Box[]} */
  const labels = [];

  /**
   * @param {Point} point
   * @param {string} text
   * @param {string} style
   * @param {number} ring Beyond 0, a line leads from the dot to its label.
   */
  function place(point, text, style, ring) {
    const [x, y] = point;
    const [half, gap] = [textWidth(text) / 2, GAP + RING * ring];
    const others = marks.filter((mark) => mark[0] !== x || mark[1] !== y);
    for (const [across, down] of ring ? SIDES : SIDES.slice(0, 4)) {
      const cx = x + across * (gap + half);
      const cy = y + down * (gap + (across ? 0 : HALF_HEIGHT));
      const [top, bottom] = [cy - HALF_HEIGHT, cy + HALF_HEIGHT];
      const box = { left: cx - half, right: cx + half, top, bottom };
      const isFree =
        Math.min(box.left, top, width - box.right, height - bottom) >= 0 &&
        !labels.some((label) => overlap(label, box)) &&
        others.every((mark) => distance(box, mark) >= CLEARANCE) &&
        avoid.every((each) => distance(box, each) > 2);
      if (!isFree) continue;
      labels.push(box);
      /** @type {Point} */
      const edge = [x + across * gap, y + down * gap];
      const anchor = across > 0 ? "start" : across < 0 ? "end" : "middle";
      const label = write([edge[0], cy], text, `halo ${style}`, anchor);
      return svg("g", { class: "label" }, ring > 0 && line(point, edge, "axis"), label);
    }
    return null;
  }

  return {
    /**
     * Label one of the dots, from as far away as need be.
     * @type {(point: Point, text: string, style: string) => SVGElement | null}
     */
    label(point, text, style) {
      if (distance({ left: 0, right: width, top: 0, bottom: height }, point) > 0) return null;
      for (let ring = 0; ring < RINGS; ring++) {
        const label = place(point, text, style, ring);
        if (label) return label;
      }
      return null;
    },
    /**
     * The label of a further dot, or null if there is no room for the two side by side.
     * @type {(point: Point, text: string, style: string) => SVGElement | null}
     */
    squeezeIn(point, text, style) {
      const hasRoom =
        labels.every((label) => distance(label, point) >= CLEARANCE) &&
        marks.every(([x, y]) => Math.hypot(x - point[0], y - point[1]) >= CLEARANCE);
      const inFrame = Math.min(...point, width - point[0], height - point[1]) > GAP;
      const label = hasRoom && inFrame ? place(point, text, style, 0) : null;
      if (label) marks.push(point);
      return label;
    },
  };
}
