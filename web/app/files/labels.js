// The labels on offer in word view: a key for each, and the menu that a click opens.

import { button, byId, fill, html, part } from "../dom.js";
import { NO_LANGUAGE, nameOf, UNKNOWN } from "../languages.js";
import { createSearch } from "../widgets/picker.js";
import { legendItem } from "../widgets/words.js";

const NUMBER_KEYS = 9;
const menu = byId("label-menu", HTMLDialogElement);

/** @type {string[]} */
let tags = [];
/** @type {(tag: string) => string} */
let hueOf;

/** @returns {[key: string, tag: string][]} */
const offered = () => [
  ...tags.map((tag, at) => /** @type {[string, string]} */ ([String(at + 1), tag])),
  ["0", NO_LANGUAGE],
];

/** @param {string} key */
export const labelForKey = (key) => offered().find(([each]) => each === key)?.[1];

/**
 * @param {string[]} languages The likeliest labels first.
 * @param {typeof hueOf} palette
 */
export function offerLabels(languages, palette) {
  tags = [...new Set(languages)].filter((tag) => tag !== UNKNOWN).slice(0, NUMBER_KEYS);
  hueOf = palette;
  const items = offered().map(([key, tag]) => legendItem(tag, hueOf, html("kbd", {}, key)));
  fill(part("file-keys"), ...items);
}

export function startLabels() {
  createSearch(
    part("file-label-picker"),
    "Add a language to these",
    (tag) => offerLabels([...tags.slice(0, NUMBER_KEYS - 1), tag], hueOf),
    () => tags,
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
      { "aria-current": String(tag === current), "aria-keyshortcuts": key },
      () => menu.close(tag),
      html("kbd", { "aria-hidden": "true" }, key),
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
