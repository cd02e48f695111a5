// The Teach view: text in, a profile out.

import { announce, byId, fill, html, part, say } from "../dom.js";
import { call, loadFileReaders } from "../engine.js";
import { allLanguages, nameOf, onLanguagesChange } from "../languages.js";
import { bar } from "../widgets/bars.js";
import { onFilesChosen, onFilesDropped, readBytes } from "../widgets/drop.js";
import { count, digits, percent, sentence } from "../wording.js";
import { attach, attachedTexts } from "./attachments.js";
import { adoptProfile, hasProfile } from "./profiles.js";

/**
 * @typedef {object} Report
 * @property {number} words
 * @property {number} distinct_words
 * @property {number} held_back
 * @property {number | null} accuracy
 * @property {[string, number][]} nearest
 * @property {boolean} extends
 * @property {string[]} advice
 */

const name = byId("teach-name", HTMLInputElement);
const tag = byId("teach-tag", HTMLInputElement);
const text = byId("teach-text", HTMLTextAreaElement);
const trainButton = part("teach-train");

// BCP 47 sets qaa to qtz aside for private use.
const PRIVATE_TAGS = [..."abcdefghijklmnopqrst"].flatMap((second) =>
  [..."abcdefghijklmnopqrstuvwxyz"].map((third) => `q${second}${third}`),
);

/** Files still being read, which training waits for. */
let reading = Promise.resolve();
/** The name that the suggested tag was last trained under. */
let trainedAs = "";

/** @param {unknown} error */
const showProblem = (error) => say(part("teach-message"), sentence(error));

export function startTeach() {
  suggestTag();
  onLanguagesChange(suggestTag);
  name.addEventListener("change", suggestTag);
  trainButton.addEventListener("click", train);
  onFilesDropped(part("view-teach"), takeFiles);
  onFilesChosen(byId("teach-input", HTMLInputElement), takeFiles);
  onFilesChosen(byId("profile-input", HTMLInputElement), (files) => files.forEach(importProfile));
}

/** @param {File[]} files */
function takeFiles(files) {
  say(part("teach-message"), "");
  for (const file of files) {
    if (file.name.toLowerCase().endsWith(".pylid")) importProfile(file);
    else reading = reading.then(() => attach(file, showProblem)).catch(showProblem);
  }
}

/**
 * Offer the named language's tag, or else a free one. Leave it be if the user typed a tag, or is
 * still working on the language last trained.
 */
function suggestTag() {
  if (tag.value !== tag.defaultValue || (trainedAs && trainedAs === name.value.trim())) return;
  const wanted = name.value.trim().toLowerCase();
  const named = allLanguages().find((each) => each.name.toLowerCase() === wanted);
  tag.defaultValue = named?.tag ?? PRIVATE_TAGS.find((each) => !hasProfile(each)) ?? "";
  tag.value = tag.defaultValue;
}

/** @param {File} file */
function importProfile(file) {
  // One after another, since each may have a question to ask.
  reading = reading.then(async () => {
    try {
      const profile = await adoptProfile(await readBytes(file), file.name);
      if (profile) announce(`${profile.name} is ready to use.`);
    } catch (error) {
      say(part("profile-message"), sentence(error));
    }
  });
}

async function train() {
  if (trainButton.ariaDisabled === "true") return;
  trainButton.ariaDisabled = "true";
  trainButton.textContent = "Training…";
  say(part("teach-message"), "");
  try {
    await reading;
    const texts = [text.value, ...attachedTexts()].filter((each) => each.trim());
    if (!texts.length) throw new Error("Paste some text, or add a file, to learn from.");
    if (!tag.value.trim()) throw new Error("Give the language a tag, such as qaa.");
    await loadFileReaders();
    const request = { tag: tag.value.trim(), name: name.value.trim(), texts };
    const { report, bytes } = await call("teach.train", request);
    trainedAs = request.name;
    const profile = await adoptProfile(bytes, "the new profile");
    if (profile) showReport(profile.name, report);
  } catch (error) {
    showProblem(error);
  }
  trainButton.ariaDisabled = "false";
  trainButton.textContent = "Train";
}

/**
 * @param {string} language
 * @param {Report} report
 */
function showReport(language, report) {
  const { words, distinct_words, held_back, accuracy, nearest, advice } = report;
  const outcome = report.extends ? " now has your spellings" : " is ready to use";
  fill(part("teach-report-title"), html("bdi", {}, language), outcome);
  const test =
    accuracy === null
      ? "There was too little text to test it."
      : `In a test on ${count(held_back, "passage")} kept back from training, it named ${percent(accuracy)} rightly.`;
  const neighbours = nearest.map(([tag, share]) =>
    bar(nameOf(tag), share, percent(share), "hue-none"),
  );
  fill(
    part("teach-findings"),
    html(
      "p",
      {},
      `It learned from ${count(words, "word")}, ${digits(distinct_words)} of them different. ${test}`,
    ),
    ...advice.map((each) => html("p", { class: "notice problem" }, each)),
    neighbours.length > 0 && html("p", { class: "hint" }, "The nearest built-in languages:"),
    html("ol", { class: "bars" }, ...neighbours),
  );
  part("teach-report").hidden = false;
  part("teach-report").focus();
}
