// Applying a correction, and offering it for the word's other occurrences.

import { announce, button, fill, html, part } from "../dom.js";
import { call } from "../engine.js";
import { NO_LANGUAGE, nameOf } from "../languages.js";
import { count } from "../wording.js";
import { forgetCorrections, recordCorrections } from "./corrections.js";
import { redrawRows, rowsOnScreen, watchWords } from "./rows.js";
import { resultsChanged } from "./work.js";

/** @typedef {import("./corrections.js").Correction} Correction */

const offer = part("file-offer");
// One at a time, so that "Undo" takes back what it was offered for.
let queue = Promise.resolve();
/** @type {(error: unknown) => void} */
let onError;

/** @param {() => Promise<void>} task */
function enqueue(task) {
  withdrawOffer();
  queue = queue.then(withdrawOffer).then(task).catch(onError);
}

/** @param {typeof onError} showFailure */
export function startCorrecting(showFailure) {
  onError = showFailure;
  watchWords({
    onCorrect(correction, word) {
      recordCorrections([correction]);
      enqueue(() => correct(correction, word));
    },
    onCheck(checks) {
      recordCorrections(checks);
      enqueue(() => apply("files.correct", { corrections: checks }, "Row checked."));
    },
    onAccept: () => offer.querySelector("button")?.click(),
  });
}

export function withdrawOffer() {
  if (offer.contains(document.activeElement)) {
    part("file-rows")
      .querySelector(/** @type {"a"} */ ('[tabindex="0"]'))
      ?.focus();
  }
  fill(offer);
  offer.hidden = true;
}

/**
 * @param {string} op
 * @param {Record<string, unknown>} params
 * @param {string} outcome
 */
async function apply(op, params, outcome) {
  const { summary } = await call(op, params);
  redrawRows(await call("files.redraw", { rows: rowsOnScreen() }));
  resultsChanged(summary);
  announce(outcome);
}

/**
 * @param {Correction} correction
 * @param {string} word
 */
async function correct(correction, word) {
  const { row, start, language } = correction;
  const outcome = language === NO_LANGUAGE ? "Label removed." : `Labelled ${nameOf(language)}.`;
  await apply("files.correct", { corrections: [correction] }, outcome);
  /** @type {{corrections: Correction[]}} */
  const { corrections } = await call("files.alike", { row, start });
  if (!corrections.length) return;
  const places = count(corrections.length, "other place");
  const action = `Label ${corrections.length > 1 ? "them" : "it"} “${nameOf(language)}” too`;
  makeOffer(word, `has another label in ${places}.`, action, async () => {
    recordCorrections(corrections);
    await apply("files.correct", { corrections }, "");
    makeOffer(word, `is corrected in ${places}.`, "Undo", async () => {
      forgetCorrections(corrections);
      await apply("files.undo", {}, "Undone.");
    });
  });
}

/**
 * @param {string} word
 * @param {string} finding
 * @param {string} action
 * @param {() => Promise<void>} task
 */
function makeOffer(word, finding, action, task) {
  const key = html("kbd", { "aria-hidden": "true" }, "A");
  fill(
    offer,
    html("p", {}, "“", html("bdi", {}, word), `” ${finding}`),
    button({ class: "small", "aria-keyshortcuts": "A" }, () => enqueue(task), action, key),
  );
  offer.hidden = false;
  announce(`“${word}” ${finding} Press A: ${action}.`);
}
