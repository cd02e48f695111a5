// "Your languages": the list of profiles, and importing, exporting and deleting them.

import { button, download, fill, html, part, say } from "../dom.js";
import { call } from "../engine.js";
import { onLanguagesChange } from "../languages.js";
import { onProfilesChange } from "../storage.js";
import { guardUnsaved } from "../unsaved.js";
import { ask, confirmAction } from "../widgets/confirm.js";
import { readBytes } from "../widgets/drop.js";
import { count, listOf, sentence } from "../wording.js";
import {
  adoptProfile,
  allProfiles,
  fileName,
  forgetProfile,
  inTurn,
  isStorageBlocked,
  isStored,
  unopenedTags,
} from "./profiles.js";

/** @typedef {import("./profiles.js").Profile} Profile */

const message = part("profile-message");

/** @param {unknown} error */
const showProblem = (error) => say(message, sentence(error));

export function startList() {
  onLanguagesChange(showProfiles);
  onProfilesChange(() => inTurn().catch(showProblem));
  guardUnsaved(() => {
    const atRisk = allProfiles().filter((each) => !isStored(each) && !each.exported);
    return listOf(atRisk.map(({ name }) => `the unsaved profile ${name}`));
  });
}

/**
 * Warn if a profile could not be stored.
 * @param {Profile} profile
 * @param {string} [otherwise] What to say if it could.
 */
export function reportStorage(profile, otherwise = "") {
  const warning =
    `${profile.name} works for now, but could not be stored: this browser's storage is full ` +
    "or blocked. Export it to keep it.";
  say(message, isStored(profile) ? otherwise : warning);
}

/** @param {File} file */
export const importProfile = (file) => inTurn(() => receive(file)).catch(showProblem);

/** @param {File} file */
async function receive(file) {
  const request = { data: await readBytes(file), source: file.name, unopened: unopenedTags() };
  let reply = await call("teach.receive", request);
  if (reply.older) {
    /** @type {Profile} */
    const older = reply.older;
    const choice = await ask(
      `You already have ${subject(older)}. Add ${file.name} to it? ` +
        `Replacing forgets the ${count(older.words, "word")} learnt before.`,
      { replace: "Replace", both: older.extends ? "" : "Keep both", add: "Add" },
    );
    if (!choice) return;
    reply = await call("teach.receive", { ...request, choice });
  }
  const profile = await adoptProfile(reply);
  reportStorage(profile, `${profile.name} is ready to use, with the tag ${profile.tag}.`);
}

/** @param {Profile} profile */
const subject = (profile) => (profile.extends ? `spellings of ${profile.extends}` : profile.name);

/** @param {Profile} profile */
async function deleteProfile(profile) {
  const stays = profile.extends ? ` The built-in ${profile.extends} stays.` : "";
  const what = profile.extends ? `your ${subject(profile)}` : profile.name;
  if (!(await confirmAction(`Delete ${what} from this browser?${stays}`, "Delete"))) return;
  await inTurn(() => forgetProfile(profile));
  say(message, profile.extends ? `Your spellings are deleted.${stays}` : `${what} is deleted.`);
  part("teach-report").hidden = true;
  part("profile-card").focus();
}

/** @param {Profile} profile */
function exportProfile(profile) {
  download(fileName(profile), profile.bytes);
  profile.exported = true;
  say(
    message,
    `${fileName(profile)} holds words from its training text. Share it as you would that text.`,
  );
}

function showProfiles() {
  part("profile-empty").hidden = allProfiles().length > 0;
  part("profile-blocked").hidden = !isStorageBlocked();
  fill(part("profile-list"), ...allProfiles().map(listItem));
}

/** @param {Profile} profile */
function listItem(profile) {
  const { tag, name, words, problem } = profile;
  const facts = [
    tag,
    count(words, "word") + (profile.extends ? ` added to the built-in ${profile.extends}` : ""),
    ...(isStored(profile) ? [] : ["not stored"]),
  ];
  return html(
    "li",
    {},
    html(
      "div",
      {},
      html("strong", {}, html("bdi", {}, name)),
      html("p", { class: "hint" }, problem || facts.join(" · ")),
    ),
    button(
      { class: "small", "aria-label": `Export ${name}` },
      () => exportProfile(profile),
      "Export",
    ),
    button(
      { class: "small", "aria-label": `Delete ${name}` },
      () => deleteProfile(profile).catch(showProblem),
      "Delete",
    ),
  );
}
