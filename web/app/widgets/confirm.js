import { byId, part } from "../dom.js";

/**
 * Ask before something that cannot be undone. Escape, like the focused button, means no.
 * @param {string} message
 * @param {string} action The label of the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function confirmAction(message, action) {
  const dialog = byId("confirm", HTMLDialogElement);
  part("confirm-text").textContent = message;
  part("confirm-yes").textContent = action;
  part("confirm-yes").onclick = () => dialog.close("yes");
  part("confirm-no").onclick = () => dialog.close();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}
