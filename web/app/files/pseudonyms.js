// Pseudonyms: what they replaced, what may remain, and the names that the user adds.

import { announce, button, byId, fill, html, part } from "../dom.js";
import { call } from "../engine.js";
import { count, digits } from "../wording.js";
import { resultsChanged, work } from "./work.js";

/** @typedef {{senders: [name: string, pseudonym: string][], replaced: [typed: string, handle: string, count: number][], remaining: [word: string, count: number][]}} Report */

const LISTED = 500;
const senders = byId("file-senders", HTMLSelectElement);
const typed = byId("file-names", HTMLInputElement);

/** @type {() => Promise<void>} */
let onChange;

/** @param {typeof onChange} refresh Applies the pseudonyms, and draws the rows again. */
export function startPseudonyms(refresh) {
  onChange = refresh;
  senders.addEventListener("change", () => change(senders.value ? [] : null));
  part("file-names-form").addEventListener("submit", (event) => {
    event.preventDefault();
    add(typed.value.split(/[,，、;]/).map((name) => name.trim()));
    typed.value = "";
  });
}

export function showSendersChoice() {
  senders.value = work.names ? "pseudonyms" : "";
  fill(part("file-added"), ...(work.names ?? []).map(added));
}

/** @param {string[] | null} names */
async function change(names) {
  const hadFocus = part("file-pseudonyms").contains(document.activeElement);
  work.names = names;
  showSendersChoice();
  // A file that is still being labelled gets them when it is finished.
  if (part("file-results").hidden) return;
  part("file-replacing").hidden = false;
  await onChange();
  part("file-replacing").hidden = true;
  if (hadFocus) (part("file-remaining").querySelector("button") ?? typed).focus();
  announce(names ? `${part("file-replaced-total").textContent}.` : "Real names are shown.");
}

/** @param {string[]} names */
const add = (names) => change([...new Set([...(work.names ?? []), ...names.filter(Boolean)])]);

/** Have Python follow the user's choice, and show its report. */
export async function applyPseudonyms() {
  /** @type {{summary: import("./work.js").Summary, report: Report | null}} */
  const { summary, report } = await call("files.pseudonyms", { names: work.names });
  part("file-pseudonyms").hidden = !report;
  showReport(report ?? { senders: [], replaced: [], remaining: [] });
  resultsChanged(summary);
}

/** @param {Report} report */
function showReport({ senders, replaced, remaining }) {
  const times = replaced.reduce((sum, each) => sum + each[2], 0);
  part("file-replaced-total").textContent =
    `Replaced: ${count(senders.length, "sender")}, and ${count(times, "item")} in messages`;
  fill(
    part("file-replaced"),
    ...senders.map(([name, pseudonym]) => replacement(name, pseudonym)),
    ...replaced.slice(0, LISTED).map(([text, handle, n]) => replacement(text, handle, n)),
    replaced.length > LISTED && html("li", {}, `and ${digits(replaced.length - LISTED)} more`),
  );
  part("file-remaining-total").textContent = remaining.length
    ? `Left as typed: ${count(remaining.length, "name-like word")}. Press one to replace it.`
    : "No word left looks like a name. Read the rows for nicknames, and add them here.";
  fill(part("file-remaining"), ...remaining.map(suspect));
}

/** @type {(text: string, handle: string, times?: number) => HTMLElement} */
const replacement = (text, handle, times = 1) =>
  html("li", {}, html("bdi", {}, text), ` → ${handle}`, times > 1 && ` (${digits(times)})`);

/** @param {[string, number]} entry */
const suspect = ([word, times]) =>
  button(
    { class: "small" },
    () => add([word]),
    html("span", { class: "unseen" }, "Replace "),
    html("bdi", {}, word),
    times > 1 && html("span", { class: "amount" }, digits(times)),
  );

/** @param {string} name */
const added = (name) =>
  button(
    { class: "chip", "aria-label": `Stop replacing ${name}` },
    () => change((work.names ?? []).filter((other) => other !== name)),
    html("bdi", {}, name),
  );
