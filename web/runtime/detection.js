// pylid's tags and rankings, restated as the web platform's LanguageDetector wants them.

import { shippedTags } from "./tags.js";

const UNDETERMINED = "und";
// The specification lists no more languages once they add up to this.
const ENOUGH = 0.99;
// It also wants "und" above zero.
const LEAST_UNKNOWN = 1e-6;
// Chosen, not fitted: enough to settle a close call, and too little to overrule a clear text.
const EXPECTED_ODDS = 10;

/** @param {string} tag */
const canonical = (tag) => Intl.getCanonicalLocales(tag)[0];

/** @type {Set<string> | undefined} */
let known;

/**
 * The languages of pylid that some tags ask for: "en-GB" gives "en", and "zh-TW" "zh-Hant".
 * @param {Iterable<string>} tags One that is not BCP 47 throws a RangeError.
 * @returns {string[] | null} null if pylid lacks any of them
 */
export function bestFits(tags) {
  if (typeof tags === "string") throw new TypeError("expectedInputLanguages must be a list.");
  const fits = Intl.getCanonicalLocales([...tags]).map((tag) => {
    known ??= new Set(shippedTags.map(canonical));
    const locale = new Intl.Locale(tag);
    const { baseName, language } = locale;
    const choices = [baseName, `${language}-${locale.maximize().script}`, language];
    return choices.find((choice) => known?.has(choice)) ?? "";
  });
  return fits.includes("") ? null : [...new Set(fits)];
}

/**
 * The languages that are likelier than "none of these", best first, and then "und" for that.
 * @param {import("../pylid.js").Identification} found
 * @param {readonly string[]} expected
 */
export function detectionResults({ language, ranking }, expected) {
  /** @type {Map<string, number>} Two tags can have one canonical form. */
  const odds = new Map();
  let unranked = 1;
  for (const [tag, probability] of language === UNDETERMINED ? [] : ranking) {
    const name = canonical(tag);
    const weight = expected.includes(name) ? EXPECTED_ODDS : 1;
    odds.set(name, (odds.get(name) ?? 0) + weight * probability);
    unranked -= probability;
  }
  const ranked = [...odds].sort(([, a], [, b]) => b - a);
  const unknown = Math.max(unranked, LEAST_UNKNOWN);
  // The margin keeps the sum from passing 1 by rounding.
  const total = ranked.reduce((sum, [, each]) => sum + each * (1 + LEAST_UNKNOWN), unknown);

  const results = [];
  let listed = 0;
  for (const [detectedLanguage, each] of ranked) {
    if (each <= unknown || listed >= ENOUGH) break;
    results.push({ detectedLanguage, confidence: each / total });
    listed += each / total;
  }
  return [...results, { detectedLanguage: UNDETERMINED, confidence: unknown / total }];
}
