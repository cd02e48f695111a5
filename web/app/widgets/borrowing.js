// Showing an example in a text box, without losing what the user typed there.

/**
 * @param {HTMLTextAreaElement} box
 * @param {HTMLElement} backButton Shown while the user's own text is set aside.
 * @param {(text: string) => boolean} isBorrowed Whether a text can be had again, as an example can.
 * @returns {(text: string) => void} Puts a text in the box, and fires its "input" event.
 */
export function borrowBox(box, backButton, isBorrowed) {
  let own = "";

  box.addEventListener("input", () => {
    backButton.hidden = !own || box.value === own;
  });
  backButton.addEventListener("click", () => {
    replaceText(box, own, true);
    own = "";
    box.focus();
  });
  return (text) => {
    if (box.value.trim() && !isBorrowed(box.value)) own = box.value;
    replaceText(box, text, own !== "");
  };
}

/**
 * Only execCommand leaves the browser's Undo working. It needs the focus, which on a touch screen
 * would raise the keyboard over the answer.
 * @param {HTMLTextAreaElement} box
 * @param {string} text
 * @param {boolean} undoable
 */
function replaceText(box, text, undoable) {
  if (undoable && matchMedia("(pointer: fine)").matches) {
    box.focus();
    box.select();
    if (document.execCommand("insertText", false, text)) return;
  }
  box.value = text;
  box.dispatchEvent(new Event("input"));
}
