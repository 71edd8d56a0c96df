// A point, a hit or a verdict, shown for a moment over the stage. Play never waits for one.
import { tableOf, useNewEvents, useTable } from "./context.js";
import { Face, Icon, seatClass } from "./marks.js";
import { html, useEffect, useState } from "./ui.js";

const SHOWN_MS = 1600;
/** Bots can play faster than moments are shown, and an old one would be taken for news. */
const MOST_WAITING = 3;

/** @typedef {{ id: string, content: unknown }} Staged */

/** @param {{ seat?: number | null, picture?: unknown, icon?: string, tone?: string, title: unknown, children?: unknown }} props */
export function Moment({ seat = null, picture, icon, tone = "accent", title, children }) {
  return html`<div class="moment ${tone} ${seatClass(seat)}">
    <div class="moment-picture">
      ${picture ?? (seat !== null && html`<${Face} seat=${seat} size="4.5rem" />`)}
      ${icon && html`<span class="medallion"><${Icon} name=${icon} /></span>`}
    </div>
    <p class="moment-title">${title}</p>
    ${children && html`<div class="moment-words">${children}</div>`}
  </div>`;
}

export function Moments() {
  const { session, game, page } = useTable();
  const [queue, setQueue] = useState([]);
  /** @type {Staged | undefined} */
  const shown = queue[0];
  useNewEvents((/** @type {any[]} */ events) => {
    if (document.hidden) return;
    // The news comes before the page is redrawn, so the table that it was drawn with is a step behind.
    const table = tableOf(session, game, page);
    const staged = events
      .map((event) => ({ id: event.id, content: table.game.moment?.(event, table) }))
      .filter(({ content }) => content);
    if (staged.length) setQueue((/** @type {Staged[]} */ now) => [...now, ...staged].slice(-MOST_WAITING));
  });
  useEffect(() => {
    if (!shown) return undefined;
    const timer = setTimeout(() => setQueue((/** @type {Staged[]} */ now) => now.slice(1)), SHOWN_MS);
    const listening = new AbortController();
    for (const type of ["pointerdown", "keydown"])
      addEventListener(type, () => setQueue([]), { capture: true, signal: listening.signal });
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, [shown?.id]);
  // A screen reader hears the same news from the log.
  return shown && html`<div class="moments" key=${shown.id} aria-hidden="true">${shown.content}</div>`;
}
