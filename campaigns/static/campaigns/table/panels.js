// The log, the chat and a game's own panels: tabs on a wide screen, and sheets over the stage on a phone.
import { useTable } from "./context.js";
import { useKept } from "./kept.js";
import { Icon } from "./marks.js";
import { Pane } from "./pane.js";
import { useScreen } from "./screen.js";
import { html, useEffect, useState } from "./ui.js";

/**
 * @typedef {object} Panel
 * @property {string} id
 * @property {string} title
 * @property {string} icon
 * @property {Function} Panel
 * @property {number} [news] A count that grows. The tab shows by how much, since it was last open.
 * @property {number} [unread] For a panel that keeps that count itself.
 */

/** About what two or three short rows hold. */
const LATEST_CHARACTERS = 110;

/**
 * How many lines others have written in the chat since it was last in sight.
 * @param {boolean} inSight
 * @returns {number}
 */
export function useUnreadChat(inSight) {
  const { session, snapshot } = useTable();
  /** @type {{ id: number, member: number }[]} */
  const lines = session.company?.lines ?? [];
  const [read, setRead] = useKept(`chat-read:${session.owner}`, 0);
  const newest = lines.at(-1)?.id ?? 0;
  useEffect(() => void (inSight && newest > read && setRead(newest)), [inSight, newest]);
  return lines.filter((line) => line.id > read && line.member !== snapshot.me?.member).length;
}

/** What just happened: the end of the latest step that has a line in the log. */
function Latest() {
  const table = useTable();
  /** @type {any[]} */
  const events = table.events;
  const told = (/** @type {any} */ event) => !event.withdrawn && table.game.line?.(event, table) !== null;
  const seq = events.findLast(told)?.seq;
  const lines = events.filter((event) => event.seq === seq && told(event));
  const length = () => lines.reduce((sum, event) => sum + event.text.length, 0);
  while (lines.length > 1 && length() > LATEST_CHARACTERS) lines.shift();
  return html`<div class="latest" aria-live="polite">
    <p key=${seq}>${lines.map((event) => html`<span dir="ltr">${event.text} </span>`)}</p>
  </div>`;
}

/** @param {{ panel: Panel }} props */
function Tab({ panel: { id, title, icon, news = 0, unread } }) {
  const { shape, panel, show } = useScreen();
  const open = panel === id;
  const [seen, setSeen] = useState(news);
  useEffect(() => void ((open || news < seen) && setSeen(news)), [open, news]);
  const count = open ? 0 : (unread ?? news - seen);
  const press = () => show(open && shape !== "wide" ? null : id);
  return html`<button type="button" class="panel-tab" data-tab=${id} aria-expanded=${open} aria-controls="panel-${id}" aria-label=${count > 0 ? `${title}, ${count} new` : title} onClick=${press}>
    <${Icon} name=${open && shape !== "wide" ? "down" : icon} /><span>${title}</span>
    ${count > 0 && html`<span class="unread number">${count}</span>`}
  </button>`;
}

/** @param {{ panels: Panel[], apart: string | null }} props `apart` names a panel that is always in sight. */
export function Panels({ panels, apart }) {
  const { shape, panel: open, show } = useScreen();
  const tabs = panels.filter(({ id }) => id !== apart);
  const sheets = shape !== "wide";
  const hasLog = tabs.some(({ id }) => id === "log");

  /** @param {KeyboardEvent} event */
  function closeOnEscape({ key, target }) {
    if (key !== "Escape" || !sheets || /** @type {Element} */ (target).closest("dialog")) return;
    /** @type {HTMLElement | null} */ (document.querySelector(`[data-tab="${open}"]`))?.focus();
    show(null);
  }

  return html`<div class="panel-bar" hidden=${tabs.length < (sheets ? 1 : 2)} onKeyDown=${closeOnEscape}>
      ${hasLog && open !== "log" && html`<div class="panel-latest" onClick=${() => show("log")}><${Latest} /></div>`}
      <div class="panel-tabs" role="group" aria-label="Panels">
        ${tabs.map((panel) => html`<${Tab} key=${panel.id} panel=${panel} />`)}
      </div>
    </div>
    ${panels.map(
      ({ id, Panel }) =>
        html`<${Pane} key=${id} id="panel-${id}" class="panel ${id === apart ? "apart" : ""}" hidden=${id !== open && id !== apart} onKeyDown=${closeOnEscape}><${Panel} /><//>`,
    )}`;
}
