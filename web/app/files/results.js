// A labelled file: the chart, the table with its filters, and the download.

import { announce, byId, download, fill, part, say, setOptions } from "../dom.js";
import { call, newestOnly } from "../engine.js";
import { createPalette, NO_LANGUAGE, nameOf } from "../languages.js";
import { bar } from "../widgets/bars.js";
import { count, digits, listOf, percent, sentence } from "../wording.js";
import { allCorrections, markSaved, recordCorrection } from "./corrections.js";
import { offerLabels, startLabels } from "./labels.js";
import { redrawRow, showRows, watchWords } from "./rows.js";

/** @typedef {{rows: number, broken: number, empty: number, shares: [tag: string, count: number, share: number][]}} Summary */
/** @typedef {{name: string, kind: string, tagged: boolean, languages: string[] | null}} Labelling */

const CHARTED = 10;
/** @type {[string, string][]} */
const FORMATS = [
  ["conll", "CoNLL"],
  ["csv", "CSV"],
  ["xlsx", "Excel"],
  ["tsv", "TSV"],
  ["jsonl", "JSON Lines"],
];

const filter = byId("file-filter", HTMLSelectElement);
const search = byId("file-search", HTMLInputElement);
const order = byId("file-order", HTMLSelectElement);
const format = byId("file-format", HTMLSelectElement);

/** @type {Labelling} */
let labelling;
let hueOf = createPalette();
let offset = 0;

const pageSize = () => (labelling.tagged ? 20 : 50);

/** @param {(error: unknown) => void} onError */
export function startResults(onError) {
  const refresh = newestOnly(() => loadRows().catch(onError));
  for (const control of [filter, search, order]) {
    control.addEventListener("input", () => {
      offset = 0;
      refresh();
    });
  }
  for (const [id, step] of Object.entries({ "file-previous": -1, "file-next": 1 })) {
    part(id).addEventListener("click", async () => {
      if (part(id).ariaDisabled === "true") return;
      offset = Math.max(0, offset + step * pageSize());
      await refresh();
      part("file-table-title").scrollIntoView({ block: "nearest" });
    });
  }
  part("file-download").addEventListener("click", save);
  watchWords((correction) => correct(correction).catch(onError));
  startLabels();
}

/**
 * Fill in the results of the file that Python has just finished.
 * @param {Labelling} finished
 */
export async function loadResults(finished) {
  labelling = finished;
  const corrections = labelling.tagged ? allCorrections() : [];
  /** @type {{summary: Summary}} */
  const { summary } = await call("files.correct", { corrections });
  hueOf = createPalette();
  showSummary(summary);
  offerLabels([...summary.shares.map(([tag]) => tag), ...(labelling.languages ?? [])], hueOf);
  part("file-correcting").hidden = !labelling.tagged;
  setOptions(
    format,
    FORMATS.slice(labelling.tagged ? 0 : 1),
    labelling.tagged ? "" : labelling.kind,
  );
  say(part("file-save-message"), "");
  filter.value = search.value = "";
  offset = 0;
  await loadRows();
}

/** @param {Summary} summary */
function showSummary({ rows, broken, empty, shares }) {
  const rest = shares.slice(CHARTED).reduce((sum, each) => sum + each[2], 0);
  const longest = Math.max(shares[0]?.[2], rest);
  const bars = shares
    .slice(0, CHARTED)
    .map(([tag, , share]) => bar(nameOf(tag), share / longest, percent(share), hueOf(tag)));
  if (rest) {
    bars.push(bar(`${shares.length - CHARTED} more`, rest / longest, percent(rest), "hue-none"));
  }
  fill(part("file-chart"), ...bars);

  const words = shares.reduce((sum, each) => sum + each[1], 0);
  const unlabelled = [];
  if (empty) unlabelled.push(`${digits(empty)} ${empty === 1 ? "is" : "are"} empty`);
  if (broken) unlabelled.push(`${digits(broken)} could not be read`);
  part("file-total").textContent =
    (labelling.tagged ? `${count(words, "word")} in ` : "") +
    count(rows, "row") +
    (unlabelled.length ? `, of which ${listOf(unlabelled)}.` : ".");

  /** @type {[string, string][]} */
  const choices = shares.map(([tag, number]) => [tag, `${nameOf(tag)} (${digits(number)})`]);
  if (broken) choices.push(["broken", `Could not be read (${digits(broken)})`]);
  setOptions(filter, [["", "All languages"], ...choices], filter.value);
}

async function loadRows() {
  const query = { language: filter.value, search: search.value, order: order.value };
  const { rows, matches } = await call("files.rows", { ...query, offset, limit: pageSize() });
  showRows(rows, hueOf);
  const end = offset + rows.length;
  part("file-range").textContent = rows.length
    ? `${digits(offset + 1)} to ${digits(end)} of ${digits(matches)}`
    : "No rows to show.";
  part("file-previous").ariaDisabled = String(offset === 0);
  part("file-next").ariaDisabled = String(end >= matches);
}

/** @param {import("./corrections.js").Correction} correction */
async function correct(correction) {
  recordCorrection(correction);
  const { summary, row } = await call("files.correct", { corrections: [correction] });
  showSummary(summary);
  redrawRow(row, hueOf);
  const { language } = correction;
  announce(language === NO_LANGUAGE ? "Label removed." : `Labelled ${nameOf(language)}.`);
}

async function save() {
  const button = part("file-download");
  if (button.ariaDisabled === "true") return;
  const [suffix, stem] = [format.value, labelling.name.replace(/(-labelled)?\.[^.]+$/, "")];
  const included = suffix === "conll" ? allCorrections() : [];
  say(part("file-save-message"), "");
  button.ariaDisabled = "true";
  button.textContent = "Preparing…";
  try {
    const { bytes } = await call("files.export", { format: suffix });
    download(`${stem}-labelled.${suffix}`, bytes);
    markSaved(included);
  } catch (error) {
    say(part("file-save-message"), sentence(error));
  } finally {
    button.ariaDisabled = "false";
    button.textContent = "Download";
  }
}
