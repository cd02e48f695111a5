// The rows on screen. In word view, each word is a button that takes a new label.

import { fill, html, part } from "../dom.js";
import { NO_LANGUAGE, nameOf, writtenIn } from "../languages.js";
import { markedLines } from "../widgets/words.js";
import { chance, digits, sentence } from "../wording.js";
import { isCorrected } from "./corrections.js";
import { askForLabel, focus, labelForKey } from "./labels.js";

/**
 * @typedef {object} Row
 * @property {number} index Its place among all the file's rows.
 * @property {number} line
 * @property {string[]} about A message's sender and time.
 * @property {{text: string, whole: boolean, tokens?: import("../widgets/words.js").Token[]}} words
 * @property {string} language
 * @property {number | null} confidence
 * @property {string | null} problem
 */
/** @typedef {(tag: string) => string} Palette */

const UNSURE_BELOW = 0.8;
const body = part("file-rows");

/**
 * @param {Row[]} rows
 * @param {Palette} hueOf
 */
export function showRows(rows, hueOf) {
  fill(body, ...rows.map((row) => drawRow(row, hueOf)));
  body.querySelector("button")?.setAttribute("tabindex", "0");
}

/**
 * Draw a row again, and leave the focus on the word that had it.
 * @param {Row} row
 * @param {Palette} hueOf
 */
export function redrawRow(row, hueOf) {
  const old = body.querySelector(`tr[data-row="${row.index}"]`);
  const current = old?.querySelector('[tabindex="0"]');
  const hadFocus = current === document.activeElement;
  const fresh = drawRow(row, hueOf);
  old?.replaceWith(fresh);
  const word = fresh.querySelector(`[data-start="${current?.getAttribute("data-start")}"]`);
  word?.setAttribute("tabindex", "0");
  if (hadFocus) focus(word);
}

/**
 * @param {Row} row
 * @param {Palette} hueOf
 */
function drawRow({ index, line, about, words, language, confidence, problem }, hueOf) {
  const text = words.tokens
    ? html(
        "div",
        { class: "words" },
        ...markedLines(words.text, words.tokens, (token) => wordButton(token, index, hueOf)),
      )
    : html("p", writtenIn(language), words.text, !words.whole && "…");
  const cutShort = words.tokens && !words.whole;
  const verdict = problem
    ? [html("strong", {}, "Passed over. "), sentence(`it ${problem}`)]
    : [
        html("bdi", {}, words.text.trim() ? nameOf(language) : "Empty"),
        " ",
        confidence !== null &&
          !words.tokens &&
          html("span", { class: "amount" }, chance(confidence)),
      ];
  return html(
    "tr",
    { "data-row": index },
    html("td", {}, digits(line)),
    html(
      "td",
      {},
      about.length > 0 && html("p", { class: "hint", dir: "auto" }, about.join(" · ")),
      text,
      cutShort &&
        html("p", { class: "hint" }, "This row is too long to show. The download has it all."),
    ),
    html("td", {}, ...verdict),
  );
}

/**
 * @param {import("../widgets/words.js").Token} token
 * @param {number} row
 * @param {Palette} hueOf
 */
function wordButton({ text, start, language, confidence }, row, hueOf) {
  const corrected = isCorrected(row, start);
  if (language === NO_LANGUAGE && !corrected && !/\p{L}/u.test(text)) return null;
  const label = `${nameOf(language)}, ${corrected ? "corrected" : chance(confidence)}`;
  return html(
    "button",
    {
      type: "button",
      class: `word ${hueOf(language)}`,
      "data-note": corrected ? "✎" : confidence < UNSURE_BELOW && "?",
      tabindex: -1,
      title: label,
      "aria-label": `${text}: ${label}`,
      "aria-haspopup": "dialog",
      "data-start": start,
      "data-language": language,
    },
    text,
  );
}

/** @param {(correction: import("./corrections.js").Correction) => void} onCorrect */
export function watchWords(onCorrect) {
  /**
   * @param {HTMLElement} word
   * @param {string} language
   */
  function relabel(word, language) {
    const row = Number(word.closest("tr")?.dataset.row);
    if (language) onCorrect({ row, start: Number(word.dataset.start), language });
  }

  // The table is one tab stop, which follows the focus.
  body.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    body.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    target.tabIndex = 0;
  });
  body.addEventListener("click", async ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    relabel(target, await askForLabel(target, target.dataset.language ?? ""));
  });
  body.addEventListener("keydown", (event) => {
    const word = event.target;
    if (!(word instanceof HTMLButtonElement) || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    const language = labelForKey(event.key);
    if (language) relabel(word, language);
    else if (event.key.startsWith("Arrow")) focus(neighbour(word, event.key));
    else return;
    event.preventDefault();
  });
}

/**
 * Left and right go through the words as they are read; up and down go between rows.
 * @param {HTMLButtonElement} word
 * @param {string} arrow
 */
function neighbour(word, arrow) {
  const onward = word.closest("p")?.dir === "rtl" ? "ArrowLeft" : "ArrowRight";
  const step = arrow === onward || arrow === "ArrowDown" ? 1 : -1;
  if (arrow === "ArrowLeft" || arrow === "ArrowRight") {
    const words = [...body.querySelectorAll("button")];
    return words[words.indexOf(word) + step];
  }
  const rows = [...body.querySelectorAll("tr:has(button)")];
  return rows[rows.findIndex((row) => row.contains(word)) + step]?.querySelector("button");
}
