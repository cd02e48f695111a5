// Work that exists only in this tab is never dropped without a warning.

import { confirmAction } from "./widgets/confirm.js";
import { listOf } from "./wording.js";

/** @type {(() => string)[]} */
const sources = [];
let leavingAgreed = false;

const unsavedWork = () => sources.map((describe) => describe()).filter(Boolean);

/** @param {() => string} describe Names the unsaved work, or gives "" when there is none. */
export function guardUnsaved(describe) {
  sources.push(describe);
}

export async function confirmReload() {
  const lost = listOf([...unsavedWork(), "any text that you have typed"]);
  leavingAgreed = await confirmAction(`Updating reloads the page, which clears ${lost}.`, "Update");
  return leavingAgreed;
}

addEventListener("beforeunload", (event) => {
  if (!leavingAgreed && unsavedWork().length) event.preventDefault();
});
