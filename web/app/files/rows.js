// The rows on screen. In word view, each word is a button that takes a new label.

import { fill, html, part } from "../dom.js";
import { NO_LANGUAGE, nameOf, writtenIn } from "../languages.js";
import { markedLines } from "../widgets/words.js";
import { aboutIt, chance, digits, percent } from "../wording.js";
import { inWords, stack } from "./charts.js";
import { isCorrected } from "./corrections.js";
import { askForLabel, focus, labelForKey } from "./labels.js";
import { work } from "./work.js";

/** @typedef {import("./corrections.js").Correction} Correction */
/** @typedef {import("../widgets/words.js").Token & {key: number | null, checked: boolean}} Token */
/**
 * @typedef {object} Row
 * @property {number} index Its place among all the file's rows.
 * @property {number | null} line
 * @property {string} file Its name, where there are several.
 * @property {string[]} about A message's sender and time.
 * @property {{text: string, whole: boolean, tokens?: Token[]}} words
 * @property {string} language
 * @property {number | null} confidence
 * @property {string | null} nearest For a row that was not recognised.
 * @property {[tag: string, share: number][]} shares Of a whole document.
 * @property {boolean} checked
 * @property {string | null} problem
 */

const UNSURE_BELOW = 0.8;
const LISTED_SHARES = 4;
const body = part("file-rows");

/** @type {Map<number, string>} Each row on screen, as Python last described it. */
let drawn = new Map();

export const rowsOnScreen = () => [...drawn.keys()];

/** @param {Row[]} rows */
export function showRows(rows) {
  drawn = new Map(rows.map((row) => [row.index, JSON.stringify(row)]));
  part("file-place").textContent = work.layout?.whole ? "File" : "Line";
  body.classList.toggle("documents", Boolean(work.layout?.whole));
  fill(body, ...rows.map(drawRow));
  body.querySelector(".word")?.setAttribute("tabindex", "0");
}

/**
 * Draw again those that have changed, and leave the focus on the word that had it.
 * @param {Row[]} rows
 */
export function redrawRows(rows) {
  for (const row of rows) {
    const old = body.querySelector(`tr[data-row="${row.index}"]`);
    if (!old || drawn.get(row.index) === JSON.stringify(row)) continue;
    drawn.set(row.index, JSON.stringify(row));
    const current = old.querySelector('[tabindex="0"]');
    const hadFocus = old.contains(document.activeElement);
    const fresh = drawRow(row);
    old.replaceWith(fresh);
    const word = fresh.querySelector(`[data-start="${current?.getAttribute("data-start")}"]`);
    word?.setAttribute("tabindex", "0");
    if (hadFocus) focus(word ?? fresh.querySelector(".word"));
  }
}

/** @param {Row} row */
function drawRow(row) {
  const { index, line, file, words } = row;
  const name = file || work.upload?.name;
  const about = line === null ? row.about : [file, ...row.about].filter(Boolean);
  /** @param {import("../widgets/words.js").Token} token */
  const drawWord = (token) => wordButton(/** @type {Token} */ (token), index);
  return html(
    "tr",
    { "data-row": index },
    html("td", {}, line === null ? html("bdi", {}, name) : digits(line)),
    html(
      "td",
      {},
      about.length > 0 && html("p", { class: "hint", dir: "auto" }, about.join(" · ")),
      words.tokens
        ? html("div", { class: "words" }, ...markedLines(words.text, words.tokens, drawWord))
        : html("p", writtenIn(row.language), words.text, !words.whole && "…"),
      words.tokens &&
        !words.whole &&
        html("p", { class: "hint" }, "This row is too long to show. The download has it all."),
    ),
    html("td", {}, ...verdict(row)),
  );
}

/** @param {Row} row */
function verdict({ words, language, confidence, nearest, shares, checked, problem }) {
  if (problem) return [html("strong", {}, "Passed over. "), aboutIt(problem)];
  const name = html("bdi", {}, words.text.trim() ? nameOf(language) : "Empty");
  if (nearest) return [name, html("p", { class: "hint" }, `Nearest: ${nameOf(nearest)}`)];
  if (shares.length) return [name, ...documentShares(shares)];
  if (!words.tokens) {
    return [
      name,
      " ",
      confidence !== null && html("span", { class: "amount" }, chance(confidence)),
    ];
  }
  const label = checked ? "Row checked" : "Mark the row as checked";
  const tick = {
    type: "button",
    class: "row-check",
    tabindex: -1,
    title: label,
    "aria-label": label,
  };
  const hasWords = words.tokens.some((token) => token.language !== NO_LANGUAGE);
  return [name, hasWords && html("button", { ...tick, "data-checked": checked && "" }, "✓")];
}

/** @param {[string, number][]} shares */
function documentShares(shares) {
  const listed = shares.slice(0, LISTED_SHARES);
  const rest = shares.slice(LISTED_SHARES).reduce((sum, each) => sum + each[1], 0);
  const others = rest > 0 && `, others ${percent(rest)}`;
  return [stack(listed), html("p", { class: "hint" }, inWords(listed), others)];
}

/**
 * @param {Token} token
 * @param {number} row
 */
function wordButton({ text, key, language, confidence, checked }, row) {
  if (key === null) return null; // a pseudonym
  const corrected = isCorrected(row, key);
  if (language === NO_LANGUAGE && !corrected && !/\p{L}/u.test(text)) return null;
  const [note, state] = corrected
    ? ["✎", "corrected"]
    : checked
      ? ["✓", "checked"]
      : [confidence < UNSURE_BELOW && "?", chance(confidence)];
  const label = `${nameOf(language)}, ${state}`;
  return html(
    "button",
    {
      type: "button",
      class: `word ${work.hueOf(language)}`,
      "data-note": note,
      tabindex: -1,
      title: label,
      "aria-label": `${text}: ${label}`,
      "aria-haspopup": "dialog",
      "data-start": key,
      "data-language": language,
    },
    text,
  );
}

/**
 * @param {object} listeners
 * @param {(correction: Correction, word: string) => void} listeners.onCorrect
 * @param {(checks: Correction[]) => void} listeners.onCheck
 * @param {() => void} listeners.onAccept For the offer that follows a correction.
 */
export function watchWords({ onCorrect, onCheck, onAccept }) {
  /** @type {(word: HTMLElement, language: string) => Correction} */
  const labelling = (word, language) => ({
    row: Number(word.closest("tr")?.dataset.row),
    start: Number(word.dataset.start),
    language,
  });

  /** @type {(word: HTMLElement, language: string) => void} */
  function relabel(word, language) {
    if (language) onCorrect(labelling(word, language), word.textContent ?? "");
  }

  /** @param {HTMLElement} inRow */
  function check(inRow) {
    const checks = wordsIn(inRow.closest("tr") ?? inRow)
      .map((word) => ({ ...labelling(word, word.dataset.language ?? ""), unchanged: true }))
      .filter(({ row, start }) => !isCorrected(row, start));
    onCheck(checks);
  }

  // The table is one tab stop, which follows the focus.
  body.addEventListener("focusin", ({ target }) => {
    if (!isWord(target)) return;
    body.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    target.tabIndex = 0;
  });
  body.addEventListener("click", async ({ target }) => {
    if (isWord(target)) relabel(target, await askForLabel(target, target.dataset.language ?? ""));
    else if (target instanceof HTMLElement && target.matches(".row-check:not([data-checked])")) {
      check(target);
    }
  });
  body.addEventListener("keydown", (event) => {
    const { target: word, key } = event;
    if (!isWord(word) || event.ctrlKey || event.metaKey || event.altKey) return;
    const language = labelForKey(key);
    if (language) relabel(word, language);
    else if (key.toUpperCase() === "C") check(word);
    else if (key.toUpperCase() === "A") onAccept();
    else if (key.startsWith("Arrow")) focus(neighbour(word, key));
    else return;
    event.preventDefault();
  });
}

/**
 * @param {unknown} target
 * @returns {target is HTMLElement}
 */
const isWord = (target) => target instanceof HTMLElement && target.matches("button.word");

/** @type {(parent: Element) => HTMLElement[]} */
const wordsIn = (parent) => [...parent.querySelectorAll("button")].filter(isWord);

/**
 * Left and right go through the words as they are read; up and down go between rows.
 * @param {HTMLElement} word
 * @param {string} arrow
 */
function neighbour(word, arrow) {
  const onward = word.closest("p")?.dir === "rtl" ? "ArrowLeft" : "ArrowRight";
  const step = arrow === onward || arrow === "ArrowDown" ? 1 : -1;
  if (arrow === "ArrowLeft" || arrow === "ArrowRight") {
    const words = wordsIn(body);
    return words[words.indexOf(word) + step];
  }
  const rows = [...body.querySelectorAll("tr:has(.word)")];
  return rows[rows.findIndex((row) => row.contains(word)) + step]?.querySelector(".word");
}
