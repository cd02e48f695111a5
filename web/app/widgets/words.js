// Text with each word marked by its language: a colour, an underline and the tag itself.

import { html } from "../dom.js";
import { NO_LANGUAGE, nameOf, writtenIn } from "../languages.js";
import { chance, listOf } from "../wording.js";

/** @typedef {import("../../pylid.js").Span} Span */
/** @typedef {import("../../pylid.js").Token} Token */
/** @typedef {{text: string, tokens: Token[], whole: boolean}} Words `text` may be just the start. */
/** @typedef {(tag: string) => string} Palette */

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * One paragraph for each line, in which neighbouring words of one language form a run.
 * A run carries `lang` and `dir`, but is not isolated: the browser orders the whole line, brackets
 * included, as it does in the text box.
 * @param {string} text
 * @param {Token[]} tokens Offsets count UTF-16 units.
 * @param {(token: Token) => HTMLElement | null} drawWord Null leaves a token as plain text.
 */
export function markedLines(text, tokens, drawWord) {
  const lines = [html("p")];
  /** @type {HTMLElement | null} */
  let run = null;
  let language = "";
  let done = 0;

  /**
   * Write what stands before a word, or at the end.
   * @param {string} gap
   * @param {boolean} runGoesOn
   */
  function writeGap(gap, runGoesOn) {
    const [sameLine, ...laterLines] = gap.split("\n");
    if (!runGoesOn || laterLines.length) run = null;
    (run ?? lines[lines.length - 1]).append(sameLine);
    for (const line of laterLines) lines.push(html("p", {}, line));
  }

  for (const token of tokens) {
    const word = drawWord(token);
    if (!word) continue;
    const dir = RIGHT_TO_LEFT.test(token.text) ? "rtl" : "ltr";
    const switches = token.language !== language;
    language = token.language;
    writeGap(text.slice(done, token.start), !switches && dir === run?.dir);
    if (!run) {
      const line = lines[lines.length - 1];
      run = line.appendChild(html("span", { class: "run", ...writtenIn(language), dir }));
      line.dir ||= dir;
    }
    run.append(switches || token.parts.length ? labelled(word, token) : word);
    done = token.end;
  }
  writeGap(text.slice(done), false);
  return lines;
}

/**
 * @param {Token} token
 * @param {Palette} hueOf
 */
export function markedWord(token, hueOf) {
  if (token.language === NO_LANGUAGE) return null;
  if (!token.parts.length) return mark(token, hueOf);
  const parts = token.parts.map((piece) => mark(piece, hueOf, writtenIn(piece.language).lang));
  return html("span", { class: "mixed" }, ...parts);
}

/**
 * @param {Span} piece
 * @param {Palette} hueOf
 * @param {string} [lang]
 */
function mark({ text, language, confidence }, hueOf, lang) {
  const title = `${nameOf(language)}, ${chance(confidence)}`;
  return html("span", { class: `word ${hueOf(language)}`, lang, title }, text);
}

/**
 * CSS draws the tag above the word and gives the name to screen readers, so copying skips both.
 * A word that may be narrower than its tag is given the tag's width.
 * @param {HTMLElement} word
 * @param {Token} token
 */
function labelled(word, token) {
  const tags = [...new Set((token.parts.length ? token.parts : [token]).map((p) => p.language))];
  const label = tags.join("+");
  word.dataset.tag = label;
  word.dataset.name = listOf(tags.map(nameOf));
  if (token.text.length >= 2 * label.length) return word;
  return html("span", { class: "roomy", "--letters": label.length }, word);
}

/**
 * An item of a `.legend` list.
 * @param {string} tag
 * @param {Palette} hueOf
 * @param {Node | string} detail
 */
export function legendItem(tag, hueOf, detail) {
  const sample = html("code", { class: `word ${hueOf(tag)}` }, tag);
  return html("li", {}, sample, " ", html("bdi", {}, nameOf(tag)), " ", detail);
}
