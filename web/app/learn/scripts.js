import { say } from "../dom.js";

/**
 * Own up to the words that a lesson on letters passes over.
 * @param {HTMLElement} box
 * @param {string[]} words
 */
export function sayLeftOut(box, words) {
  const message = `Letters are compared within one script, so this leaves out: ${words.join(", ")}.`;
  say(box, words.length ? message : "");
}
