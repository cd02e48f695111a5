// Python's hints, as buttons that work the menus of the Files view.

import { button } from "../dom.js";
import { sentence } from "../wording.js";

/** @typedef {import("../../pylid.js").Hint} Hint */
/** @typedef {{message: string, hints?: Hint[]}} Said */

/** @type {Record<string, string>} A menu's value, where it is not the hint's own. */
const MENU_VALUES = { "header true": "names", "header false": "data" };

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
  const wanted = MENU_VALUES[`${option} ${value}`] ?? value;
  const choice = [...menu.options].find((entry) => entry.value === wanted);
  const field = menu.closest("label");
  const name = field?.querySelector("span")?.textContent;
  function follow() {
    field?.removeAttribute("hidden");
    menu?.focus();
    if (!choice) return;
    choice.selected = true;
    menu?.dispatchEvent(new Event("change"));
  }
  const action = choice ? `${name}: ${choice.text}` : `Choose the ${name?.toLowerCase()}`;
  const opening = when && `${when[0].toUpperCase()}${when.slice(1)}: `;
  return [` ${opening}`, button({ class: "small" }, follow, action)];
}
