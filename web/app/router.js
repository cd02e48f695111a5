// Each view, and each lesson, has its own link: #files, #learn/map.

import { part } from "./dom.js";

const VIEWS = ["identify", "files", "learn", "languages", "teach"];
const HOME_TITLE = document.title;

/** The view and the part of it that the address names. */
export function currentRoute() {
  const [view, section = ""] = location.hash.slice(1).split("/");
  return { view: VIEWS.includes(view) ? view : VIEWS[0], section };
}

/**
 * Mark the one link in a navigation bar that leads to `hash`.
 * @param {HTMLElement} bar
 * @param {string} hash
 */
export function markCurrent(bar, hash) {
  for (const link of bar.querySelectorAll("a")) {
    if (link.hash === hash) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

export function startRouter() {
  let shown = show();
  addEventListener("hashchange", () => {
    const previous = shown;
    shown = show();
    // Moving the focus is what tells a screen reader that the view changed.
    if (shown !== previous) shown.querySelector("h1")?.focus();
  });
  part("skip").addEventListener("click", (event) => {
    event.preventDefault();
    part("main").focus();
  });
}

function show() {
  const { view } = currentRoute();
  for (const name of VIEWS) part(`view-${name}`).hidden = name !== view;
  markCurrent(part("views"), `#${view}`);
  const shown = part(`view-${view}`);
  const heading = shown.querySelector("h1")?.textContent;
  document.title = view === VIEWS[0] ? HOME_TITLE : `pylid: ${heading?.toLowerCase()}`;
  return shown;
}
