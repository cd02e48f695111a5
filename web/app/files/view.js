// The Files view: open files, label them, and show how far that has come.

import { announce, button, byId, fill, html, part, say } from "../dom.js";
import { call, engineEvents, isCrash, wholeModel } from "../engine.js";
import { onFilesChosen, onFilesDropped } from "../widgets/drop.js";
import { anyLanguage, createPicker } from "../widgets/picker.js";
import { sentence } from "../wording.js";
import { discardCorrections, unsavedCorrections } from "./corrections.js";
import { advised } from "./hints.js";
import { forgetJob, runJob, stepToEnd, stopJob } from "./job.js";
import { bringLesson, forgetLearning, showLearning, showLearningFailure } from "./learning.js";
import { showOptions, watchOptions } from "./options.js";
import { showSendersChoice } from "./pseudonyms.js";
import { loadResults, resetFilters, startResults } from "./results.js";
import { SAMPLES } from "./samples.js";
import { pack } from "./upload.js";
import { startWork, work } from "./work.js";

/** @typedef {import("./options.js").ReadOptions} ReadOptions */
/** @typedef {import("./upload.js").Upload} Upload */

const byWord = byId("file-by-word", HTMLInputElement);
const refusal = part("file-refusal");
const picker = createPicker(part("file-picker"), {
  label: "Languages to consider",
  whenEmpty: anyLanguage,
  onChange: label,
});

export function startFiles() {
  onFilesChosen(byId("file-input", HTMLInputElement), open);
  onFilesChosen(byId("file-folder", HTMLInputElement), open);
  onFilesDropped(part("view-files"), open);
  onFilesDropped(part("view-identify"), (files) => {
    location.hash = "files";
    open(files);
  });
  for (const sample of SAMPLES) {
    const trySample = () => {
      byWord.checked ||= sample.mixed;
      open(sample.files);
      part("file-input").focus();
    };
    part("file-samples").append(button({}, trySample, sample.label));
  }
  watchOptions(changeOptions);
  // A request about results that a new job has since replaced fails, and that is no news.
  startResults((error) => part("file-results").hidden || showFailure(error));
  part("file-mode").addEventListener("change", () => {
    resetFilters();
    label();
  });
  part("file-learn").addEventListener("click", learn);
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
    forgetJob();
    if (work.upload) {
      show("message", "The results were lost when pylid stopped. Any corrections are kept.");
    }
  });
}

/** @param {File[]} files */
async function open(files) {
  const upload = pack(files);
  if (upload.name.endsWith(".pylid")) {
    say(refusal, "");
    return bringLesson(upload).then(label, refuse);
  }
  if (!(await mayRead(upload, {}, "Opening another file"))) return;
  startWork(upload);
  picker.choose([]);
  forgetLearning();
  resetFilters();
  part("file-name").textContent = upload.name;
  part("file-drop").classList.add("compact");
  part("file-samples").hidden = true;
  part("file-card").hidden = false;
  showLayout();
  label();
}

/** @param {ReadOptions} change */
async function changeOptions(change) {
  const options = { ...work.options, ...change };
  if (work.upload && (await mayRead(work.upload, options, "Reading the file in another way"))) {
    work.options = options;
    resetFilters();
    label();
  } else {
    showLayout();
  }
}

/**
 * The user is asked to give up their corrections only for a file that can be read.
 * @param {Upload} upload
 * @param {ReadOptions} options
 * @param {string} action
 */
async function mayRead(upload, options, action) {
  refusal.classList.remove("problem");
  try {
    if (unsavedCorrections()) {
      say(refusal, `Checking ${upload.name}…`);
      await call("files.check", { ...upload, data: await upload.data, options });
    }
  } catch (error) {
    refuse(`${sentence(error)} Your corrections are kept.`);
    return false;
  }
  say(refusal, "");
  return discardCorrections(action);
}

/** @param {unknown} error Why a file was not taken. The open one stays as it is. */
function refuse(error) {
  refusal.classList.add("problem");
  say(refusal, sentence(error));
}

/** Label the open file from its start. */
function label() {
  const { upload, options, brought, learnt } = work;
  if (!upload) return;
  stopJob();
  show("working");
  fill(part("file-notes"));
  runJob(async (ask, signal) => {
    const [data] = await Promise.all([upload.data, wholeModel()]);
    const [languages, tagged] = [picker.chosen(), byWord.checked];
    const choices = { options, languages, tagged, brought, learnt };
    /** @type {import("./options.js").Layout} */
    const layout = await ask("files.open", { ...upload, data, ...choices });
    Object.assign(work, { layout, tagged: tagged || layout.annotated });
    showLayout();
    if (layout.column === null) {
      show("question", "Which column holds the text? Choose it above.");
      return;
    }
    const { encoding, notes } = await stepToEnd(ask);
    if (layout.encoding !== encoding) {
      layout.encoding = encoding;
      showLayout();
    }
    fill(part("file-notes"), ...notes.map((note) => html("li", {}, ...advised(note))));
    await loadResults(languages ?? []);
    signal.throwIfAborted();
    show("results");
    announce(`Finished: ${part("file-total").textContent}`);
  }).catch(showFailure);
}

function learn() {
  if (part("file-learn").ariaDisabled === "true") return;
  show("working");
  runJob(async (ask, signal) => {
    part("file-count").textContent = "Learning…";
    try {
      const lesson = await ask("files.learn");
      work.learnt = lesson.bytes;
      showLearning(lesson, (await stepToEnd(ask)).relabelled);
    } catch (error) {
      if (signal.aborted || isCrash(error)) throw error;
      showLearningFailure(error);
    }
    await loadResults([]);
    signal.throwIfAborted();
    show("results");
    part("file-learn").focus();
    announce(part("file-learn-message").textContent ?? "");
  }).catch(showFailure);
}

function showLayout() {
  showOptions(work.layout, work.options);
  showSendersChoice();
  part("file-mode").hidden = Boolean(work.layout?.annotated);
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
  // Nothing can be chosen for a file that was refused unread.
  part("file-card").classList.toggle("refused", state === "problem" && !work.layout);
  part("file-message").hidden = !message;
  part("file-message").classList.toggle("problem", state === "problem");
  part("file-message-text").textContent = message;
  part("file-retry").hidden = state === "question" || (state === "problem" && !work.layout);
  announce(message);
}
