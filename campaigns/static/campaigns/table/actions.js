// Buttons that stay at the foot of the prompt while its body scrolls.
import { createContext, html, useLayoutEffect, useRef } from "./ui.js";

/** True round a form whose buttons go to the foot of the prompt. */
export const Leading = createContext(false);

/**
 * The rows are out of the flow, so that they can stay inside their forms. This makes room for them.
 * @param {HTMLElement} prompt
 */
function stackRows(prompt) {
  const rows = /** @type {HTMLElement[]} */ ([...prompt.querySelectorAll(".prompt-actions")]);
  let height = 0;
  for (const row of rows.filter((each) => getComputedStyle(each).position === "absolute").reverse()) {
    row.style.bottom = `${height}px`;
    height += row.offsetHeight;
  }
  prompt.style.setProperty("--actions-height", `${height}px`);
}

/** @param {Record<string, any>} props */
export function Actions({ class: classes = "", children, ...rest }) {
  const row = useRef();
  useLayoutEffect(() => {
    const prompt = row.current.closest(".prompt");
    if (!prompt) return undefined;
    const restack = () => stackRows(prompt);
    // Resizing the prompt while sizes are being reported would be an error, so this waits for the next frame.
    const sizes = new ResizeObserver(() => requestAnimationFrame(restack));
    sizes.observe(row.current);
    queueMicrotask(restack);
    return () => {
      sizes.disconnect();
      queueMicrotask(restack);
    };
  }, []);
  return html`<div class="prompt-actions ${classes}" ref=${row} ...${rest}>${children}</div>`;
}
