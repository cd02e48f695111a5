// The languages that Python knows now, the user's own included.

/** @typedef {import("../pylid.js").Language} Language */

export const NO_LANGUAGE = "zxx";
export const UNKNOWN = "und";

const SPECIAL_NAMES = new Map([
  [NO_LANGUAGE, "No language"],
  [UNKNOWN, "Not recognised"],
  ["name", "A name"],
  ["mixed", "Two languages in one word"],
  ["other", "No language"],
  ["unknown", "Not known"],
]);
const RIGHT_TO_LEFT = new Set("Adlm Arab Aran Hebr Mand Nkoo Rohg Samr Syrc Thaa".split(" "));

/** @type {Map<string, Language>} */
let known = new Map();
let sharedNames = new Set();
/** @type {(() => void)[]} */
const listeners = [];

/** @param {Language[]} languages */
export function setLanguages(languages) {
  known = new Map(languages.map((language) => [language.tag, language]));
  // A language taught earlier may have a name that pylid has since built in.
  const names = languages.map(({ name }) => name).sort();
  sharedNames = new Set(names.filter((name, at) => name === names[at + 1]));
  for (const listener of listeners) listener();
}

/** @param {() => void} listener */
export function onLanguagesChange(listener) {
  listeners.push(listener);
}

export const allLanguages = () => [...known.values()];

/** @param {string} tag */
export const isKnown = (tag) => known.has(tag);

/** @param {string} tag */
export function nameOf(tag) {
  const name = known.get(tag)?.name ?? SPECIAL_NAMES.get(tag) ?? tag;
  return sharedNames.has(name) ? `${name} (${tag})` : name;
}

/**
 * The language's name for itself, or "" where that only repeats the English name.
 * @param {string} tag
 */
export function autonymOf(tag) {
  const { autonym = "", name = "" } = known.get(tag) ?? {};
  return autonym.toLowerCase() === name.toLowerCase() ? "" : autonym;
}

/**
 * The `lang` and `dir` attributes for text in a language.
 * @param {string} tag
 */
export function writtenIn(tag) {
  const script = known.get(tag)?.script;
  if (!script) return { dir: "auto" };
  return { lang: tag, dir: RIGHT_TO_LEFT.has(script) ? "rtl" : "ltr" };
}

const COLOURS = 8;

/**
 * Hands out colour classes in the order asked, so that a text's colours hold as it grows.
 * @returns {(tag: string) => string}
 */
export function createPalette() {
  /** @type {Map<string, number>} */
  const slots = new Map();
  return (tag) => {
    if (SPECIAL_NAMES.has(tag)) return "hue-none";
    if (!slots.has(tag)) slots.set(tag, slots.size % COLOURS);
    return `hue-${slots.get(tag)}`;
  };
}
