// The Identify view: every keystroke asks Python, and the newest answer is drawn.

import { button, byId, fill, html, part, patch } from "../dom.js";
import { call, engineEvents, isCrash, newestOnly } from "../engine.js";
import { createPalette, onLanguagesChange } from "../languages.js";
import { borrowBox } from "../widgets/borrowing.js";
import { anyLanguage, createPicker } from "../widgets/picker.js";
import { legendItem, markedLines, markedWord } from "../widgets/words.js";
import { whileWorking } from "../widgets/working.js";
import { percent, sentence } from "../wording.js";
import { EXAMPLES } from "./examples.js";
import { showNoVerdict, showVerdict } from "./verdict.js";
import { showWhy } from "./why.js";

const box = byId("text", HTMLTextAreaElement);
const method = byId("method", HTMLSelectElement);
const wordsNote = part("words-note");
const WORDS_INVITATION = wordsNote.textContent;

/** Resolves once Python has dealt with whatever was typed while it loaded. */
export async function startIdentify() {
  const refresh = newestOnly((isStale) => answer(picker.chosen(), isStale));
  const picker = createPicker(part("identify-picker"), {
    label: "Languages to consider",
    whenEmpty: anyLanguage,
    onChange: refresh,
  });
  const putInBox = borrowBox(box, part("text-back"), (text) => EXAMPLES.flat().includes(text));
  for (const [name, text] of EXAMPLES)
    part("examples").append(button({}, () => putInBox(text), name));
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

/**
 * @param {string[] | null} languages
 * @param {() => boolean} isStale
 */
async function answer(languages, isStale) {
  const request = { text: box.value, languages, method: method.value };
  try {
    const { found, words, shares } = await whileWorking(
      part("view-identify"),
      call("inspect", request),
    );
    if (!request.text.trim()) {
      if (!isStale()) clear("Waiting for text", "Type a few words, or try an example.");
      return;
    }
    const hueOf = createPalette();
    showWords(words, shares, hueOf);
    /** @param {string} tag */
    const hueIfPresent = (tag) =>
      tag === found.language || tag in shares ? hueOf(tag) : "hue-none";
    showVerdict(found, { shares, hueOf: hueIfPresent, narrowed: languages !== null });
    if (!isStale()) showWhy(await call("explain", request), hueIfPresent);
  } catch (error) {
    clear("No answer", isCrash(error) ? "Restart to get one." : sentence(error));
  }
}

/**
 * @param {string} headline
 * @param {string} detail
 */
function clear(headline, detail) {
  showNoVerdict(headline, detail);
  showWhy(null);
  fill(part("words"));
  fill(part("legend"));
  wordsNote.textContent = WORDS_INVITATION;
}

/**
 * @param {import("../widgets/words.js").Words} words
 * @param {Record<string, number>} shares
 * @param {(tag: string) => string} hueOf
 */
function showWords({ text, tokens, whole }, shares, hueOf) {
  patch(
    part("words"),
    markedLines(text, tokens, (token) => markedWord(token, hueOf)),
  );
  const legend = Object.entries(shares).map(([tag, share]) =>
    legendItem(tag, hueOf, html("span", { class: "amount" }, percent(share))),
  );
  patch(part("legend"), legend);
  wordsNote.textContent = whole
    ? ""
    : "Only the start of this long text is shown. The verdict and the shares are for all of it.";
}
