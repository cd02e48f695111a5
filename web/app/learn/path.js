// Lesson 3: the Viterbi trellis.

import { part, updateLive } from "../dom.js";
import { call } from "../engine.js";
import { nameOf } from "../languages.js";
import { createPicker } from "../widgets/picker.js";
import { dot, draw, line, textWidth, widthOf, write } from "./drawing.js";
import { createSlider, endsOf } from "./slider.js";

/** @typedef {import("./drawing.js").Point} Point */
/**
 * @typedef {object} Trellis Tables are words by languages; `previous` and `path` hold indices.
 * @property {string[]} words
 * @property {boolean} whole
 * @property {boolean | null} fixed Whether no slider changes the path. Null unless asked.
 * @property {string[]} languages
 * @property {number[][]} costs
 * @property {number[][]} previous
 * @property {number[]} path
 * @property {number} stayCost
 * @property {number} switchCost
 */

const RADIUS = 20;
const MAX_LABEL = 12;

/** @type {import("./view.js").CreateLesson} */
export function pathLesson(onChange) {
  const lexicon = createSlider("lexicon", onChange);
  const stay = createSlider("stay", onChange);
  const picker = createPicker(part("path-picker"), {
    label: "Languages (two to four)",
    whenEmpty: () => "Found in the text. Search to choose",
    onChange,
  });
  const limits = endsOf("lexicon").flatMap((weight) =>
    endsOf("stay").map((each) => [weight, each]),
  );
  // The sliders' limits are tried once for each text and choice of languages.
  let tried = { question: "", fixed: false };
  const suggestion = part("path-suggestion");
  suggestion.addEventListener("click", () => {
    picker.choose([]);
    part("learn-example").click();
    part("stay").focus();
  });

  return {
    example: "Ich will in die Stadt, but the bus was so late",
    async compute(text) {
      const request = { text, lexicon: lexicon(), stay: stay(), languages: picker.chosen() };
      const question = JSON.stringify([text, request.languages]);
      const isNew = question !== tried.question;
      /** @type {Trellis} */
      const trellis = await call("learn.path", { ...request, limits: isNew ? limits : null });
      if (isNew) tried = { question, fixed: trellis.fixed === true };
      const { fixed } = tried;
      return () => {
        drawTrellis(part("figure-trellis"), trellis);
        updateLive(part("path-finding"), finding(trellis), fixed && ` ${whyFixed(trellis)}`);
        suggestion.hidden = !fixed;
      };
    },
  };
}

/** @param {Trellis} trellis */
function whyFixed({ words }) {
  const cause =
    words.length === 1
      ? "a single word has no neighbours to follow"
      : "each word fits one language so much better than the rest that no switch is too dear";
  return `No slider can change this path: ${cause}. It takes words that two languages share, such as “will”, “die” and “so” in German and English.`;
}

/** @param {Trellis} trellis */
function finding({ words, whole, costs, path, stayCost, switchCost }) {
  const swayed = words.filter((_, at) => costs[at][path[at]] > Math.min(...costs[at]));
  const context = swayed.length
    ? `Context overrules the cheaper circle for: ${swayed.join(", ")}.`
    : "Every word takes its own cheapest circle.";
  const prices = `Staying costs ${stayCost.toFixed(1)} and switching ${switchCost.toFixed(1)}.`;
  return `${prices} ${context}${whole ? "" : ` Only the first ${words.length} words are drawn.`}`;
}

/** @param {string} text */
function shortened(text) {
  const letters = [...text];
  return letters.length > MAX_LABEL ? `${letters.slice(0, MAX_LABEL - 1).join("")}…` : text;
}

/**
 * Words run across where they fit, and down the page where they do not.
 * @param {number} width
 * @param {string[]} words
 * @param {string[]} names
 */
function layOut(width, words, names) {
  /** @param {string[]} labels */
  const widest = (labels) => Math.max(...labels.map(textWidth)) * 1.25;
  const across = widest(names) + words.length * Math.max(56, widest(words)) <= width;
  const [columns, rows] = across ? [words, names] : [names, words];
  const left = widest(rows) + 8;
  const [dx, dy] = [Math.min(150, (width - left) / columns.length), across ? 84 : 58];
  const indent = Math.max(0, (width - left - dx * columns.length) / 2);
  /** @type {(column: number, row: number) => Point} */
  const cell = (column, row) => [indent + left + dx * (column + 0.5), 30 + dy * (row + 0.5)];
  const crowded = widest(columns) > dx;
  return {
    height: 34 + dy * rows.length,
    /** @type {(word: number, language: number) => Point} */
    place: (word, language) => (across ? cell(word, language) : cell(language, word)),
    headings: [
      ...columns.map((each, at) =>
        write([cell(at, 0)[0], crowded ? 8 + 15 * (at % 2) : 18], each, across ? "major" : ""),
      ),
      ...rows.map((each, at) =>
        write([indent + left - 8, cell(0, at)[1]], each, across ? "" : "major", "end"),
      ),
    ],
  };
}

/**
 * @param {HTMLElement} host
 * @param {Trellis} trellis
 */
function drawTrellis(host, { words, languages, costs, previous, path }) {
  const names = languages.map(nameOf);
  const { height, place, headings } = layOut(
    widthOf(host),
    words.map(shortened),
    names.map(shortened),
  );
  const cells = words.flatMap((_, word) =>
    languages.map((_, language) => ({ word, language, chosen: path[word] === language })),
  );
  const ways = cells
    .filter(({ word }) => word > 0)
    .map(({ word, language, chosen }) =>
      line(
        place(word - 1, previous[word][language]),
        place(word, language),
        chosen ? "route" : "axis dashed",
      ),
    );
  const circles = cells.flatMap(({ word, language, chosen }) => [
    dot(place(word, language), RADIUS, chosen ? `chosen hue-${language}` : "passed"),
    write(place(word, language), costs[word][language].toFixed(1), chosen ? "major" : "minor"),
  ]);
  const steps = words.map((word, at) => {
    const prices = names.map((name, which) => `${name} ${costs[at][which].toFixed(1)}`);
    return `${word}: ${names[path[at]]} (${prices.join(", ")}).`;
  });
  draw(host, height, `The best path. ${steps.join(" ")}`, [...headings, ...ways, ...circles]);
}
