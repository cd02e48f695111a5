// The user's profiles: in Python for use, in storage for the next visit, and listed on the page.

import { button, download, fill, html, part, say } from "../dom.js";
import { call } from "../engine.js";
import { setLanguages } from "../languages.js";
import { eraseProfile, readProfiles, writeProfile } from "../storage.js";
import { guardUnsaved } from "../unsaved.js";
import { confirmAction } from "../widgets/confirm.js";
import { count, listOf, sentence } from "../wording.js";

/**
 * @typedef {object} Profile
 * @property {string} tag
 * @property {Uint8Array<ArrayBuffer>} bytes Its .pylid file.
 * @property {string} name
 * @property {boolean} stored
 * @property {boolean} [exported]
 * @property {number} [words]
 * @property {string} [problem] Why a stored profile did not open. It is kept all the same.
 */

/** @type {Map<string, Profile>} */
const profiles = new Map();
const message = part("profile-message");

const stored = readProfiles().then(
  (records) => {
    for (const { tag, bytes } of records)
      profiles.set(tag, { tag, bytes, name: tag, stored: true });
  },
  () => say(message, "This browser's storage is blocked, so profiles last for this visit only."),
);

/** @param {string} tag */
export const hasProfile = (tag) => profiles.has(tag);

/**
 * Give a fresh Python every profile that the user has.
 * @param {typeof call} callFreshPython
 */
export async function restoreProfiles(callFreshPython) {
  await stored;
  for (const profile of profiles.values()) {
    try {
      const request = { data: profile.bytes, source: fileName(profile) };
      Object.assign(profile, await callFreshPython("profiles.add", request), { problem: "" });
    } catch (error) {
      profile.problem = sentence(error);
    }
  }
  showProfiles();
}

/**
 * Use and store a profile file, unless the user would rather keep an older one of its tag.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} source What to call the file in an error.
 * @returns {Promise<Profile | null>}
 */
export async function adoptProfile(bytes, source) {
  const request = { data: bytes, source };
  const older = profiles.get((await call("profiles.describe", request)).tag);
  const warning = `You already have ${older?.name} under the tag ${older?.tag}. Replace it?`;
  if (older && !(await confirmAction(warning, "Replace"))) return null;

  /** @type {Profile} */
  const profile = { ...(await call("profiles.add", request)), bytes, stored: false };
  profiles.set(profile.tag, profile);
  try {
    await writeProfile(profile);
    profile.stored = true;
    say(message, "");
  } catch {
    say(
      message,
      `${profile.name} works for now, but could not be stored: this browser's storage is full ` +
        "or blocked. Export it to keep it.",
    );
  }
  await showChange();
  return profile;
}

/** @param {Profile} profile */
async function deleteProfile({ tag, name, stored }) {
  if (!(await confirmAction(`Delete ${name} from this browser?`, "Delete"))) return;
  try {
    // One that could not be stored may still have an older version there.
    await eraseProfile(tag).catch((error) => {
      if (stored) throw error;
    });
    profiles.delete(tag);
    await call("profiles.remove", { tag });
    say(message, `${name} is deleted.`);
  } catch (error) {
    say(message, sentence(error));
  }
  part("teach-report").hidden = true;
  await showChange();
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

/** @param {Profile} profile */
const fileName = ({ tag }) => `${tag}.pylid`;

async function showChange() {
  showProfiles();
  setLanguages(await call("languages"));
}

function showProfiles() {
  part("profile-empty").hidden = profiles.size > 0;
  fill(part("profile-list"), ...[...profiles.values()].map(listItem));
}

/** @param {Profile} profile */
function listItem(profile) {
  const { tag, name, words = 0, problem } = profile;
  const facts = [tag, count(words, "different word"), ...(profile.stored ? [] : ["not stored"])];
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
      () => deleteProfile(profile),
      "Delete",
    ),
  );
}

guardUnsaved(() => {
  const atRisk = [...profiles.values()].filter((each) => !each.stored && !each.exported);
  return listOf(atRisk.map(({ name }) => `the unsaved profile ${name}`));
});
