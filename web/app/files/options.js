// How a file is read: the menus that overrule what the readers worked out.

import { byId, setOptions } from "../dom.js";

/** @typedef {{kind: string, columns: string[], column: number | null, sheets: string[], sheet: string | null, encoding: string | null}} Layout */
/** @typedef {{column?: string, sheet?: string, header?: boolean, unit?: string, encoding?: string, pseudonyms?: boolean}} ReadOptions */

/** @type {[string, string][]} Python's names for them, and ours. */
const ENCODINGS = [
  ["utf-8", "UTF-8"],
  ["utf-16-le", "UTF-16"],
  ["utf-16-be", "UTF-16, big-endian"],
  ["cp1252", "Western (Windows-1252)"],
  ["mac-roman", "Western (Mac)"],
  ["cp850", "Western (DOS)"],
  ["cp1250", "Central European (Windows-1250)"],
  ["iso8859-2", "Central European (ISO 8859-2)"],
  ["cp1257", "Baltic (Windows-1257)"],
  ["cp1254", "Turkish (Windows-1254)"],
  ["cp1251", "Cyrillic (Windows-1251)"],
  ["koi8-r", "Cyrillic (KOI8-R)"],
  ["cp866", "Cyrillic (DOS)"],
  ["cp1253", "Greek (Windows-1253)"],
  ["cp1255", "Hebrew (Windows-1255)"],
  ["cp1256", "Arabic (Windows-1256)"],
  ["cp874", "Thai (Windows-874)"],
  ["cp1258", "Vietnamese (Windows-1258)"],
  ["gb18030", "Chinese, simplified (GB18030)"],
  ["cp950", "Chinese, traditional (Big5)"],
  ["cp932", "Japanese (Shift JIS)"],
  ["euc-jp", "Japanese (EUC-JP)"],
  ["cp949", "Korean (EUC-KR)"],
];

/** @type {Record<string, string>} What one text is in each kind of document, unless chosen. */
const USUAL_UNITS = {
  text: "line",
  subtitles: "line",
  docx: "paragraph",
  pdf: "whole",
  html: "whole",
  documents: "whole",
};

/** @param {string} name */
const menu = (name) => byId(`file-${name}`, HTMLSelectElement);

/** @param {string} kind */
export const isTable = (kind) => ["csv", "xlsx", "jsonl"].includes(kind);

/**
 * Fill a menu with a table's columns.
 * @param {HTMLSelectElement} select
 * @param {{columns: string[], column: number | null}} table
 */
export function offerColumns(select, { columns, column }) {
  // Readers take a name before a number, so a column goes by number only where it has to.
  const keys = columns.map((name, at) =>
    name && columns.indexOf(name) === at ? name : String(at + 1),
  );
  /** @type {[string, string][]} */
  const choices = keys.map((key, at) => [key, columns[at] || `Column ${at + 1}`]);
  if (column === null) choices.unshift(["", "Choose…"]);
  setOptions(select, choices, column === null ? "" : keys[column]);
}

/**
 * Show the menus that apply to a file.
 * @param {Layout | null} layout Null while nothing is known of the file.
 * @param {ReadOptions} options
 */
export function showOptions(layout, options) {
  const kind = layout?.kind ?? "";
  const sheets = layout?.sheets ?? [];
  const applies = {
    sheet: sheets.length > 1,
    column: isTable(kind),
    header: kind === "csv" || kind === "xlsx",
    unit: kind in USUAL_UNITS,
    senders: kind === "whatsapp",
    encoding: !["xlsx", "docx", "pdf"].includes(kind),
  };
  for (const [name, shown] of Object.entries(applies)) {
    menu(name).closest("label")?.toggleAttribute("hidden", !shown);
  }
  const guess = options.encoding ? null : layout?.encoding;
  const automatic = guess ? `${guess.toUpperCase()} (detected)` : "Detect it";
  setOptions(menu("encoding"), [["", automatic], ...ENCODINGS], options.encoding ?? "");
  setOptions(
    menu("sheet"),
    sheets.map((name) => [name, name]),
    layout?.sheet ?? "",
  );
  if (layout) offerColumns(menu("column"), layout);
  menu("header").value = options.header === undefined ? "" : options.header ? "names" : "data";
  menu("unit").value = options.unit ?? USUAL_UNITS[kind] ?? "line";
  menu("senders").value = options.pseudonyms ? "pseudonyms" : "";
}

/**
 * Report each change of a menu. Changes that may rename the columns drop the chosen one.
 * @param {(change: ReadOptions) => void} onChange
 */
export function watchOptions(onChange) {
  const column = undefined;
  /** @type {Record<string, (value: string) => ReadOptions>} */
  const changes = {
    sheet: (sheet) => ({ sheet, column, header: undefined }),
    column: (value) => ({ column: value || undefined }),
    header: (value) => ({ header: value ? value === "names" : undefined, column }),
    unit: (unit) => ({ unit }),
    senders: (value) => ({ pseudonyms: Boolean(value) }),
    encoding: (value) => ({ encoding: value || undefined, column }),
  };
  for (const [name, change] of Object.entries(changes)) {
    menu(name).addEventListener("change", () => onChange(change(menu(name).value)));
  }
}
