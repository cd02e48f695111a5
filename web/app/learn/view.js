// The Learn view: one text, and the lesson that the address names.

import { byId, part, say } from "../dom.js";
import { engineEvents, isCrash, newestOnly } from "../engine.js";
import { onLanguagesChange } from "../languages.js";
import { currentRoute, markCurrent } from "../router.js";
import { borrowBox } from "../widgets/borrowing.js";
import { whileWorking } from "../widgets/working.js";
import { sentence } from "../wording.js";
import { lettersLesson } from "./letters.js";
import { mapLesson } from "./map.js";
import { pathLesson } from "./path.js";

/**
 * @typedef {object} Lesson
 * @property {string} example Model-written.
 * @property {(text: string, isStale: () => boolean) => Promise<() => void>} compute Asks Python,
 *   and resolves to a function that draws the answer.
 */
/** @typedef {(onChange: () => void, redraw: () => void) => Lesson} CreateLesson */

const box = byId("learn-text", HTMLTextAreaElement);
const identifyBox = byId("text", HTMLTextAreaElement);
const putInBox = borrowBox(
  box,
  part("learn-back"),
  (text) => isExample(text) || text === identifyBox.value,
);
const message = part("learn-message");

const refresh = newestOnly(compute);
/** @type {Map<string, Lesson>} */
const lessons = new Map(
  Object.entries({ letters: lettersLesson, map: mapLesson, path: pathLesson }).map(
    ([name, create]) => [name, create(refresh, redraw)],
  ),
);

/** @type {{name: string, draw: () => void} | null} */
let latest = null;

/** @param {string} text */
const isExample = (text) => [...lessons.values()].some(({ example }) => example === text);

export function startLearn() {
  box.addEventListener("input", refresh);
  part("learn-example").addEventListener("click", () => putInBox(current()?.lesson.example ?? ""));
  part("learn-borrow").addEventListener("click", () => putInBox(identifyBox.value));
  addEventListener("hashchange", open);
  addEventListener("resize", redraw);
  engineEvents.addEventListener("restart", refresh);
  engineEvents.addEventListener("learnt", refresh);
  onLanguagesChange(refresh);
  open();
}

/** The lesson on screen, if any. */
function current() {
  const { view, section } = currentRoute();
  const name = lessons.has(section) ? section : "letters";
  const lesson = lessons.get(name);
  return view === "learn" && lesson ? { name, lesson } : null;
}

function open() {
  const shown = current();
  if (!shown) return;
  for (const name of lessons.keys()) part(`lesson-${name}`).hidden = name !== shown.name;
  markCurrent(part("lessons"), `#learn/${shown.name}`);
  part("learn-borrow").hidden = !identifyBox.value.trim();
  if (!box.value || isExample(box.value)) box.value = shown.lesson.example;
  if (!latest) say(message, "Getting ready…");
  refresh();
}

function redraw() {
  if (latest && latest.name === current()?.name) latest.draw();
}

/** @param {() => boolean} isStale */
async function compute(isStale) {
  const shown = current();
  if (!shown) return;
  let problem = "";
  try {
    if (!box.value.trim()) throw new Error("Type a sentence, or use the example.");
    const draw = await whileWorking(part("view-learn"), shown.lesson.compute(box.value, isStale));
    latest = { name: shown.name, draw };
  } catch (error) {
    problem = isCrash(error) ? "Restart to go on with the lesson." : sentence(error);
  }
  // Figures of an earlier text must not pass for this one's.
  part("view-learn").classList.toggle("undrawn", problem !== "");
  say(message, problem);
  if (!problem) redraw();
}
