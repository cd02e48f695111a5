// Numbers, lists and errors in plain English.

const LIST = {
  and: new Intl.ListFormat("en-GB", { type: "conjunction" }),
  or: new Intl.ListFormat("en-GB", { type: "disjunction" }),
};

/**
 * @param {string[]} items
 * @param {"and" | "or"} [joiner]
 */
export const listOf = (items, joiner = "and") => LIST[joiner].format(items);

/** @param {number} number */
export const digits = (number) => number.toLocaleString("en");

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun) => `${digits(number)} ${noun}${number === 1 ? "" : "s"}`;

/**
 * A share of something counted, where 0% and 100% mean none and all.
 * @param {number} share
 */
export function percent(share) {
  return share === 0 || share === 1 ? `${share * 100}%` : chance(share);
}

/**
 * A probability, which never claims to be certain.
 * @param {number} probability
 */
export function chance(probability) {
  if (probability < 0.005) return "<1%";
  return probability >= 0.995 ? ">99%" : `${Math.round(probability * 100)}%`;
}

/** @param {number} number */
export const signed = (number) => `${number < 0 ? "−" : "+"}${Math.abs(number).toFixed(1)}`;

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

// Python puts a colon after a file's name, even where the rest goes on as a sentence.
const BEFORE_VERB = /^(.+?): (?=(?:is|was|has|holds|cannot|uses|unpacks|needs) )/;

/**
 * What is wrong with a file or a row that is named beside the message.
 * @param {string} problem
 */
export const aboutIt = (problem) =>
  sentence(BEFORE_VERB.test(`it: ${problem}`) ? `it ${problem}` : problem);

/**
 * An error as a sentence. One that starts with a file's name keeps that name's letter case.
 * @param {unknown} error
 */
export function sentence(error) {
  const message = error instanceof Error ? error.message : String(error);
  const opensWithWord = /^(?!pylid |[^:]*\.\w+: )[a-z]+ /.test(message);
  const joined = message.replace(BEFORE_VERB, "$1 ");
  const text = opensWithWord ? capitalised(joined) : joined;
  return /[.?!]$/.test(text) ? text : `${text}.`;
}
