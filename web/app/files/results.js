// A labelled file: the chart, and the table with its filters.

import { byId, fill, part, setOptions } from "../dom.js";
import { call, newestOnly } from "../engine.js";
import { nameOf } from "../languages.js";
import { bar } from "../widgets/bars.js";
import { count, digits, listOf, percent } from "../wording.js";
import { startCorrecting, withdrawOffer } from "./correcting.js";
import { allCorrections } from "./corrections.js";
import { resetCount, startCount } from "./count.js";
import { offerLabels, startLabels } from "./labels.js";
import { startLearning } from "./learning.js";
import { applyPseudonyms, startPseudonyms } from "./pseudonyms.js";
import { showRows } from "./rows.js";
import { offerDownloads, offerFormats, startSaving } from "./saving.js";
import { onResultsChange, work } from "./work.js";

const CHARTED = 10;

const filter = byId("file-filter", HTMLSelectElement);
const search = byId("file-search", HTMLInputElement);
const order = byId("file-order", HTMLSelectElement);

let offset = 0;
let total = 0;
let isNew = true;

const pageSize = () => (work.tagged ? 20 : 50);
const filters = () => ({ language: filter.value, search: search.value });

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
  onResultsChange(showSummary);
  startLabels();
  startCorrecting(onError);
  startLearning();
  startCount(onError);
  startPseudonyms(() => applyPseudonyms().then(loadRows).catch(onError));
  startSaving(filters);
}

/** The next results have other rows, so the filters start afresh. */
export function resetFilters() {
  filter.value = search.value = "";
  isNew = true;
  resetCount();
}

/**
 * Fill in the results of the file that Python has just finished.
 * @param {string[]} languages Those that the user chose.
 */
export async function loadResults(languages) {
  const corrections = work.tagged ? allCorrections() : [];
  /** @type {{summary: import("./work.js").Summary}} */
  const { summary } = await call("files.correct", { corrections });
  const found = summary.shares.map(([tag]) => tag);
  if (work.tagged) offerLabels(found, languages);
  part("file-correcting").hidden = !work.tagged;
  if (isNew) {
    order.value = work.layout?.whole ? "file" : "doubt";
    offerFormats();
  }
  isNew = false;
  offset = 0;
  // The user may choose pseudonyms meanwhile, and real names must never pass for them.
  for (let applied; applied !== work.names; ) {
    applied = work.names;
    await applyPseudonyms();
    await loadRows();
  }
}

/** @param {import("./work.js").Summary} summary */
function showSummary({ rows, broken, empty, shares, byLength }) {
  total = rows;
  const rest = shares.slice(CHARTED).reduce((sum, each) => sum + each[2], 0);
  const longest = Math.max(shares[0]?.[2], rest);
  // Documents are counted, or "Spanish 100%" would stand beside a row of "Spanish 64%".
  const countsDocuments = work.layout?.whole && !work.tagged;
  const labelled = shares.reduce((sum, each) => sum + each[1], 0);
  /** @param {number} share */
  const figure = (share) =>
    countsDocuments ? digits(Math.round(share * labelled)) : percent(share);
  const bars = shares
    .slice(0, CHARTED)
    .map(([tag, , share]) => bar(nameOf(tag), share / longest, figure(share), work.hueOf(tag)));
  if (rest) {
    bars.push(bar(`${shares.length - CHARTED} more`, rest / longest, figure(rest), "hue-none"));
  }
  fill(part("file-chart"), ...bars);

  const unlabelled = [];
  if (empty) unlabelled.push(`${digits(empty)} ${empty === 1 ? "is" : "are"} empty`);
  if (broken) unlabelled.push(`${digits(broken)} could not be read`);
  part("file-total").textContent =
    (work.tagged ? `${count(labelled, "word")} in ` : "") +
    count(rows, work.layout?.whole ? "document" : "row") +
    (unlabelled.length ? `, of which ${listOf(unlabelled)}.` : ".") +
    (countsDocuments ? " A document counts for its main language." : "") +
    (byLength && rows > 1 ? " Longer rows count for more." : "");

  /** @type {[string, string][]} */
  const choices = shares.map(([tag, number]) => [tag, `${nameOf(tag)} (${digits(number)})`]);
  if (work.tagged) choices.push(["(unchecked)", "Not yet checked"]);
  if (broken) choices.push(["(broken)", `Could not be read (${digits(broken)})`]);
  setOptions(filter, [["", "All languages"], ...choices], filter.value);
}

async function loadRows() {
  const query = { ...filters(), order: order.value, offset, limit: pageSize() };
  const { rows, matches } = await call("files.rows", query);
  withdrawOffer();
  showRows(rows);
  offerDownloads(matches, total);
  const end = offset + rows.length;
  part("file-range").textContent = rows.length
    ? `${digits(offset + 1)} to ${digits(end)} of ${digits(matches)}`
    : "No rows to show.";
  part("file-previous").ariaDisabled = String(offset === 0);
  part("file-next").ariaDisabled = String(end >= matches);
}
