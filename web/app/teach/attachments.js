// Files to learn from, read by the same readers as in the Files view.

import { button, fill, html, part } from "../dom.js";
import { call, wholeModel } from "../engine.js";
import { isTable, offerColumns } from "../files/options.js";
import { readBytes } from "../widgets/drop.js";
import { count } from "../wording.js";

/** @typedef {{name: string, data: Uint8Array, texts: string[], labelled: [string, string[]][], kind: string, columns: string[], column: number | null}} Attachment */

/** @type {Set<Attachment>} */
const attachments = new Set();

/**
 * @param {File} file
 * @param {(error: unknown) => void} onLaterError For a change of column that fails.
 */
export async function attach(file, onLaterError) {
  const request = { name: file.name, data: await readBytes(file) };
  await wholeModel();
  /** @type {Attachment} */
  const attachment = { ...request, ...(await call("teach.read", request)) };
  attachments.add(attachment);

  const size = html("span", { class: "hint" }, ` ${count(attachment.texts.length, "row")}`);
  const columns = html("select", { "aria-label": `Text column of ${file.name}` });
  offerColumns(columns, attachment);
  columns.addEventListener("change", async () => {
    try {
      const column = columns.value || null;
      Object.assign(attachment, await call("teach.read", { ...request, column }));
      size.textContent = ` ${count(attachment.texts.length, "row")}`;
    } catch (error) {
      onLaterError(error);
    }
  });
  const remove = () => {
    attachments.delete(attachment);
    item.remove();
    part("teach-input").focus();
  };
  const item = html(
    "li",
    {},
    html("div", {}, html("bdi", {}, file.name), size),
    isTable(attachment.kind) && columns,
    button({ class: "small", "aria-label": `Remove ${file.name}` }, remove, "Remove"),
  );
  part("teach-files").append(item);
}

export const hasAttachments = () => attachments.size > 0;

export function detachAll() {
  attachments.clear();
  fill(part("teach-files"));
}

/** @param {string} tag Of a file that gives some of its words this label, only those count. */
export function attachedTexts(tag) {
  for (const { name, column } of attachments) {
    if (column === null) throw new Error(`Choose the column of ${name} that holds the text.`);
  }
  return [...attachments].flatMap(({ texts, labelled }) => new Map(labelled).get(tag) ?? texts);
}
