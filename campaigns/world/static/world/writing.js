// Changing a textarea as if its owner had typed, so that Undo, the draft and the preview all follow.

/**
 * Puts `text` in place of the selection.
 * @param {HTMLTextAreaElement} box
 * @param {string} text
 */
export function insert(box, text) {
  box.focus();
  // Unlike setRangeText, this keeps the browser's own undo history and sends an input event.
  document.execCommand("insertText", false, text);
}

/**
 * Puts marks round the selection, and leaves the caret before the closing one.
 * @param {HTMLTextAreaElement} box
 * @param {string} opening
 * @param {string} closing
 */
export function surround(box, opening, closing) {
  insert(box, opening + box.value.slice(box.selectionStart, box.selectionEnd) + closing);
  box.selectionStart = box.selectionEnd = box.selectionEnd - closing.length;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}
