// Python's hints, as buttons that work the menus of the Files view.

import { button } from "../dom.js";
import { capitalised, sentence } from "../wording.js";

/** @typedef {import("../../pylid.js").Hint} Hint */
/** @typedef {{message: string, hints?: Hint[]}} Said */

/** @type {Record<string, [value: string, action: string]>} Hints that say what to choose. */
const CHOICES = {
  "header true": ["names", "take it as the header"],
  "header false": ["data", "take it as data"],
  "unit line": ["line", "read it line by line"],
};

/**
 * An error or a note as a sentence, and a button for each hint that a menu can follow.
 * @param {Said} said
 * @returns {(string | Node)[]}
 */
export const advised = ({ message, hints = [] }) => [sentence(message), ...hints.flatMap(advice)];

/** @param {Hint} hint */
function advice({ option, value, when }) {
  const menu = document.getElementById(`file-${option}`);
  if (!(menu instanceof HTMLSelectElement)) return [];
  const field = menu.closest("label");
  const name = field?.querySelector("span")?.textContent?.toLowerCase();
  const [wanted, action] = CHOICES[`${option} ${value}`] ?? [null, `choose the ${name}`];
  const choice = [...menu.options].find((entry) => entry.value === wanted);
  function follow() {
    field?.removeAttribute("hidden");
    menu?.focus();
    if (!choice) return;
    choice.selected = true;
    menu?.dispatchEvent(new Event("change"));
  }
  const [opening, label] = when ? [`${capitalised(when)}, `, action] : ["", capitalised(action)];
  return [` ${opening}`, button({ class: "small" }, follow, label)];
}
