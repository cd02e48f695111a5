// The Files view: open a file, and step Python through it.

import { announce, button, byId, fill, html, part } from "../dom.js";
import { call, engineEvents, interrupt, isCrash, loadFileReaders } from "../engine.js";
import { onFilesChosen, onFilesDropped, readBytes } from "../widgets/drop.js";
import { anyLanguage, createPicker } from "../widgets/picker.js";
import { count, sentence } from "../wording.js";
import { discardCorrections } from "./corrections.js";
import { advised } from "./hints.js";
import { showOptions, watchOptions } from "./options.js";
import { loadResults, startResults } from "./results.js";
import { SAMPLES } from "./samples.js";

/**
 * @typedef {object} OpenFile
 * @property {string} name
 * @property {Promise<Uint8Array>} bytes
 * @property {import("./options.js").ReadOptions} options The user's choices only.
 * @property {import("./options.js").Layout | null} layout
 */

const PATIENCE_MILLISECONDS = 3000; // about as long as Python takes to start again

const byWord = byId("file-by-word", HTMLInputElement);
const progress = byId("file-progress", HTMLProgressElement);
const picker = createPicker(part("file-picker"), {
  label: "Languages to consider",
  whenEmpty: anyLanguage,
  onChange: label,
});

/** @type {OpenFile | null} */
let file = null;
let job = new AbortController();
let stepping = false;
/** @type {Promise<void> | null} */
let stopping = null;

export function startFiles() {
  onFilesChosen(byId("file-input", HTMLInputElement), open);
  onFilesDropped(part("view-files"), open);
  onFilesDropped(part("view-identify"), (files) => {
    location.hash = "files";
    open(files);
  });
  for (const sample of SAMPLES) {
    const trySample = () => {
      byWord.checked ||= sample.mixed;
      open([sample.file]);
      part("file-input").focus();
    };
    part("file-samples").append(button({}, trySample, sample.label));
  }
  watchOptions(changeOptions);
  startResults(showFailure);
  part("file-mode").addEventListener("change", label);
  part("file-retry").addEventListener("click", () => {
    label();
    part("file-cancel").focus();
  });
  part("file-cancel").addEventListener("click", () => {
    stopJob();
    show("message", "Cancelled.");
    part("file-retry").focus();
  });
  engineEvents.addEventListener("crash", () => {
    job.abort();
    if (file)
      show("message", "The results were lost when pylid stopped. Any corrections are kept.");
  });
}

/** @param {File[]} files */
async function open([chosen, ...others]) {
  if (!(await discardCorrections("Opening another file"))) return;
  file = { name: chosen.name, bytes: readBytes(chosen), options: {}, layout: null };
  part("file-name").textContent =
    chosen.name + (others.length ? ` (the first of ${others.length + 1}: one file at a time)` : "");
  part("file-drop").classList.add("compact");
  part("file-samples").hidden = true;
  part("file-card").hidden = false;
  showLayout(file);
  label();
}

/** @param {import("./options.js").ReadOptions} change */
async function changeOptions(change) {
  if (!file) return;
  const keepsTheWords = "pseudonyms" in change;
  if (keepsTheWords || (await discardCorrections("Reading the file in another way"))) {
    Object.assign(file.options, change);
    label();
  } else {
    showLayout(file);
  }
}

/** Drop the job, and resolve when Python is free. A long chat is one step, which is cut short. */
function stopJob() {
  job.abort();
  stopping ??= (async () => {
    const closed = call("files.close").catch(() => {});
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, true));
    if (stepping && (await Promise.race([closed, late]))) await interrupt();
  })().finally(() => {
    stopping = null;
  });
  return stopping;
}

/** Label the open file from its start, in place of any job under way. */
async function label() {
  if (!file) return;
  const stopped = stopJob();
  job = new AbortController();
  const { signal } = job;
  show("working");
  progress.removeAttribute("value");
  part("file-count").textContent = "Reading…";
  fill(part("file-notes"));
  try {
    await stopped;
    await runJob(file, signal);
  } catch (error) {
    if (!signal.aborted) showFailure(error);
  }
}

/**
 * @param {OpenFile} opened
 * @param {AbortSignal} signal
 */
async function runJob(opened, signal) {
  /** @type {typeof call} */
  async function ask(op, params) {
    signal.throwIfAborted();
    const result = await call(op, params);
    signal.throwIfAborted();
    return result;
  }

  const { name, options } = opened;
  const data = await opened.bytes;
  await loadFileReaders();
  const languages = picker.chosen();
  const layout = await ask("files.open", {
    name,
    data,
    options,
    languages,
    tagged: byWord.checked,
  });
  opened.layout = layout;
  showLayout(opened);
  if (layout.column === null) {
    show("question", "Which column holds the text? Choose it above.");
    return;
  }
  let step;
  do {
    stepping = true;
    step = await ask("files.step").finally(() => {
      stepping = false;
    });
    // Readers run ahead of the labelling, so the end of the file is not yet the end of the job.
    if (step.progress !== null && step.progress < 1) progress.value = step.progress;
    part("file-count").textContent = count(step.summary.rows, "row");
  } while (!step.finished);

  if (layout.encoding !== step.encoding) {
    layout.encoding = step.encoding;
    showLayout(opened);
  }
  /** @type {Parameters<typeof advised>[0][]} */
  const notes = step.notes;
  fill(part("file-notes"), ...notes.map((note) => html("li", {}, ...advised(note))));
  const tagged = byWord.checked || layout.kind === "conll";
  // An export is named after the other person in the chat.
  await loadResults({
    name: options.pseudonyms ? "chat" : name,
    kind: layout.kind,
    tagged,
    languages,
  });
  signal.throwIfAborted();
  show("results");
  announce(`Finished: ${part("file-total").textContent}`);
}

/** @param {OpenFile} opened */
function showLayout({ layout, options }) {
  showOptions(layout, options);
  // A CoNLL file brings its own words and labels.
  part("file-mode").hidden = part("file-options").hidden = layout?.kind === "conll";
}

/** @param {unknown} error */
function showFailure(error) {
  if (isCrash(error)) return;
  show("problem", sentence(error));
  if (error instanceof Error) fill(part("file-message-text"), ...advised(error));
}

/**
 * @param {"working" | "results" | "question" | "message" | "problem"} state
 * @param {string} [message]
 */
function show(state, message = "") {
  part("file-working").hidden = state !== "working";
  part("file-results").hidden = state !== "results";
  part("file-message").hidden = !message;
  part("file-message").classList.toggle("problem", state === "problem");
  part("file-message-text").textContent = message;
  part("file-retry").hidden = state === "question";
  announce(message);
}
