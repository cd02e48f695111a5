// The labels that the user has corrected. They are kept outside Python, so that they outlive
// a crash, a change of languages and a visit to the row view.

import { part } from "../dom.js";
import { guardUnsaved } from "../unsaved.js";
import { confirmAction } from "../widgets/confirm.js";
import { count } from "../wording.js";

/** @typedef {{row: number, start: number, language: string}} Correction */

/** @type {Map<string, Correction>} */
const corrections = new Map();
/** @type {Set<Correction>} */
const saved = new Set();

/**
 * @param {number} row
 * @param {number} start
 */
const keyOf = (row, start) => `${row}:${start}`;

export const allCorrections = () => [...corrections.values()];

/** @type {(row: number, start: number) => boolean} */
export const isCorrected = (row, start) => corrections.has(keyOf(row, start));

function unsaved() {
  const number = allCorrections().filter((each) => !saved.has(each)).length;
  return number ? count(number, "unsaved correction") : "";
}

function showUnsaved() {
  const work = unsaved();
  part("file-unsaved").textContent =
    work && `You have ${work}. To go on with them later, download the words as CoNLL.`;
}

/** @param {Correction} correction */
export function recordCorrection(correction) {
  corrections.set(keyOf(correction.row, correction.start), correction);
  showUnsaved();
}

/** @param {Correction[]} exported */
export function markSaved(exported) {
  for (const correction of exported) saved.add(correction);
  showUnsaved();
}

/**
 * Drop the corrections, if they are saved or the user agrees.
 * @param {string} action What would lose them, as the subject of a sentence.
 */
export async function discardCorrections(action) {
  const work = unsaved();
  const warning = `${action} will discard your ${work}. To keep your work, download it as CoNLL first.`;
  if (work && !(await confirmAction(warning, "Discard"))) return false;
  corrections.clear();
  saved.clear();
  showUnsaved();
  return true;
}

guardUnsaved(unsaved);
