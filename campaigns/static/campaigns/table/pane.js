import { html, useLayoutEffect, useRef } from "./ui.js";

/**
 * A part of the screen that scrolls by itself. It is a stop for the Tab key only while there is something to scroll.
 * @param {Record<string, any>} props
 */
export function Pane({ class: classes, children, ...rest }) {
  const pane = useRef();
  function measure() {
    const box = pane.current;
    if (box?.scrollHeight > box?.clientHeight) box.tabIndex = 0;
    else box?.removeAttribute("tabindex");
  }
  useLayoutEffect(() => {
    const sizes = new ResizeObserver(measure);
    for (const each of [pane.current, ...pane.current.children]) sizes.observe(each);
    return () => sizes.disconnect();
  });
  return html`<div class="pane ${classes}" ref=${pane} ...${rest}>${children}</div>`;
}
