// The user's profiles: in Python for use, and in storage for other tabs and the next visit.

import { call } from "../engine.js";
import { setLanguages } from "../languages.js";
import { eraseProfile, readProfiles, sameBytes, writeProfile } from "../storage.js";
import { sentence } from "../wording.js";

/**
 * @typedef {object} Profile
 * @property {string} key Its tag when first stored. A later release may spell that otherwise.
 * @property {string} tag
 * @property {Uint8Array<ArrayBuffer>} bytes Its .pylid file.
 * @property {string} name
 * @property {number} words
 * @property {string | null} extends The built-in language that it adds to.
 * @property {Uint8Array} [stored] What storage held under its tag, when this tab last looked.
 * @property {boolean} [exported]
 * @property {string} [problem] Why a stored profile did not open. It is kept all the same.
 */

/** @type {Map<string, Profile>} By key. */
const profiles = new Map();
let storageWorks = true;
/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();

export const allProfiles = () => [...profiles.values()];
export const unopenedTags = () => allProfiles().flatMap(({ tag, problem }) => (problem ? tag : []));
export const isStorageBlocked = () => !storageWorks;

/** @param {Profile} profile */
export const isStored = ({ bytes, stored }) => sameBytes(bytes, stored);

/** @param {{tag: string}} profile */
export const fileName = ({ tag }) => `${tag}.pylid`;

/**
 * Give a fresh Python every profile that the user has.
 * @param {typeof call} callFreshPython
 */
export async function restoreProfiles(callFreshPython) {
  for (const profile of profiles.values()) await open(profile, callFreshPython);
  await followStorage(callFreshPython);
}

/**
 * Run tasks on the profiles one at a time, each after catching up with the other tabs.
 * @template T
 * @param {() => Promise<T>} [task]
 */
export function inTurn(task) {
  const turn = lastTurn.then(async () => {
    if (await followStorage(call)) setLanguages(await call("languages"));
    return task?.();
  });
  lastTurn = turn.catch(() => {});
  return turn;
}

/**
 * Use and store a profile file, in place of any of its tag. If storage fails it is still used.
 * @param {{tag: string, bytes: Uint8Array<ArrayBuffer>}} file
 */
export async function adoptProfile({ tag, bytes }) {
  const { key = tag, stored: seen } = allProfiles().find((each) => each.tag === tag) ?? {};
  const written = await writeProfile({ tag: key, bytes }, seen).catch(() => null);
  if (written === false) throw new Error("Another tab changed this language just now. Try again.");
  /** @type {Profile} */
  const profile = { ...unread(key, bytes), stored: written ? bytes : seen };
  profiles.set(key, profile);
  await open(profile, call);
  setLanguages(await call("languages"));
  if (profile.problem) throw new Error(profile.problem);
  return profile;
}

/** @param {Profile} profile */
export async function forgetProfile({ key, tag, stored }) {
  if (stored) await eraseProfile(key);
  profiles.delete(key);
  await call("profiles.remove", { tag });
  setLanguages(await call("languages"));
}

/**
 * Take over what storage holds. A profile that this tab could not store stays as it is.
 * @param {typeof call} callPython
 * @returns {Promise<boolean>} Whether anything changed.
 */
async function followStorage(callPython) {
  const records = await readProfiles().catch(() => null);
  storageWorks = records !== null;
  if (!records) return false;
  const gone = allProfiles().filter(
    (profile) => isStored(profile) && !records.some(({ tag }) => tag === profile.key),
  );
  const fresh = records.filter(({ tag, bytes }) => {
    const held = profiles.get(tag);
    return !held || (isStored(held) && !sameBytes(held.bytes, bytes));
  });
  for (const { key, tag } of gone) {
    profiles.delete(key);
    await callPython("profiles.remove", { tag });
  }
  for (const { tag, bytes } of fresh) {
    const profile = { ...unread(tag, bytes), stored: bytes };
    profiles.set(tag, profile);
    await open(profile, callPython);
  }
  return gone.length + fresh.length > 0;
}

/** @type {(key: string, bytes: Uint8Array<ArrayBuffer>) => Profile} */
const unread = (key, bytes) => ({ key, tag: key, bytes, name: key, words: 0, extends: null });

/**
 * @param {Profile} profile
 * @param {typeof call} callPython
 */
async function open(profile, callPython) {
  try {
    const request = { data: profile.bytes, source: fileName(profile) };
    Object.assign(profile, await callPython("profiles.add", request), { problem: "" });
  } catch (error) {
    profile.problem = sentence(error);
  }
}
