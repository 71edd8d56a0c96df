// A list that grows at both ends. It follows new lines unless the reader has scrolled up, and holds still when older ones arrive.
import { useRequest } from "./context.js";
import { Icon, Trouble } from "./marks.js";
import { html, useLayoutEffect, useRef, useState } from "./ui.js";

const NEAR = 40;

export function Scroller({ label, first, last, loadOlder, children }) {
  const box = useRef();
  const place = useRef({ following: true, height: 0, first, last }).current;
  const [behind, setBehind] = useState(false);
  const older = useRequest();
  const toEnd = () => (box.current.scrollTop = box.current.scrollHeight);

  useLayoutEffect(() => {
    if (place.following) toEnd();
    else if (first !== place.first) box.current.scrollTop += box.current.scrollHeight - place.height;
    else if (last !== place.last) setBehind(true);
    Object.assign(place, { height: box.current.scrollHeight, first, last });
  });
  useLayoutEffect(() => {
    const follow = () => place.following && box.current && toEnd();
    const sizes = new ResizeObserver(follow);
    sizes.observe(box.current);
    // A line can grow on its own, as when a story's stars arrive.
    const lines = new MutationObserver(follow);
    lines.observe(box.current, { childList: true, subtree: true });
    return () => (sizes.disconnect(), lines.disconnect());
  }, []);

  function onScroll({ target }) {
    place.following = target.scrollHeight - target.scrollTop - target.clientHeight < NEAR;
    if (place.following) setBehind(false);
  }

  // Old lines are not news, so the region is silent while they load.
  return html`<div class="scroller">
    <div class="scroller-box" ref=${box} role="log" aria-label=${label} aria-live=${older.busy ? "off" : "polite"} tabindex="0" onScroll=${onScroll}>
      ${loadOlder && html`<button type="button" class="quiet small scroller-older" aria-disabled=${older.busy} onClick=${() => older.run(loadOlder)}><${Icon} name="up" /> Show earlier</button>`}
      <${Trouble} problem=${older.problem} />
      ${children}
    </div>
    ${behind && html`<button type="button" class="primary small scroller-new" onClick=${toEnd}><${Icon} name="down" /> New lines</button>`}
  </div>`;
}
