// The Teach view: text in, a profile out.

import { byId, part, say } from "../dom.js";
import { call, newestOnly } from "../engine.js";
import { onLanguagesChange } from "../languages.js";
import { guardUnsaved } from "../unsaved.js";
import { ask, confirmAction } from "../widgets/confirm.js";
import { onFilesChosen, onFilesDropped } from "../widgets/drop.js";
import { count, sentence } from "../wording.js";
import { attach, attachedTexts, detachAll, hasAttachments } from "./attachments.js";
import { importProfile, reportStorage, startList } from "./list.js";
import { adoptProfile, inTurn, isStored, unopenedTags } from "./profiles.js";
import { showReport } from "./report.js";

/**
 * @typedef {object} Plan What training would do.
 * @property {string} tag
 * @property {string | null} holder The name of the language that has the tag already.
 * @property {import("./profiles.js").Profile | null} older The user's profile of the tag.
 * @property {string | null} ownTag Another tag, if the name is not the holder's.
 */

const name = byId("teach-name", HTMLInputElement);
const tag = byId("teach-tag", HTMLInputElement);
const text = byId("teach-text", HTMLTextAreaElement);
const keepGuests = byId("teach-guests", HTMLInputElement);
const trainButton = part("teach-train");
const replaceButton = part("teach-replace");
const restoreButton = part("teach-restore");
const help = part("teach-tag-help");
const INVITATION = help.textContent;

/** Files still being read, which training waits for. */
let reading = Promise.resolve();

/** @param {unknown} error */
const showProblem = (error) => say(part("teach-message"), sentence(error));

const hasText = () => text.value.trim() !== "" || hasAttachments();

export function startTeach() {
  const foretell = newestOnly(showPlan);
  onLanguagesChange(foretell);
  for (const box of [name, tag]) box.addEventListener("input", foretell);
  trainButton.addEventListener("click", () => whileBusy(() => train(false)));
  replaceButton.addEventListener("click", () => whileBusy(() => train(true)));
  onFilesDropped(part("view-teach"), takeFiles);
  onFilesChosen(byId("teach-input", HTMLInputElement), takeFiles);
  onFilesChosen(byId("profile-input", HTMLInputElement), (files) => files.forEach(importProfile));
  guardUnsaved(() => (hasText() ? "your training text" : ""));
  startList();
}

/**
 * Open the view with some text to start from, after any that is there.
 * @param {string} sample
 */
export function startTeaching(sample) {
  if (!text.value.trim()) name.value = tag.value = "";
  if (!text.value.includes(sample)) text.value = [text.value, sample].filter(Boolean).join("\n");
  location.hash = "#teach";
  showPlan();
}

/** @param {File[]} files */
function takeFiles(files) {
  say(part("teach-message"), "");
  for (const file of files) {
    if (file.name.toLowerCase().endsWith(".pylid")) importProfile(file);
    else reading = reading.then(() => attach(file, showProblem)).catch(showProblem);
  }
}

/** @returns {Promise<Plan>} */
const currentPlan = () =>
  call("teach.plan", { name: name.value.trim(), tag: tag.value, unopened: unopenedTags() });

/** Say what Train will do, before it is pressed. A fault is only reported once it is. */
async function showPlan() {
  const plan = name.value.trim() || tag.value.trim() ? await currentPlan().catch(() => null) : null;
  tag.placeholder = plan?.tag ?? "";
  replaceButton.hidden = !plan?.older || plan.ownTag !== null;
  const forecast = plan ? describe(plan) : INVITATION;
  if (help.textContent !== forecast) help.textContent = forecast;
}

/** @param {Plan} plan */
function describe({ tag, holder, older, ownTag }) {
  if (!holder) return "This will be a new language.";
  if (ownTag) return `${tag} is the tag of ${holder}. Clear it to make a new language.`;
  if (older) return `This adds to the ${count(older.words, "word")} that you taught ${holder}.`;
  return `${holder} is built in. This adds your spellings to it.`;
}

/** @param {() => Promise<void>} task */
async function whileBusy(task) {
  if (trainButton.ariaDisabled === "true") return;
  trainButton.ariaDisabled = "true";
  trainButton.textContent = "Training…";
  say(part("teach-message"), "");
  await reading;
  await inTurn(task).catch(showProblem);
  trainButton.ariaDisabled = "false";
  trainButton.textContent = "Train";
}

/** @param {boolean} afresh Whether to forget what the language has learnt before. */
async function train(afresh) {
  const typed = text.value;
  if (!hasText()) throw new Error("Paste some text, or add a file, to learn from.");
  if (!name.value.trim() && !tag.value.trim()) throw new Error("Give the language a name.");
  const target = await agreedTarget(await currentPlan(), afresh);
  if (!target) return;
  const texts = [typed, ...attachedTexts(target.tag)];
  const request = { ...target, texts, afresh, guests: keepGuests.checked };
  const { report, ...file } = await call("teach.train", request);
  const profile = await adoptProfile(file);
  reportStorage(profile);
  name.value = profile.name;
  tag.value = "";
  if (isStored(profile)) clearTexts(typed);
  showPlan();
  showReport(profile.name, report);
}

/**
 * Ask before anything that would change a language that the user may not mean to.
 * @param {Plan} plan
 * @param {boolean} afresh
 * @returns {Promise<{tag: string, name: string} | null>}
 */
async function agreedTarget({ tag, holder, older, ownTag }, afresh) {
  const given = name.value.trim();
  if (ownTag) {
    const choice = await ask(
      `${tag} is the tag of ${holder}. Should this text change ${holder}, or teach ${given}?`,
      { holder: `Add to ${holder}`, own: `Teach ${given}` },
    );
    if (!choice) return null;
    return choice === "own" ? { tag: ownTag, name: given } : { tag, name: "" };
  }
  const warning =
    older && `${holder} will forget the ${count(older.words, "word")} that you taught it before.`;
  if (afresh && warning && !(await confirmAction(warning, "Replace"))) return null;
  return { tag, name: given };
}

/**
 * What is learnt leaves the form, so that it is not learnt twice, or by the next language.
 * @param {string} typed
 */
function clearTexts(typed) {
  if (text.value === typed) text.value = "";
  keepGuests.checked = false;
  detachAll();
  restoreButton.hidden = !typed.trim();
  restoreButton.onclick = () => {
    text.value = [typed, text.value].filter(Boolean).join("\n");
    restoreButton.hidden = true;
    text.focus();
  };
}
