// Lesson 1: counts, composition, log-ratios, distance.

import { byId, fill, html, part, setOptions, updateLive } from "../dom.js";
import { call } from "../engine.js";
import { nameOf } from "../languages.js";
import { createPicker } from "../widgets/picker.js";
import { distanceTable, figureTable } from "../widgets/table.js";
import { count, digits } from "../wording.js";
import { drawColumns } from "./columns.js";
import { sayLeftOut } from "./scripts.js";
import { createSlider } from "./slider.js";
import { drawTriangle } from "./triangle.js";

/**
 * @typedef {object} Steps Pairs hold the text's values, then the nearest language's.
 * @property {string[]} leftOut Words in other scripts.
 * @property {string[]} letters The ones that are drawn.
 * @property {number} alphabet How many letters the script has.
 * @property {number} total
 * @property {number[]} counts
 * @property {number[][]} shares
 * @property {number[][]} logRatios
 * @property {import("../widgets/table.js").Distance[]} scores Lowest first.
 * @property {import("./triangle.js").Triangle | null} triangle
 */

/** @type {import("./view.js").CreateLesson} */
export function lettersLesson(onChange) {
  const smoothing = createSlider("smoothing", onChange);
  const bonus = createSlider("bonus", onChange);
  const picker = createPicker(part("letters-picker"), {
    label: "Languages to compare",
    whenEmpty: () => "Picked for you. Search to choose",
    onChange,
  });
  const menus = [0, 1, 2].map((at) => byId(`corner-${at}`, HTMLSelectElement));
  // The corners hold still while sliders move, and are picked afresh for a new text.
  let held = { text: "", corners: /** @type {string[]} */ ([]) };
  menus.forEach((menu, at) => {
    menu.addEventListener("change", () => {
      const old = held.corners[at];
      held.corners = held.corners.map((letter) => (letter === menu.value ? old : letter));
      held.corners[at] = menu.value;
      onChange();
    });
  });

  return {
    example:
      "Im Sommer wohnen wir oft bei Oma auf dem Land, wo es morgens nach Brot und Kaffee " +
      "riecht und die Hühner im Hof scharren.",
    async compute(text, isStale) {
      const added = smoothing();
      /** @type {Steps} */
      const steps = await call("learn.letters", {
        text,
        smoothing: added,
        bonus: bonus(),
        languages: picker.chosen(),
        corners: text === held.text ? held.corners : null,
      });
      if (!isStale()) held = { text, corners: steps.triangle?.corners ?? [] };
      return () => {
        sayLeftOut(part("letters-left-out"), steps.leftOut);
        showSteps(steps);
        showSums(steps, added);
        showTriangle(steps, menus);
      };
    },
  };
}

/** @type {(value: number, places: number) => string} */
const short = (value, places) => String(Number(value.toFixed(places))).replace("-", "−");

/** @param {Steps} steps */
function showSteps({ letters, total, counts, shares, logRatios, scores }) {
  const names = ["Your text", nameOf(scores[0].tag)];
  /** @param {number[][]} pair */
  const both = (pair) => pair.map((values, at) => ({ name: names[at], values }));

  const counted = [{ name: `Your text: ${count(total, "letter")} in all`, values: counts }];
  drawColumns(part("figure-counts"), letters, counted, digits, 1);
  drawColumns(part("figure-shares"), letters, both(shares), (v) => `${short(100 * v, 1)}%`, 0.001);
  drawColumns(part("figure-clr"), letters, both(logRatios), (v) => short(v, 2), 0.1);

  fill(part("figure-distance"), distanceTable(scores));
}

/**
 * The arithmetic from counts to shares, for a pupil to repeat.
 * @param {Steps} steps
 * @param {number} added
 */
function showSums({ letters, alphabet, total, counts, shares }, added) {
  const whole = short(total + alphabet * added, 2);
  const rows = letters.map((letter, at) => [
    letter,
    String(counts[at]),
    short(counts[at] + added, 2),
    `${(100 * shares[0][at]).toFixed(2)}%`,
  ]);
  const [letter, tally, , share] = rows[0];
  part("counts-sum").textContent =
    `Your text has ${count(total, "letter")}. ` +
    `The languages of its script use ${digits(alphabet)} different ones between them.`;
  fill(
    part("shares-sum"),
    `The total is ${total} + ${alphabet} × ${added} = ${whole}. The share of `,
    html("bdi", {}, letter),
    ` is (${tally} + ${added}) ÷ ${whole} = ${share}.`,
  );
  fill(part("shares-table"), figureTable(["Letter", "Count", `+ ${added}`, `÷ ${whole}`], rows));
}

/**
 * @param {Steps} steps
 * @param {HTMLSelectElement[]} menus
 */
function showTriangle({ letters, triangle, scores }, menus) {
  const finding = part("triangle-finding");
  if (!triangle) {
    fill(part("figure-triangle"));
    updateLive(finding, "The triangle needs three different letters.");
    return;
  }
  menus.forEach((menu, at) => {
    setOptions(
      menu,
      letters.map((letter) => [letter, letter]),
      triangle.corners[at],
    );
  });
  drawTriangle(part("figure-triangle"), triangle);
  const [ruler, ratio] = [triangle.euclidean, triangle.aitchison].map((each) =>
    nameOf(each.nearest),
  );
  const outcome =
    ruler === ratio
      ? `On these three letters, both measures find ${ratio} nearest.`
      : `On these three letters, the ruler finds ${ruler} nearest, and Aitchison distance finds ${ratio}.`;
  updateLive(finding, `${outcome} With all the letters, ${nameOf(scores[0].tag)} wins.`);
}
