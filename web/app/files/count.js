// The Count panel: a conversation's figures, for all of it and for each speaker or group.

import { byId, download, fill, html, part, setOptions } from "../dom.js";
import { call, newestOnly } from "../engine.js";
import { nameOf } from "../languages.js";
import { legendItem } from "../widgets/words.js";
import { count, digits, percent } from "../wording.js";
import { histogram, inWords, stack, strip } from "./charts.js";
import { downloadStem, onResultsChange, work } from "./work.js";

/**
 * @typedef {object} Counts
 * @property {string} name
 * @property {number} messages
 * @property {number} words
 * @property {Record<string, {words: number, share: number, spans: number, mean_span: number, span_lengths: [number, number][]}>} languages
 * @property {number} switches_within
 * @property {number} switches_between
 * @property {number} cmi
 * @property {number} m_index
 * @property {number} i_index
 * @property {Record<string, number>[]} [strip]
 */
/** @typedef {{group: string | null, choices: string[], total: Counts, groups: Counts[], times: string[]}} Figures */

const CHARTED_LANGUAGES = 4;

/** @type {[heading: string, meaning: string, figure: (counts: Counts) => string][]} */
const MEASURES = [
  ["Messages", "", (counts) => digits(counts.messages)],
  ["Words", "", (counts) => digits(Math.round(counts.words))],
  ["Within", "switches inside a message", (counts) => digits(counts.switches_within)],
  ["Between", "switches from the message before", (counts) => digits(counts.switches_between)],
  [
    "CMI",
    "code-mixing index: the percentage of a message's words outside its main language, on average",
    (counts) => counts.cmi.toFixed(1),
  ],
  [
    "M-index",
    "0 for one language, 1 for equal shares of all",
    (counts) => counts.m_index.toFixed(2),
  ],
  ["I-index", "the chance of a switch after any word", (counts) => counts.i_index.toFixed(2)],
];

const chosen = byId("file-to-count", HTMLInputElement);
const groupMenu = byId("file-group", HTMLSelectElement);

/** @type {string | null} Null leaves the choice to Python. */
let group = null;

/** @param {(error: unknown) => void} onError */
export function startCount(onError) {
  const refresh = newestOnly(async () => {
    const shown = work.tagged && chosen.checked;
    part("file-panels").hidden = !work.tagged;
    part("file-count-card").hidden = !shown;
    part("file-table-card").hidden = shown;
    if (shown) await call("files.count", { group }).then(draw, onError);
  });
  part("file-panels").addEventListener("change", refresh);
  groupMenu.addEventListener("change", () => {
    group = groupMenu.value;
    refresh();
  });
  part("file-counts-download").addEventListener("click", () => {
    call("files.counts", { group }).then(
      ({ bytes }) => download(`${downloadStem()}-counts.csv`, bytes),
      onError,
    );
  });
  onResultsChange(refresh);
}

export function resetCount() {
  group = null;
  byId("file-to-rows", HTMLInputElement).checked = true;
  fill(part("file-figures"));
}

/** @param {Figures} figures */
function draw({ group, choices, total, groups, times }) {
  /** @type {[string, string][]} */
  const columns = choices.map((name) => [name, name]);
  setOptions(groupMenu, [["", "Nothing"], ...columns], group ?? "");
  const everyone = [{ ...total, name: "All" }, ...groups];
  const tags = Object.keys(total.languages);
  const legend = sharesOf(total).map(([tag, share]) => legendItem(tag, work.hueOf, percent(share)));
  fill(
    part("file-figures"),
    html("ul", { class: "legend" }, ...legend),
    html("h3", {}, "From start to end"),
    strips(everyone, times, tags),
    html("h3", {}, "Shares and measures"),
    table(everyone),
    html("h3", {}, "Words in a row before a switch"),
    html("div", { class: "histograms" }, ...spans(total)),
  );
}

/** @type {(counts: Counts) => [string, number][]} */
const sharesOf = ({ languages }) =>
  Object.entries(languages).map(([tag, { share }]) => [tag, share]);

/** @param {Counts} counts */
const nameOfGroup = ({ name }) => html("bdi", {}, name || "(blank)");

/**
 * @param {Counts[]} everyone
 * @param {string[]} times
 * @param {string[]} tags
 */
function strips(everyone, times, tags) {
  const lanes = everyone.flatMap((counts) => {
    const label = `${counts.name}, from start to end: ${inWords(sharesOf(counts))}`;
    return counts.strip ? [nameOfGroup(counts), strip(counts.strip, times, tags, label)] : [];
  });
  const ends = [times[0], times.at(-1)].map((time) => html("bdi", {}, time));
  return html("div", { class: "strips" }, ...lanes, html("p", { class: "hint" }, ...ends));
}

/** @param {Counts[]} everyone */
function table(everyone) {
  const order = Object.keys(everyone[0].languages);
  const rows = everyone.map((counts) => {
    const shares = sharesOf(counts);
    const stacked = [...shares].sort((a, b) => order.indexOf(a[0]) - order.indexOf(b[0]));
    const listed = html("p", { class: "hint" }, inWords(shares.slice(0, CHARTED_LANGUAGES)));
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, nameOfGroup(counts), stack(stacked), listed),
      ...MEASURES.map(([heading, , figure]) =>
        html("td", { class: "amount", "data-heading": heading }, figure(counts)),
      ),
    );
  });
  const headings = ["Who", ...MEASURES.map(([heading]) => heading)];
  const head = html("tr", {}, ...headings.map((name) => html("th", { scope: "col" }, name)));
  const meanings = MEASURES.filter(([, meaning]) => meaning).map(([heading, meaning]) =>
    html("li", {}, html("b", {}, heading), ` ${meaning}`),
  );
  return html(
    "div",
    { class: "measures" },
    html(
      "div",
      { role: "region", "aria-label": "Measures", tabindex: 0 },
      html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows)),
    ),
    html("ul", { class: "hint" }, ...meanings),
  );
}

/** @param {Counts} counts */
const spans = ({ languages }) =>
  Object.entries(languages)
    .filter(([, language]) => language.spans)
    .slice(0, CHARTED_LANGUAGES)
    .map(([tag, { spans, mean_span, span_lengths }]) =>
      html(
        "div",
        {},
        html("bdi", {}, nameOf(tag)),
        html("p", { class: "hint" }, `${count(spans, "span")}, ${mean_span.toFixed(1)} on average`),
        histogram(tag, span_lengths),
      ),
    );
