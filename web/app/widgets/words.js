// Text with each word marked by its language: a colour, an underline and the tag itself.

import { html } from "../dom.js";
import { NO_LANGUAGE, nameOf, writtenIn } from "../languages.js";
import { chance } from "../wording.js";

/** @typedef {import("../../pylid.js").Span} Span */
/** @typedef {import("../../pylid.js").Token} Token */
/** @typedef {{text: string, tokens: Token[], whole: boolean}} Words `text` may be just the start. */
/** @typedef {(tag: string) => string} Palette */

/**
 * One paragraph for each line, in which neighbouring words of one language form a run.
 * A run carries `lang` and `dir`; what stands between runs belongs to neither.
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
    writeGap(text.slice(done, token.start), token.language === language);
    if (!run) {
      const line = lines[lines.length - 1];
      if (token.language !== language) label(word, token.language);
      language = token.language;
      run = line.appendChild(html("span", { class: "run", ...writtenIn(language) }));
      line.dir ||= run.dir;
    }
    run.append(word);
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
  const parts = token.parts.map((piece) => {
    const element = mark(piece, hueOf, writtenIn(piece.language).lang);
    if (piece.language !== token.language) label(element, piece.language);
    return element;
  });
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
 * @param {HTMLElement} word
 * @param {string} language
 */
function label(word, language) {
  word.dataset.tag = language;
  word.dataset.name = nameOf(language);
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
