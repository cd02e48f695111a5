// What the user is working on. All of it is kept outside Python, so that it outlives a crash.

import { createPalette } from "../languages.js";

/** @typedef {{rows: number, broken: number, empty: number, checked: number, byLength: boolean, shares: [tag: string, count: number, share: number][]}} Summary */

/** @param {import("./upload.js").Upload | null} upload */
const fresh = (upload) => ({
  upload,
  /** @type {import("./options.js").ReadOptions} The user's choices only. */
  options: {},
  /** @type {import("./options.js").Layout | null} */
  layout: null,
  tagged: false,
  /** @type {string[] | null} More names to replace; null while pseudonyms are off. */
  names: null,
  /** @type {Uint8Array<ArrayBuffer> | null} What was learnt from the corrections. */
  learnt: null,
  /** @type {Blob | Uint8Array | null} What was learnt from another file's. */
  brought: null,
  /** @type {string[]} The labels on offer. Each keeps its place, and so its key. */
  labels: [],
  hueOf: createPalette(),
});

export const work = fresh(null);

/**
 * Nothing that was chosen for one file carries over to the next.
 * @param {import("./upload.js").Upload} upload
 */
export function startWork(upload) {
  Object.assign(work, fresh(upload));
}

/** What to call a download. An export is named after the other person in the chat. */
export function downloadStem() {
  if (work.names) return "chat";
  const { name = "", members = null } = work.upload ?? {};
  return members ? name : name.replace(/((-words)?-labelled)?\.[^.]+(\.(gz|bz2|xz))?$/i, "");
}

/** @type {((summary: Summary) => void)[]} */
const listeners = [];

/** @param {(summary: Summary) => void} listener Called when labels or pseudonyms have changed. */
export const onResultsChange = (listener) => listeners.push(listener);

/** @param {Summary} summary */
export function resultsChanged(summary) {
  for (const listener of listeners) listener(summary);
}
