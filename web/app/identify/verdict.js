// The answer in plain words, and the ranking behind it.

import { fill, html, part, patch, updateLive } from "../dom.js";
import { autonymOf, isKnown, NO_LANGUAGE, nameOf, UNKNOWN, writtenIn } from "../languages.js";
import { bar } from "../widgets/bars.js";
import { chance, listOf } from "../wording.js";

/** @typedef {import("../../pylid.js").Identification} Identification */

/** @type {[number, string][]} */
const SURENESS = [
  [0.99, "Almost certain"],
  [0.9, "Very likely"],
  [0.7, "Likely"],
  [0.4, "Not sure"],
  [0, "Only a guess"],
];
const WORTH_A_MENTION = 0.05;
const RANKED = 5;

/**
 * Stand in for a verdict.
 * @param {string} headline
 * @param {string} detail
 */
export function showNoVerdict(headline, detail) {
  const title = html("p", { class: "name quiet" }, headline);
  updateLive(part("verdict"), title, " ", html("p", {}, detail));
  fill(part("ranking"));
}

/**
 * @param {Identification} found
 * @param {{shares: Record<string, number>, hueOf: (tag: string) => string, narrowed: boolean}} context
 */
export function showVerdict({ language, confidence, ranking }, { shares, hueOf, narrowed }) {
  if (language === UNKNOWN) {
    if (Object.keys(shares).every((tag) => tag === NO_LANGUAGE)) {
      showNoVerdict("No language found", "There are no words here to judge.");
    } else if (narrowed) {
      showNoVerdict("None of these", "It does not look like a language that you chose.");
    } else {
      showNoVerdict("Not recognised", "It does not look like any language that pylid knows.");
    }
    return;
  }
  const present = Object.keys(shares).filter(isKnown);
  const mixedIn = present.length > 1 ? present.filter((tag) => tag !== language) : [];
  const rivals = ranking
    .slice(1, 3)
    .filter(([tag, probability]) => probability >= WORTH_A_MENTION && !mixedIn.includes(tag))
    .map(([tag]) => nameOf(tag));
  const sureness = SURENESS.find(([least]) => confidence >= least)?.[1];
  const doubt = rivals.length ? `; could also be ${listOf(rivals, "or")}` : "";
  const mixing = mixedIn.length ? ` Mixed with ${listOf(mixedIn.map(nameOf))}.` : "";

  const autonym = autonymOf(language);
  updateLive(
    part("verdict"),
    html(
      "p",
      { class: "name" },
      html("bdi", {}, nameOf(language)),
      " ",
      autonym && html("span", { class: "autonym", ...writtenIn(language) }, autonym),
    ),
    " ",
    html("p", {}, `${sureness}${doubt}.${mixing}`),
  );
  const bars = ranking
    .slice(0, RANKED)
    .map(([tag, probability]) => bar(nameOf(tag), probability, chance(probability), hueOf(tag)));
  patch(part("ranking"), bars);
}
