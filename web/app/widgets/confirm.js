import { button, byId, fill, part } from "../dom.js";

/**
 * Put a choice to the user. Escape, like the focused button, cancels.
 * @template {string} K
 * @param {string} message
 * @param {Partial<Record<K, string>>} actions The label of each. The last is the suggested one.
 * @returns {Promise<K | "">} Empty if cancelled.
 */
export function ask(message, actions) {
  const dialog = byId("confirm", HTMLDialogElement);
  const choices = Object.entries({ "": "Cancel", ...actions }).filter(([, label]) => label);
  const buttons = choices.map(([key, label], at) =>
    button({ class: at === choices.length - 1 && "primary" }, () => dialog.close(key), label),
  );
  part("confirm-text").textContent = message;
  fill(part("confirm-actions"), ...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(/** @type {K | ""} */ (dialog.returnValue));
  });
}

/**
 * Ask before something that cannot be undone.
 * @param {string} message
 * @param {string} action The label of the button that goes ahead.
 */
export const confirmAction = async (message, action) =>
  (await ask(message, { yes: action })) === "yes";
