// Finding languages by any of their names, the likeliest first.

import { allLanguages, onLanguagesChange } from "./languages.js";

/** @typedef {import("../pylid.js").Language} Language */
/** @typedef {{language: Language, tag: string, names: string[]}} Entry `tag` and `names` are plain. */

/** @type {Entry[] | null} The most widely written first. Made on the first search. */
let index = null;
onLanguagesChange(() => {
  index = null;
});

/**
 * Without case, accents or apostrophes, which people leave out when they search.
 * @param {string} text
 */
const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}'’ʼʻ]/gu, "")
    .toLowerCase()
    .trim();

/** @param {Language} language */
const entryOf = (language) => ({
  language,
  tag: plain(language.tag),
  names: [language.name, language.autonym, ...language.otherNames].map(plain),
});

/**
 * How well a language matches, from 0 down. Three letters more often start a name than make a tag.
 * @param {Entry} entry
 * @param {string} wanted
 */
function rank({ tag, names }, wanted) {
  if (names.includes(wanted) || (tag === wanted && tag.length !== 3)) return 0;
  if (tag === wanted || names.some((name) => name.startsWith(wanted))) return 1;
  if (names.some((name) => name.includes(` ${wanted}`))) return 2;
  return tag.includes(wanted) || names.some((name) => name.includes(wanted)) ? 3 : null;
}

/**
 * The languages that match, best first. Of equal matches, `favoured` tags lead.
 * @param {string} query
 * @param {string[]} [favoured]
 */
export function search(query, favoured = []) {
  index ??= allLanguages()
    .sort((a, b) => b.prior - a.prior || (a.name < b.name ? -1 : 1))
    .map(entryOf);
  const wanted = plain(query);
  /** @param {Language} language */
  const favour = ({ tag }) => (favoured.includes(tag) ? favoured.indexOf(tag) : favoured.length);
  return index
    .flatMap((entry) => {
      const place = wanted ? rank(entry, wanted) : 0;
      return place === null ? [] : { language: entry.language, place };
    })
    .sort((a, b) => a.place - b.place || favour(a.language) - favour(b.language))
    .map(({ language }) => language);
}

/**
 * Whether a query is the whole of a language's tag, or of one of its names.
 * @param {string} query
 * @param {Language} language
 */
export function isExactly(query, language) {
  const { tag, names } = entryOf(language);
  return [tag, ...names].includes(plain(query));
}

/**
 * The other name that a query found a language by, if its usual ones do not explain the match.
 * @param {string} query
 * @param {Language} language
 */
export function otherNameFor(query, { name, autonym, otherNames }) {
  /** @param {string} each */
  const matches = (each) => plain(each).includes(plain(query));
  return [name, autonym].some(matches) ? undefined : otherNames.find(matches);
}
