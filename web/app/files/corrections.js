// The labels that the user has corrected or checked. They are kept outside Python, so that they
// outlive a crash, a change of languages and a visit to the row view.

import { part } from "../dom.js";
import { guardUnsaved } from "../unsaved.js";
import { confirmAction } from "../widgets/confirm.js";
import { count, listOf } from "../wording.js";

/** @typedef {{row: number, start: number, language: string, unchanged?: boolean}} Correction */

/** @type {Map<string, Correction>} */
const corrections = new Map();
/** @type {Set<Correction>} */
const saved = new Set();

/** @param {{row: number, start: number}} word */
const keyOf = ({ row, start }) => `${row}:${start}`;

export const allCorrections = () => [...corrections.values()];

/** @type {(row: number, start: number) => boolean} */
export function isCorrected(row, start) {
  const correction = corrections.get(keyOf({ row, start }));
  return Boolean(correction && !correction.unchanged);
}

/** The work that no download holds yet, in words, or "". */
export function unsavedCorrections() {
  const unsaved = allCorrections().filter((each) => !saved.has(each));
  const checks = unsaved.filter((each) => each.unchanged).length;
  const changes = unsaved.length - checks;
  return listOf([
    ...(changes ? [count(changes, "unsaved correction")] : []),
    ...(checks ? [count(checks, "unsaved check")] : []),
  ]);
}

function showUnsaved() {
  const work = unsavedCorrections();
  part("file-unsaved").textContent =
    work && `You have ${work}. To go on later, download all rows in a format that reopens.`;
}

/** @param {Correction[]} made */
export function recordCorrections(made) {
  for (const correction of made) corrections.set(keyOf(correction), correction);
  showUnsaved();
}

/** @param {Correction[]} undone */
export function forgetCorrections(undone) {
  for (const correction of undone) corrections.delete(keyOf(correction));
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
  const work = unsavedCorrections();
  const warning = `${action} will discard your ${work}. To keep your work, download it first.`;
  if (work && !(await confirmAction(warning, "Discard"))) return false;
  corrections.clear();
  saved.clear();
  showUnsaved();
  return true;
}

guardUnsaved(unsavedCorrections);
