// What pylid has learnt from the user's labels, and the file that holds it.

import { download, part, say } from "../dom.js";
import { call } from "../engine.js";
import { count, sentence } from "../wording.js";
import { downloadStem, onResultsChange, work } from "./work.js";

/** @typedef {{words: number, gain: {before: number, after: number, words: number} | null}} Lesson */

const message = part("file-learn-message");

export function startLearning() {
  part("file-learnt-download").addEventListener("click", () => {
    if (work.learnt) download(`${downloadStem()}-learnt.pylid`, work.learnt);
  });
  onResultsChange(({ checked }) => {
    part("file-learn-card").hidden = !work.tagged;
    part("file-learn").ariaDisabled = String(!checked);
    part("file-checked").textContent = checked
      ? `${count(checked, "word")} checked. Learning relabels only the others.`
      : "Correct some words, and tick the rows that are right. pylid can then relabel the rest.";
  });
}

/** @param {number} share */
const accuracy = (share) => `${(100 * share).toFixed(1)}%`;

/**
 * @param {Lesson} lesson
 * @param {number} relabelled
 */
export function showLearning({ words, gain }, relabelled) {
  const test = gain
    ? `On ${count(gain.words, "checked word")} held back as a test, it had ` +
      `${accuracy(gain.before)} right before, and ${accuracy(gain.after)} after.`
    : "Check more rows to measure the gain.";
  message.classList.remove("problem");
  say(
    message,
    `Learnt from ${count(words, "word")}, and changed ${count(relabelled, "label")}. ${test}`,
  );
  part("file-learnt").hidden = false;
}

/**
 * Use what was learnt from another file on the open one.
 * @param {import("./upload.js").Upload} upload
 */
export async function bringLesson({ name, data }) {
  if (!work.tagged) {
    throw new Error(
      `${name}: to use what was learnt, first open a file word by word. ` +
        "A language is imported under “Teach a language”.",
    );
  }
  const { words } = await call("files.lesson", { name, data: await data });
  work.brought = await data;
  message.classList.remove("problem");
  say(message, `Using ${name}, which was learnt from ${count(words, "word")}.`);
}

/** @param {unknown} error */
export function showLearningFailure(error) {
  message.classList.add("problem");
  say(message, sentence(error));
}

export function forgetLearning() {
  say(message, "");
  part("file-learnt").hidden = true;
}
