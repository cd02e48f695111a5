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
import { isExactly, otherNameFor, search } from "../search.js";
import { digits } from "../wording.js";

/** @typedef {import("../../pylid.js").Language} Language */

const MOST_LISTED = 40;

/**
 * Fill `host` with a labelled search box that reports each language picked.
 * @param {HTMLElement} host
 * @param {string} label
 * @param {(tag: string) => void} onPick
 * @param {() => string[]} taken Tags to leave out.
 * @param {() => string[]} [likeliest] Tags to list first.
 */
export function createSearch(host, label, onPick, taken, likeliest) {
  const list = html("ul", { id: `${host.id}-list`, role: "listbox", "aria-label": label });
  const remark = html("p", { class: "hint" });
  const popup = html("div", { class: "popup" }, list, remark);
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
  const box = html("div", { class: "picker" }, input, popup);
  fill(host, html("label", { for: input.id }, label), box);

  /** @type {Language[]} */
  let matches = [];
  let active = 0;

  function open() {
    const chosen = taken();
    const found = search(input.value, likeliest?.());
    const free = found.filter(({ tag }) => !chosen.includes(tag));
    const repeated = input.value.trim() !== "" && found.length > 0 && found[0] !== free[0];
    matches = free.slice(0, MOST_LISTED);
    fill(list, ...matches.map((language, at) => option(language, `${list.id}-${at}`)));
    list.hidden = !matches.length;
    popup.hidden = false;
    remark.textContent = repeated ? `${nameOf(found[0].tag)} is already chosen.` : aboutRest(free);
    if (list.hidden || repeated) announce(remark.textContent);
    input.setAttribute("aria-expanded", String(!list.hidden));
    // Enter must not add some other language in place of the one that was asked for.
    activate(repeated && isExactly(input.value, found[0]) ? -1 : 0);
  }

  function close() {
    matches = [];
    fill(list);
    list.hidden = popup.hidden = true;
    input.setAttribute("aria-expanded", "false");
    input.removeAttribute("aria-activedescendant");
  }

  /** @param {number} index -1 for none. */
  function activate(index) {
    list.children[active]?.setAttribute("aria-selected", "false");
    active = index;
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
   * @param {Language} language
   * @param {string} id
   */
  function option(language, id) {
    const { tag } = language;
    const otherName = otherNameFor(input.value, language);
    const item = html(
      "li",
      { id, role: "option", "aria-selected": "false" },
      html("bdi", {}, nameOf(tag)),
      " ",
      otherName ? html("bdi", {}, otherName) : html("span", writtenIn(tag), autonymOf(tag)),
      " ",
      html("code", {}, tag),
    );
    item.addEventListener("click", () => pick(tag));
    return item;
  }

  input.addEventListener("input", open);
  input.addEventListener("click", open);
  // Text left in the box would look like a choice.
  input.addEventListener("blur", () => {
    if (document.activeElement !== input) input.value = "";
    close();
  });
  input.addEventListener("keydown", (event) => {
    const offered = matches[active];
    if (event.key === "Tab" && offered && isExactly(input.value, offered)) pick(offered.tag);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && list.hidden) open();
    else if (step) activate((Math.max(active + step, -1) + matches.length) % matches.length);
    else if (event.key === "Enter" && offered) pick(offered.tag);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
  // Keeps the focus in the box, so that the list is still there when the click lands.
  popup.addEventListener("mousedown", (event) => event.preventDefault());
  onLanguagesChange(() => {
    if (document.activeElement === input && input.value) open();
  });
  close();
  return input;
}

/**
 * What to say beneath the list.
 * @param {Language[]} matches
 */
function aboutRest({ length }) {
  if (!allLanguages().length) return "The languages are still loading.";
  if (!length) return "No such language here yet. You can teach it.";
  return length > MOST_LISTED ? `Type to search the other ${digits(length - MOST_LISTED)}.` : "";
}

/**
 * A search box that keeps the languages picked as removable chips.
 * @param {HTMLElement} host
 * @param {{label: string, whenEmpty: () => string, onChange: () => void, likeliest?: () => string[]}} options
 * @returns {{chosen: () => string[] | null, choose: (tags: string[]) => void}}
 */
export function createPicker(host, { label, whenEmpty, onChange, likeliest }) {
  /** @type {string[]} */
  let tags = [];
  const chips = html("span", { class: "chips" });
  const input = createSearch(
    host,
    label,
    (tag) => change([...tags, tag]),
    () => tags,
    likeliest,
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
export const anyLanguage = () =>
  `All ${allLanguages().length ? digits(allLanguages().length) : "languages"}. Search to narrow`;
