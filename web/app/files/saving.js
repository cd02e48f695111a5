// Downloads: of all the rows, or of those that pass the filters.

import { byId, download, part, say, setOptions } from "../dom.js";
import { call } from "../engine.js";
import { count, digits, sentence } from "../wording.js";
import { allCorrections, markSaved } from "./corrections.js";
import { downloadStem, work } from "./work.js";

/** @type {[string, string][]} These hold each word's label, and whether it was checked. */
const REOPENING = [
  ["conll", "CoNLL (reopens)"],
  ["conllu", "CoNLL-U (reopens)"],
  ["eaf", "ELAN (reopens)"],
  ["words.xlsx", "Excel, a row a word (reopens)"],
  ["words.csv", "CSV, a row a word (reopens)"],
];
/** @type {[string, string][]} */
const BY_ROW = [
  ["csv", "CSV"],
  ["xlsx", "Excel"],
  ["tsv", "TSV"],
  ["jsonl", "JSON Lines"],
];

const format = byId("file-format", HTMLSelectElement);
const [all, filtered] = [part("file-download"), part("file-download-filtered")];

/** @param {() => {language: string, search: string}} filters */
export function startSaving(filters) {
  all.addEventListener("click", () => save(all, null));
  filtered.addEventListener("click", () => save(filtered, filters()));
}

/** The file's own format comes up first, where it can hold the results. */
export function offerFormats() {
  const { kind = "", annotated = false } = work.layout ?? {};
  const sheet = work.upload?.name.endsWith(".xlsx") ? "words.xlsx" : "words.csv";
  const own = work.tagged && !annotated ? "conll" : kind === "words" ? sheet : kind;
  setOptions(format, work.tagged ? [...REOPENING, ...BY_ROW] : BY_ROW, own);
  say(part("file-save-message"), "");
}

/**
 * @param {number} matches How many rows pass the filters.
 * @param {number} total
 */
export function offerDownloads(matches, total) {
  const isFiltered = matches < total;
  all.textContent = isFiltered ? `Download all ${digits(total)}` : "Download";
  filtered.textContent = `Download only the ${digits(matches)} filtered`;
  filtered.hidden = !isFiltered || !matches;
  part("file-scope").textContent = isFiltered ? "" : `${count(total, "row")}, in the file's order.`;
}

/**
 * @param {HTMLElement} button
 * @param {{language: string, search: string} | null} filters
 */
async function save(button, filters) {
  if (button.ariaDisabled === "true") return;
  const perWord = format.value.startsWith("words.");
  const suffix = format.value.replace("words.", "");
  // A sheet of words holds the corrections, so a sheet of rows must not be saved over it.
  const name = `${downloadStem()}${perWord ? "-words" : ""}-${filters ? "filtered" : "labelled"}.${suffix}`;
  const reopens = !filters && REOPENING.some(([value]) => value === format.value);
  const included = reopens ? allCorrections() : [];
  const label = button.textContent;
  say(part("file-save-message"), "");
  button.ariaDisabled = "true";
  button.textContent = "Preparing…";
  try {
    const { bytes } = await call("files.export", { format: suffix, per_word: perWord, ...filters });
    download(name, bytes);
    markSaved(included);
  } catch (error) {
    say(part("file-save-message"), sentence(error));
  } finally {
    button.ariaDisabled = "false";
    button.textContent = label;
  }
}
