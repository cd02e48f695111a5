// The triangle plot: three letters' shares, and a ring for each way of measuring distance.

import { svg } from "../dom.js";
import { nameOf } from "../languages.js";
import { percent } from "../wording.js";
import { diamond, dot, draw, line, widthOf, write } from "./drawing.js";
import { createLabeller } from "./labels.js";

/** @typedef {import("./drawing.js").Point} Point */
/** @typedef {{nearest: string, ring: number[][]}} Measure */
/**
 * @typedef {object} Triangle Shares are of the top, left and right letters.
 * @property {string[]} corners
 * @property {number[]} text
 * @property {{tag: string, at: number[]}[]} languages
 * @property {Measure} euclidean
 * @property {Measure} aitchison
 */

const TOP = 28;
const [RULER, RATIO] = ["curve dashed hue-1", "curve hue-0"];

/**
 * @param {HTMLElement} host
 * @param {Triangle} triangle
 */
export function drawTriangle(host, { corners, text, languages, euclidean, aitchison }) {
  const width = widthOf(host);
  const side = Math.min(width - 44, 440);
  const base = TOP + (side * Math.sqrt(3)) / 2;
  /** @type {(shares: number[]) => Point} */
  const place = ([top, left, right]) => [
    width / 2 + ((right - left) * side) / 2,
    base - top * (base - TOP),
  ];
  /** @type {(shares: number[][], style: string) => SVGElement} */
  const outline = (shares, style) =>
    svg("polygon", { points: shares.map(place).join(" "), class: style });

  const grid = [0.2, 0.4, 0.6, 0.8].flatMap((a) => [
    line(place([a, 1 - a, 0]), place([a, 0, 1 - a]), "grid"),
    line(place([1 - a, a, 0]), place([0, a, 1 - a]), "grid"),
    line(place([1 - a, 0, a]), place([0, 1 - a, a]), "grid"),
  ]);
  const vertices = corners.map((_, at) => corners.map((_, other) => Number(at === other)));
  const [top, left, right] = vertices.map(place);
  const marks = [text, ...languages.map(({ at }) => at)].map(place);
  const rings = [...euclidean.ring, ...aitchison.ring].map(place);
  const { label } = createLabeller([width, base + 20], [...marks, [top[0], top[1] - 15]], rings);
  const nearest = [euclidean.nearest, aitchison.nearest];
  const keyLeft = Math.max(0, width / 2 - 150);

  const shapes = [
    ...grid,
    outline(vertices, "axis"),
    write([top[0], top[1] - 15], corners[0], "corner"),
    write([left[0] - 12, left[1] + 6], corners[1], "corner"),
    write([right[0] + 12, right[1] + 6], corners[2], "corner"),
    outline(euclidean.ring, RULER),
    outline(aitchison.ring, RATIO),
    label(marks[0], "Your text", "major"),
    ...languages.map(({ tag, at }) =>
      label(place(at), nameOf(tag), nearest.includes(tag) ? "" : "minor"),
    ),
    ...languages.map(({ tag, at }) => {
      const hue =
        tag === aitchison.nearest ? "hue-0" : tag === euclidean.nearest ? "hue-1" : "hue-none";
      return dot(place(at), 4.5, `solid ${hue}`, nameOf(tag));
    }),
    diamond(marks[0]),
    line([keyLeft, base + 42], [keyLeft + 26, base + 42], RULER),
    write([keyLeft + 34, base + 42], "Equally far from your text, by ruler", "halo", "start"),
    line([keyLeft, base + 62], [keyLeft + 26, base + 62], RATIO),
    write([keyLeft + 34, base + 62], "Equally far, by Aitchison distance", "halo", "start"),
  ];
  /** @type {(name: string, shares: number[]) => string} */
  const tell = (name, shares) => `${name}: ${shares.map(percent).join(", ")}.`;
  const description = [
    `Triangle plot of the shares of ${corners.join(", ")}.`,
    tell("Your text", text),
    ...languages.map(({ tag, at }) => tell(nameOf(tag), at)),
  ];
  draw(host, base + 74, description.join(" "), shapes);
}
