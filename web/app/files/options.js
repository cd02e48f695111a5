// How a file is read: the menus that overrule what the readers worked out.

import { byId, setOptions } from "../dom.js";

/**
 * @typedef {object} Layout
 * @property {string} kind
 * @property {boolean} annotated Whether the file brings its own words and labels.
 * @property {boolean} whole Whether each row is a whole document.
 * @property {boolean} senders
 * @property {string[]} columns
 * @property {number | null} column
 * @property {string[]} sheets
 * @property {string | null} sheet
 * @property {string[]} tiers
 * @property {string | null} encoding
 */
/** @typedef {{column?: string, sheet?: string, header?: boolean, unit?: string, tier?: string, encoding?: string}} ReadOptions */

/** @type {Record<string, string[]>} What one row can be, in each kind of running text. */
const UNITS = {
  text: ["line", "paragraph", "whole"],
  docx: ["paragraph", "whole"],
  html: ["paragraph", "whole"],
  pdf: ["line", "paragraph", "page", "whole"],
  subtitles: ["line", "whole"],
  documents: ["line", "paragraph", "whole"],
};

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
  const tiers = layout?.tiers ?? [];
  const applies = {
    sheet: sheets.length > 1,
    column: isTable(kind),
    header: kind === "csv" || kind === "xlsx",
    unit: kind in UNITS,
    tier: tiers.length > 1,
    senders: layout?.senders,
    // After a refusal, the menu appears only if Python's hint asks for it.
    encoding: Boolean(layout?.encoding || options.encoding),
  };
  for (const [name, shown] of Object.entries(applies)) {
    menu(name).closest("label")?.toggleAttribute("hidden", !shown);
  }
  const guess = options.encoding ? null : layout?.encoding;
  const automatic = guess ? `${guess.toUpperCase()} (detected)` : "Detect it";
  setOptions(menu("encoding"), [["", automatic], ...ENCODINGS], options.encoding ?? "");
  setOptions(menu("sheet"), asChoices(sheets), layout?.sheet ?? "");
  setOptions(menu("tier"), [["", "Every speaker's"], ...asChoices(tiers)], options.tier ?? "");
  if (layout) offerColumns(menu("column"), layout);
  menu("header").value = options.header === undefined ? "" : options.header ? "names" : "data";
  /** @type {[string, string][]} */
  const units = (UNITS[kind] ?? UNITS.text).map((unit) => [unit, unitName(unit, kind)]);
  setOptions(menu("unit"), units, options.unit ?? (layout?.whole ? "whole" : ""));
}

/** @type {(names: string[]) => [string, string][]} */
const asChoices = (names) => names.map((name) => [name, name]);

/** @type {(unit: string, kind: string) => string} */
function unitName(unit, kind) {
  if (unit === "whole") return "a whole document";
  return kind === "subtitles" ? "a subtitle" : `a ${unit}`;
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
    tier: (value) => ({ tier: value || undefined }),
    encoding: (value) => ({ encoding: value || undefined, column }),
  };
  for (const [name, change] of Object.entries(changes)) {
    menu(name).addEventListener("change", () => onChange(change(menu(name).value)));
  }
}
