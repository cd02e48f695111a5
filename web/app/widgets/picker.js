// A search box over the languages, after the ARIA combobox pattern.

import { announce, button, fill, html } from "../dom.js";
import {
  allLanguages,
  autonymOf,
  isKnown,
  nameOf,
  onLanguagesChange,
  writtenIn,
} from "../languages.js";

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/**
 * Tags whose name, autonym or tag holds the query; exact and leading matches come first.
 * @param {string} query
 */
function search(query) {
  const wanted = plain(query);
  /** @param {import("../languages.js").Language} language */
  function rank({ tag, name, autonym }) {
    const names = [plain(name), plain(autonym)];
    if (plain(tag) === wanted || names.includes(wanted)) return 0;
    if (names.some((each) => each.startsWith(wanted))) return 1;
    return [...names, plain(tag)].some((each) => each.includes(wanted)) ? 2 : Infinity;
  }
  return allLanguages()
    .map((language) => ({ ...language, rank: wanted ? rank(language) : 0 }))
    .filter((language) => language.rank < Infinity)
    .sort((a, b) => a.rank - b.rank || a.name.localeCompare(b.name, "en"))
    .map((language) => language.tag);
}

/**
 * Fill `host` with a labelled search box that reports each language picked.
 * @param {HTMLElement} host
 * @param {string} label
 * @param {(tag: string) => void} onPick
 * @param {() => string[]} taken Tags to leave out.
 */
export function createSearch(host, label, onPick, taken) {
  const list = html("ul", { id: `${host.id}-list`, role: "listbox", "aria-label": label });
  const nothing = html("p", { class: "no-match" }, "No such language here yet. You can teach it.");
  const input = html("input", {
    id: `${host.id}-search`,
    type: "text",
    role: "combobox",
    "aria-autocomplete": "list",
    "aria-controls": list.id,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const box = html("div", { class: "picker" }, input, list, nothing);
  fill(host, html("label", { for: input.id }, label), box);

  /** @type {string[]} */
  let matches = [];
  let active = 0;

  function open() {
    matches = search(input.value).filter((tag) => !taken().includes(tag));
    fill(list, ...matches.map((tag, index) => option(tag, `${list.id}-${index}`)));
    list.hidden = !matches.length;
    nothing.hidden = !list.hidden || !input.value || !allLanguages().length;
    if (!nothing.hidden) announce("No language matches.");
    input.setAttribute("aria-expanded", String(!list.hidden));
    activate(0);
  }

  function close() {
    matches = [];
    fill(list);
    list.hidden = nothing.hidden = true;
    input.setAttribute("aria-expanded", "false");
    input.removeAttribute("aria-activedescendant");
  }

  /** @param {number} index */
  function activate(index) {
    list.children[active]?.setAttribute("aria-selected", "false");
    active = (index + matches.length) % matches.length;
    const item = list.children[active];
    item?.setAttribute("aria-selected", "true");
    item?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", item?.id ?? "");
  }

  /** @param {string} tag */
  function pick(tag) {
    input.value = "";
    close();
    announce(`${nameOf(tag)} added.`);
    onPick(tag);
  }

  /**
   * @param {string} tag
   * @param {string} id
   */
  function option(tag, id) {
    const item = html(
      "li",
      { id, role: "option", "aria-selected": "false" },
      html("bdi", {}, nameOf(tag)),
      " ",
      html("span", writtenIn(tag), autonymOf(tag)),
      " ",
      html("code", {}, tag),
    );
    item.addEventListener("click", () => pick(tag));
    return item;
  }

  input.addEventListener("input", open);
  input.addEventListener("click", open);
  input.addEventListener("blur", close);
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && list.hidden) open();
    else if (step) activate(active + step);
    else if (event.key === "Enter" && matches.length) pick(matches[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
  // Keeps the focus in the box, so that the list is still there when the click lands.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  onLanguagesChange(() => {
    if (document.activeElement === input && input.value) open();
  });
  close();
  return input;
}

/**
 * A search box that keeps the languages picked as removable chips.
 * @param {HTMLElement} host
 * @param {{label: string, whenEmpty: () => string, onChange: () => void}} options
 * @returns {{chosen: () => string[] | null, choose: (tags: string[]) => void}}
 */
export function createPicker(host, { label, whenEmpty, onChange }) {
  /** @type {string[]} */
  let tags = [];
  const chips = html("span", { class: "chips" });
  const input = createSearch(
    host,
    label,
    (tag) => change([...tags, tag]),
    () => tags,
  );
  input.before(chips);

  /** @param {string[]} next */
  function choose(next) {
    tags = next;
    fill(chips, ...tags.map(chip));
    input.placeholder = tags.length ? "Add…" : whenEmpty();
  }

  /** @param {string[]} next */
  function change(next) {
    choose(next);
    onChange();
  }

  /** @param {string} tag */
  function chip(tag) {
    const remove = () => {
      change(tags.filter((other) => other !== tag));
      input.focus();
    };
    const attributes = { class: "chip", "aria-label": `Remove ${nameOf(tag)}` };
    return button(attributes, remove, html("bdi", {}, nameOf(tag)));
  }

  input.addEventListener("keydown", (event) => {
    if (event.key === "Backspace" && !event.repeat && !input.value && tags.length) {
      change(tags.slice(0, -1));
    }
  });
  onLanguagesChange(() => choose(tags.filter(isKnown)));
  choose([]);
  return { chosen: () => (tags.length ? tags : null), choose };
}

/** What an empty picker says where no choice means every language. */
export const anyLanguage = () => `All ${allLanguages().length || "languages"}. Search to narrow`;
