// The world at a table. Its pages open over the game, and what draws them is fetched at the first tap.
import { useTable } from "./context.js";
import { Dialog } from "./dialog.js";
import { Icon } from "./marks.js";
import { names } from "./names.js";
import { html, useEffect } from "./ui.js";
import { useWatched, Watched } from "./watched.js";

/** @type {Watched & { draw: ((campaign: string, close: () => void) => unknown) | null }} */
const overlay = Object.assign(new Watched(), { draw: null });

/** @param {typeof overlay.draw} draw */
const show = (draw) => Object.assign(overlay, { draw }).changed();

/** @type {typeof overlay.draw} */
const notLoaded = (_, close) =>
  html`<${Dialog} title="The world is out of reach" onClose=${close}>
    <p>Check your connection, and reload the page. Nothing that you were typing is lost.</p>
  <//>`;

export const sayOutOfReach = () => show(notLoaded);

/** @param {number | null} id With none, it opens on the search. */
export async function openPage(id) {
  const module = await import("./world-dialog.js").catch(() => null);
  if (!module) return sayOutOfReach();
  show(
    (campaign, close) =>
      html`<${module.WorldDialog} key=${id} campaign=${campaign} first=${id} onClose=${close} />`,
  );
}

/** @param {import("./keep-line.js").Line} line */
async function keep(line) {
  const module = await import("./keep-line.js").catch(() => null);
  if (!module) return sayOutOfReach();
  const onMade = (/** @type {{ id: number }} */ { id }) => (names.refresh(), openPage(id));
  show(
    (campaign, close) =>
      html`<${module.KeepLine} campaign=${campaign} line=${line} onMade=${onMade} onClose=${close} />`,
  );
}

/**
 * The page that a click asks for, unless it asks for a new tab.
 * @param {MouseEvent} event
 */
export function pageClicked(event) {
  const id = /** @type {Element} */ (event.target).closest("a[data-page]")?.getAttribute("data-page");
  if (!id || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return null;
  event.preventDefault();
  return Number(id);
}

export function WorldOverlay() {
  const { id } = useTable().page.campaign;
  useEffect(() => {
    /** @param {MouseEvent} event */
    function follow(event) {
      const page = pageClicked(event);
      if (page) openPage(page);
    }
    document.addEventListener("click", follow);
    return () => document.removeEventListener("click", follow);
  }, []);
  const { draw } = useWatched(overlay);
  // A dialog reports that it has closed even when another has taken its place.
  return draw?.(id, () => overlay.draw === draw && show(null));
}

export const WorldButton = () =>
  html`<button type="button" class="small" aria-haspopup="dialog" aria-label="Search the world" onClick=${() => openPage(null)}><${Icon} name="search" /><span class="wide-only">World</span></button>`;

/** @param {{ words: string, by?: string, seq?: number, secret?: boolean }} props `seq` is the step that said it. */
export function KeepButton({ seq, ...line }) {
  const { snapshot, replay } = useTable();
  if (replay || !snapshot.me || snapshot.me.role === "spectator") return null;
  const source = { title: snapshot.title, url: `/sessions/${snapshot.id}/${seq ? `replay/?at=${seq}` : ""}` };
  const title = "Make a page or a thread of this";
  return html`<button type="button" class="quiet small line-tool" aria-label=${title} title=${title} onClick=${() => keep({ ...line, source })}><${Icon} name="note" /></button>`;
}
