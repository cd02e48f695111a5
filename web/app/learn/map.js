// Lesson 2: the languages of a script on a plane, and the text among them.

import { fill, part, svg } from "../dom.js";
import { call } from "../engine.js";
import { nameOf } from "../languages.js";
import { bar } from "../widgets/bars.js";
import { count, listOf } from "../wording.js";
import { diamond, dot, draw, widthOf } from "./drawing.js";
import { createLabeller } from "./labels.js";
import { sayLeftOut } from "./scripts.js";
import { createSlider, setSlider } from "./slider.js";

/** @typedef {import("./drawing.js").Point} Point */
/** @typedef {{tag: string, at: Point, distance: number}} Place */
/**
 * @typedef {object} LanguageMap
 * @property {Point} text
 * @property {Place[]} languages The nearest few, and then the most widely written.
 * @property {number} inScript How many languages the text was compared with.
 * @property {string[]} leftOut
 */

const NEAREST = 5;
const MARGIN = 24;
const NEIGHBOURHOOD = 110; // how wide the nearest must lie, for their names to fit beside them

/** @type {import("./view.js").CreateLesson} */
export function mapLesson(_onChange, redraw) {
  let zoomIsChosen = false;
  const zoom = createSlider("zoom", () => {
    zoomIsChosen = true;
    redraw();
  });
  return {
    example:
      "Cuando llegamos al pueblo ya era de noche, y la única luz encendida era la de la " +
      "panadería, donde una señora muy amable nos explicó el camino hasta la casa de mis abuelos.",
    async compute(text) {
      /** @type {LanguageMap} */
      const map = await call("learn.map", { text });
      return () => {
        const nearest = map.languages.slice(0, NEAREST);
        const furthest = Math.max(...map.languages.map(({ distance }) => distance));
        const bars = nearest.map(({ tag, distance }, at) =>
          bar(nameOf(tag), distance / furthest, distance.toFixed(1), at ? "hue-none" : "hue-0"),
        );
        sayLeftOut(part("map-left-out"), map.leftOut);
        fill(part("map-nearest"), ...bars);
        if (!zoomIsChosen) setSlider("zoom", roomyZoom(part("figure-map"), map));
        drawMap(part("figure-map"), map, zoom());
      };
    },
  };
}

/** @type {(host: HTMLElement) => Point} */
const frameOf = (host) => [widthOf(host), Math.max(360, widthOf(host) * 0.72)];

/**
 * The zoom that parts the nearest languages enough to name them.
 * @param {HTMLElement} host
 * @param {LanguageMap} map
 */
function roomyZoom(host, { text, languages }) {
  const points = languages.map(({ at }) => at);
  const nearest = points.slice(0, NEAREST).map(projection([text, ...points], frameOf(host), 1));
  const spans = nearest.flatMap(([x, y]) => nearest.map(([u, v]) => Math.hypot(x - u, y - v)));
  return NEIGHBOURHOOD / Math.max(...spans, 1);
}

/**
 * @param {HTMLElement} host
 * @param {LanguageMap} map
 * @param {number} zoom
 */
function drawMap(host, { text, languages, inScript }, zoom) {
  const [width, height] = frameOf(host);
  const place = projection([text, ...languages.map(({ at }) => at)], [width, height], zoom);
  const here = place(text);
  const nearest = languages.slice(0, NEAREST);
  const dots = [here, ...nearest.map(({ at }) => place(at))];
  const { label, squeezeIn } = createLabeller([width, height], dots);
  const labels = [
    label(here, "Your text", "major"),
    ...nearest.map(({ tag, at }) => label(place(at), nameOf(tag), "")),
  ];
  // As on a road map, smaller places appear when zooming makes room for their names.
  const others = languages.slice(NEAREST).flatMap(({ tag, at }) => {
    const name = squeezeIn(place(at), nameOf(tag), "minor");
    return name ? svg("g", {}, dot(place(at), 3, "faint"), name) : [];
  });

  const shapes = [
    svg("rect", { width, height, rx: 8, class: "ground" }),
    ...others,
    ...labels,
    ...nearest.map(({ tag, at }) => dot(place(at), 5, "solid hue-0", nameOf(tag))),
    diamond(here),
  ];
  const shown = nearest.length + others.length;
  part("map-extent").textContent =
    shown < inScript
      ? `Of this script's ${count(inScript, "language")}, the map shows the nearest, and the most widely written that there is room for.`
      : "";
  const description =
    `A map of ${count(shown, "language")}. Your text is nearest to ` +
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
