// Light or dark: the system's choice until the user makes another.

import { part } from "./dom.js";
import { readTheme, writeTheme } from "./storage.js";

export function startTheme() {
  const toggle = part("theme");
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const system = () => (systemIsDark.matches ? "dark" : "light");
  let chosen = readTheme();

  function apply() {
    const theme = chosen ?? system();
    document.documentElement.dataset.theme = theme;
    toggle.setAttribute("aria-pressed", String(theme === "dark"));
  }

  toggle.addEventListener("click", () => {
    const other = (chosen ?? system()) === "dark" ? "light" : "dark";
    chosen = other === system() ? null : other;
    writeTheme(chosen);
    apply();
  });
  systemIsDark.addEventListener("change", apply);
  apply();
}
