// The answer in plain words, and the bars behind it.

import { html, part, patch, updateLive } from "../dom.js";
import { autonymOf, nameOf, UNKNOWN, writtenIn } from "../languages.js";
import { bar } from "../widgets/bars.js";
import { chance, listOf, percent } from "../wording.js";

/** @typedef {import("./view.js").Answer} Answer */
/** @typedef {import("../widgets/words.js").Palette} Palette */

/** @type {[number, string][]} */
const SURENESS = [
  [0.99, "Almost certain"],
  [0.9, "Very likely"],
  [0.7, "Likely"],
  [0.4, "Not sure"],
  [0, "Only a guess"],
];
const WORTH_A_MENTION = 0.05;
const WORTH_A_BAR = 0.005;
const [FEWEST_BARS, MOST_BARS] = [3, 5];

/**
 * Stand in for a verdict.
 * @param {string} headline
 * @param {string} detail
 */
export function showNoVerdict(headline, detail) {
  const title = html("p", { class: "name quiet" }, headline);
  updateLive(part("verdict"), title, " ", html("p", {}, detail));
  showBars("", []);
}

/**
 * Say why no language is named.
 * @param {Answer} answer
 * @param {boolean} learning Whether part of the model was yet to come.
 */
export function showUndetermined({ reason, nearest, shares }, learning) {
  const neighbour = nearest && nameOf(nearest);
  if (reason === "no-text") {
    showNoVerdict("No language found", "There are no words here to judge.");
  } else if (learning) {
    showNoVerdict("Not sure yet", "The answer will follow once every language has loaded.");
  } else if (reason === "not-a-candidate") {
    const instead = neighbour ? ` It looks more like ${neighbour}.` : "";
    const subject = shares.length > 1 ? "Most of it" : "It";
    showNoVerdict("None of these", `${subject} is not in a language that you chose.${instead}`);
  } else if (reason === "not-language") {
    showNoVerdict(
      "Not recognised",
      "It looks like random letters, or like no language that pylid knows.",
    );
  } else {
    const closest = neighbour
      ? `The nearest that it has is ${neighbour}.`
      : "It has nothing like it.";
    showNoVerdict("A language that pylid lacks", closest);
  }
}

/**
 * @param {Answer} answer
 * @param {Palette} hueOf
 */
export function showVerdict(answer, hueOf) {
  const { language, mixedWith, shares, ranking } = answer;
  const autonym = mixedWith.length ? "" : autonymOf(language);
  updateLive(
    part("verdict"),
    html(
      "p",
      { class: "name" },
      html("bdi", {}, nameOf(language)),
      " ",
      autonym && html("span", { class: "autonym", ...writtenIn(language) }, autonym),
      mixedWith.length > 0 &&
        html("span", { class: "company" }, `with ${listOf(mixedWith.map(nameOf))}`),
    ),
    " ",
    html("p", {}, `${sureness(answer)}${traces(answer)}`),
  );
  if (mixedWith.length) {
    const bars = shares.map(([tag, share]) => bar(nameOf(tag), share, percent(share), hueOf(tag)));
    showBars("Share of the words", bars);
    return;
  }
  const bars = ranking
    .slice(0, MOST_BARS)
    .filter(([, probability], at) => at < FEWEST_BARS || probability >= WORTH_A_BAR)
    .map(([tag, probability]) => bar(nameOf(tag), probability, chance(probability), hueOf(tag)));
  showBars("Chance of each language", bars);
}

/** @param {Answer} answer */
function sureness({ language, confidence, ranking, mixedWith }) {
  const rivals = ranking.slice(1, 3).filter(([, probability]) => probability >= WORTH_A_MENTION);
  const wording = SURENESS.find(([least]) => confidence >= least)?.[1];
  if (!rivals.length) return `${wording}.`;
  const names = rivals.map(([tag]) => nameOf(tag));
  const subject = mixedWith.length ? `the ${nameOf(language)} ` : "";
  return `${wording}; ${subject}could also be ${listOf(names, "or")}.`;
}

/**
 * Whatever is marked among the words, but is not in the headline.
 * @param {Answer} answer
 */
function traces({ shares, mixedWith }) {
  const tags = shares.map(([tag]) => tag).filter((tag, at) => at && !mixedWith.includes(tag));
  const named = tags.filter((tag) => tag !== UNKNOWN).map(nameOf);
  return (
    (named.length ? ` It has a little ${listOf(named)} too.` : "") +
    (tags.includes(UNKNOWN) ? " Some words are not recognised." : "")
  );
}

/**
 * @param {string} caption
 * @param {HTMLElement[]} bars
 */
function showBars(caption, bars) {
  updateLive(part("ranking-caption"), caption);
  patch(part("ranking"), bars);
}
