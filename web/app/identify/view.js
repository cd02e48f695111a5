// The Identify view: every keystroke asks Python, and the newest answer is drawn.

import { button, byId, fill, html, part, patch } from "../dom.js";
import { call, engineEvents, isCrash, isLearning, newestOnly } from "../engine.js";
import { createPalette, nameOf, onLanguagesChange, UNKNOWN } from "../languages.js";
import { startTeaching } from "../teach/view.js";
import { borrowBox } from "../widgets/borrowing.js";
import { anyLanguage, createPicker } from "../widgets/picker.js";
import { legendItem, markedLines, markedWord } from "../widgets/words.js";
import { whileWorking } from "../widgets/working.js";
import { percent, sentence } from "../wording.js";
import { EXAMPLES } from "./examples.js";
import { showNoVerdict, showUndetermined, showVerdict } from "./verdict.js";
import { showWhy } from "./why.js";

/**
 * @typedef {object} Panels
 * @property {string[]} mixedWith The languages that the headline names after the first.
 * @property {[string, number][]} shares Of the words, largest first.
 * @property {import("../widgets/words.js").Words} words
 * @property {import("./why.js").Why | null} why
 */
/** @typedef {import("../../pylid.js").Identification & Panels} Answer */

const box = byId("text", HTMLTextAreaElement);
const method = byId("method", HTMLSelectElement);
const offer = part("offer");
const wordsNote = part("words-note");
const WORDS_INVITATION = wordsNote.textContent;
const LONG_PASTE = 5_000; // characters

let lastLength = 0;
/** @type {string[]} The languages of the last answer. */
let likeliest = [];

const refresh = newestOnly(ask);
const picker = createPicker(part("identify-picker"), {
  label: "Languages to consider",
  whenEmpty: anyLanguage,
  onChange: refresh,
  likeliest: () => likeliest,
});

/** Resolves once Python has dealt with whatever was typed while it loaded. */
export async function startIdentify() {
  const putInBox = borrowBox(box, part("text-back"), (text) => EXAMPLES.flat().includes(text));
  part("examples").append(
    ...EXAMPLES.map(([name, text]) => button({}, () => putInBox(text), name)),
  );
  box.addEventListener("input", refresh);
  method.addEventListener("change", refresh);
  engineEvents.addEventListener("restart", refresh);
  engineEvents.addEventListener("learnt", refresh);
  engineEvents.addEventListener("loading", () =>
    showNoVerdict("Getting ready…", "You can type now. The answer will follow."),
  );
  engineEvents.addEventListener("stalled", () =>
    showNoVerdict("Not started", "The message above says why."),
  );

  await refresh();
  onLanguagesChange(refresh);
}

/** @param {() => boolean} isStale */
async function ask(isStale) {
  const request = { text: box.value, languages: picker.chosen(), method: method.value };
  const learning = isLearning();
  const isLongPaste = request.text.length - lastLength > LONG_PASTE;
  lastLength = request.text.length;
  try {
    const answer = await whileWorking(part("view-identify"), call("inspect", request), isLongPaste);
    if (request.text.trim()) show(answer, request.method, learning);
    else if (!isStale()) clear("Waiting for text", "Type a few words, or try an example.");
  } catch (error) {
    clear("No answer", isCrash(error) ? "Restart to get one." : sentence(error));
  }
}

/**
 * @param {Answer} answer
 * @param {string} judgedBy The method.
 * @param {boolean} learning
 */
function show(answer, judgedBy, learning) {
  const { language, nearest, shares, ranking, words, why } = answer;
  const present = shares.map(([tag]) => tag);
  const palette = createPalette();
  /** @param {string} tag */
  const hueOf = (tag) => (present.includes(tag) ? palette(tag) : "hue-none");
  showWords(answer, hueOf);
  wordsNote.textContent = noteOn(words.whole, judgedBy);
  if (language === UNKNOWN) showUndetermined(answer, learning);
  else showVerdict(answer, hueOf);
  showOffer(answer, learning);
  showWhy(language, why, hueOf);
  const plausible = ranking.filter(([, probability]) => probability > 0.001).map(([tag]) => tag);
  likeliest = [...present, ...(nearest ? [nearest] : []), ...plausible];
}

/**
 * @param {string} headline
 * @param {string} detail
 */
function clear(headline, detail) {
  showNoVerdict(headline, detail);
  offer.hidden = part("why-card").hidden = true;
  fill(part("words"));
  fill(part("legend"));
  wordsNote.textContent = WORDS_INVITATION;
  likeliest = [];
}

/**
 * A way forward, where no language is named.
 * @param {Answer} answer
 * @param {boolean} learning
 */
function showOffer({ reason, nearest }, learning) {
  const mayAdd = reason === "not-a-candidate" && nearest !== null;
  const mayTeach = !learning && (reason === "unknown-language" || reason === "not-language");
  offer.hidden = !mayAdd && !mayTeach;
  if (mayAdd) {
    offer.textContent = `Consider ${nameOf(nearest)} too`;
    offer.onclick = () => {
      picker.choose([...(picker.chosen() ?? []), nearest]);
      box.focus();
      refresh();
    };
  } else if (mayTeach) {
    offer.textContent = "Teach it this language";
    offer.onclick = () => startTeaching(box.value);
  }
}

/**
 * @param {Answer} answer
 * @param {(tag: string) => string} hueOf
 */
function showWords({ words, shares }, hueOf) {
  patch(
    part("words"),
    markedLines(words.text, words.tokens, (token) => markedWord(token, hueOf)),
  );
  // A bare "100%" here would seem to contradict the chance beside it.
  const legend = shares.map(([tag, share], at) => {
    const amount = shares.length > 1 && `${percent(share)}${at ? "" : " of the words"}`;
    return legendItem(tag, hueOf, html("span", { class: "amount" }, amount));
  });
  patch(part("legend"), legend);
}

/**
 * @param {boolean} whole
 * @param {string} judgedBy
 */
function noteOn(whole, judgedBy) {
  const notes = [
    !whole && "Only the start of this long text is shown. The answer is for all of it.",
    judgedBy !== "words" &&
      "The Letters method gives the whole text one language. Choose Words to find a mixture.",
  ];
  return notes.filter(Boolean).join(" ");
}
