// The labels on offer in word view: a key for each, and the menu that a click opens.

import { button, byId, fill, html, part } from "../dom.js";
import { NO_LANGUAGE, nameOf, UNKNOWN } from "../languages.js";
import { createSearch } from "../widgets/picker.js";
import { legendItem } from "../widgets/words.js";
import { work } from "./work.js";

const NUMBER_KEYS = 9;
const FIRST_OFFERED = 6; // so that keys remain for the languages that the user adds
/** @type {[key: string, tag: string][]} */
const OTHER_LABELS = [
  ["0", NO_LANGUAGE],
  ["N", "name"],
  ["M", "mixed"],
];
const menu = byId("label-menu", HTMLDialogElement);

/** @returns {[key: string, tag: string][]} The key is "" once the numbers have run out. */
const offered = () => [
  ...work.labels.map(
    (tag, at) => /** @type {[string, string]} */ ([at < NUMBER_KEYS ? String(at + 1) : "", tag]),
  ),
  ...OTHER_LABELS,
];

/** @param {string} key */
export const labelForKey = (key) => offered().find(([each]) => each === key.toUpperCase())?.[1];

/**
 * Add to the labels on offer. Those that have a key keep it.
 * @param {string[]} found The commonest first.
 * @param {string[]} chosen By the user.
 */
export function offerLabels(found, chosen) {
  const common = found.filter((tag) => tag !== UNKNOWN).slice(0, FIRST_OFFERED);
  work.labels = [...new Set([...work.labels, ...common, ...chosen])];
  const items = offered().map(([key, tag]) =>
    legendItem(tag, work.hueOf, key && html("kbd", {}, key)),
  );
  fill(part("file-keys"), ...items);
}

export function startLabels() {
  createSearch(
    part("file-label-picker"),
    "Add a language to these",
    (tag) => offerLabels([], [tag]),
    () => work.labels,
  ).placeholder = "Search";
  menu.addEventListener("click", (event) => {
    if (event.target === menu) menu.close();
  });
  menu.addEventListener("keydown", (event) => {
    const tag = labelForKey(event.key);
    if (tag) menu.close(tag);
    else if (event.key === "ArrowDown") focus(document.activeElement?.nextElementSibling);
    else if (event.key === "ArrowUp") focus(document.activeElement?.previousElementSibling);
    else return;
    event.preventDefault();
  });
}

/** @param {Element | null | undefined} element */
export function focus(element) {
  if (element instanceof HTMLElement) element.focus();
}

/**
 * Ask for a word's label in a menu beside it.
 * @param {HTMLElement} word
 * @param {string} current
 * @returns {Promise<string>} The tag, or "" if the menu was dismissed.
 */
export function askForLabel(word, current) {
  const choices = offered().map(([key, tag]) =>
    button(
      { "aria-current": String(tag === current), "aria-keyshortcuts": key || null },
      () => menu.close(tag),
      key && html("kbd", { "aria-hidden": "true" }, key),
      html("bdi", {}, nameOf(tag)),
    ),
  );
  fill(menu, ...choices);
  menu.returnValue = "";
  menu.showModal();
  const { left, top, bottom } = word.getBoundingClientRect();
  const fitsBelow = bottom + menu.offsetHeight + 8 < innerHeight;
  const furthestLeft = document.documentElement.clientWidth - menu.offsetWidth - 8;
  menu.style.left = `${Math.max(0, Math.min(left, furthestLeft))}px`;
  menu.style.top = `${fitsBelow ? bottom + 4 : Math.max(0, top - menu.offsetHeight - 4)}px`;
  return new Promise((resolve) => {
    menu.onclose = () => resolve(menu.returnValue);
  });
}
