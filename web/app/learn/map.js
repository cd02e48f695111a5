// Lesson 2: the languages of a script on a plane, and the text among them.

import { fill, part, svg } from "../dom.js";
import { call } from "../engine.js";
import { nameOf } from "../languages.js";
import { bar } from "../widgets/bars.js";
import { count, listOf } from "../wording.js";
import { createLabeller, diamond, dot, draw, line, widthOf } from "./drawing.js";
import { createSlider } from "./slider.js";

/** @typedef {import("./drawing.js").Point} Point */
/** @typedef {{tag: string, at: Point, distance: number, prior: number}} Place */
/** @typedef {{text: Point, languages: Place[]}} LanguageMap The nearest language is first. */

const NEAREST = 5;
const MARGIN = 24;

/** @type {import("./view.js").CreateLesson} */
export function mapLesson(_onChange, redraw) {
  const zoom = createSlider("zoom", redraw);
  return {
    example:
      "Cuando llegamos al pueblo ya era de noche, y la única luz encendida era la de la " +
      "panadería, donde una señora muy amable nos explicó el camino hasta la casa de mis abuelos.",
    async compute(text) {
      /** @type {LanguageMap} */
      const map = await call("learn.map", { text });
      return () => {
        const nearest = map.languages.slice(0, NEAREST);
        const furthest = map.languages[map.languages.length - 1].distance;
        const bars = nearest.map(({ tag, distance }, at) =>
          bar(nameOf(tag), distance / furthest, distance.toFixed(1), at ? "hue-none" : "hue-0"),
        );
        fill(part("map-nearest"), ...bars);
        drawMap(part("figure-map"), map, zoom());
      };
    },
  };
}

/**
 * @param {HTMLElement} host
 * @param {LanguageMap} map
 * @param {number} zoom
 */
function drawMap(host, { text, languages }, zoom) {
  const width = widthOf(host);
  const height = Math.max(290, width * 0.72);
  const place = projection([text, ...languages.map(({ at }) => at)], [width, height], zoom);
  const here = place(text);
  const nearest = languages.slice(0, NEAREST);
  const others = languages.slice(NEAREST).sort((a, b) => b.prior - a.prior);
  const label = createLabeller(width, height, [here, ...languages.map(({ at }) => place(at))]);

  const shapes = [
    svg("rect", { width, height, rx: 8, class: "ground" }),
    ...others.map(({ tag, at }) => dot(place(at), 3, "faint", nameOf(tag))),
    ...nearest.map(({ at }) => line(here, place(at), "axis dashed")),
    ...nearest.map(({ tag, at }) => dot(place(at), 5, "solid hue-0", nameOf(tag))),
    diamond(here),
    label(here, "Your text", "major", 6),
    ...nearest.map(({ tag, at }) => label(place(at), nameOf(tag), "", 6)),
    ...others.map(({ tag, at }) => label(place(at), nameOf(tag), "minor")),
  ];
  const description =
    `A map of ${count(languages.length, "language")}. Your text is nearest to ` +
    `${listOf(nearest.map(({ tag }) => nameOf(tag)))}.`;
  draw(host, height, description, shapes);
}

/**
 * Fit points to a frame with one scale for both axes, and zoom towards the first of them.
 * @param {Point[]} points
 * @param {Point} frame
 * @param {number} zoom
 * @returns {(point: Point) => Point}
 */
function projection(points, frame, zoom) {
  const axes = frame.map((size, axis) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const focus = values[0] + ((low + high) / 2 - values[0]) / zoom ** 2;
    return { focus, fit: (size - 2 * MARGIN) / Math.max(high - low, 1e-6) };
  });
  const scale = zoom * Math.min(...axes.map(({ fit }) => fit));
  return ([x, y]) => [
    frame[0] / 2 + (x - axes[0].focus) * scale,
    frame[1] / 2 + (y - axes[1].focus) * scale,
  ];
}
