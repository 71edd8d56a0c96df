import { useLayoutEffect } from "./ui.js";

/** When the control that had the focus goes with its question, the focus moves to what is asked next and not to the top of the page. */
export function useKeptFocus() {
  const root = document.getElementById("table");
  const held = root.contains(document.activeElement);
  useLayoutEffect(() => {
    if (held && document.activeElement === document.body)
      root.querySelector("[data-refocus]")?.focus({ preventScroll: true });
  });
}

/** Whether the viewer is in the middle of a text, and so must not be taken elsewhere. */
export const isWriting = () => document.activeElement.matches("input[type=text], textarea") && document.activeElement.value !== "";
