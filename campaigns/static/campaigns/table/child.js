// Going to a child session when its parent waits for it, and coming back after its result.
// Each page replaces the other in the browser's history, so the back button leaves both.
import { api } from "./api.js";
import { useTable } from "./context.js";
import { isWriting } from "./focus.js";
import { Icon } from "./marks.js";
import { html, useEffect, useRef, useState } from "./ui.js";

/** Long enough to see what led to the child. */
const LEAVING_MS = 2500;
const RESULT_SECONDS = 12;

/** @type {(id: string) => string} */
const addressOf = (id) => `/sessions/${id}/`;

/**
 * The parent's page. `from` names the child that the viewer has left, so that it does not send them back.
 * @param {{ id: string, parent: string }} child
 */
export const parentAddress = ({ id, parent }) => `${addressOf(parent)}?from=${id}`;

/**
 * Like a link, but in place of this page.
 * @param {MouseEvent & { currentTarget: HTMLAnchorElement }} event
 */
export function replacePage(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  location.replace(event.currentTarget.href);
}

/** Takes the viewer to the child: at once if they have just arrived, and otherwise after a moment. */
export function useFollowChild() {
  const { child } = useTable().snapshot;
  const onArrival = useRef(child).current;
  useEffect(() => {
    if (!child || child === new URLSearchParams(location.search).get("from")) return undefined;
    /** @type {number} */
    let timer;
    function go() {
      if (isWriting()) timer = setTimeout(go, LEAVING_MS);
      else location.replace(addressOf(child));
    }
    timer = setTimeout(go, child === onArrival ? 0 : LEAVING_MS);
    return () => clearTimeout(timer);
  }, [child]);
}

/** The head of a waiting parent's prompt. */
export function WaitingForChild() {
  const { snapshot, events } = useTable();
  const [child, setChild] = useState(null);
  useEffect(() => void api.get(`sessions/${snapshot.child}/`).then(setChild, () => {}), [snapshot.child]);
  const opened = events.findLast((/** @type {any} */ event) => event.type === "table.child_opened");
  const known = child?.id === snapshot.child;
  const titled = known && child.title !== `Session ${child.number}`;
  const name = titled ? child.title : (opened?.data.title ?? "another table");
  return html`<div class="prompt-head">
    <h2 tabindex="-1" data-refocus aria-live="polite">Waiting for <bdi>${name}</bdi></h2>
    <a class="button primary" href=${addressOf(snapshot.child)} onClick=${replacePage}>Go there <${Icon} name="right" /></a>
  </div>`;
}

/**
 * The foot of a child's result. Only someone who saw the game end is taken back unasked.
 * @param {{ watched: boolean }} props
 */
export function BackToParent({ watched }) {
  const { snapshot, page } = useTable();
  const [left, setLeft] = useState(watched ? RESULT_SECONDS : null);
  const counting = left !== null && Boolean(snapshot.result);
  useEffect(() => {
    if (!counting) return undefined;
    const timer = setInterval(() => {
      if (!document.hidden && !isWriting()) setLeft((/** @type {number} */ now) => Math.max(0, now - 1));
    }, 1000);
    return () => clearInterval(timer);
  }, [counting]);
  useEffect(() => void (left === 0 && location.replace(parentAddress(snapshot))), [left]);
  return html`<div class="result-onward">
    <p class="sr-only" role="status">${counting && `You will be taken back in ${RESULT_SECONDS} seconds, unless you stay.`}</p>
    <div class="cluster">
      <a class="button primary" href=${parentAddress(snapshot)} onClick=${replacePage}>
        <span>Back to <bdi>${page.parentTitle}</bdi></span>${counting && html`<span class="number" aria-hidden="true">(${left})</span>`}
      </a>
      ${
        left === null
          ? html`<a class="button" href=${page.replay}><${Icon} name="play" /> Watch the replay</a>`
          : html`<button type="button" onClick=${() => setLeft(null)}>Stay here</button>`
      }
    </div>
  </div>`;
}
