// "Show the table": what somebody puts before everyone comes up over the game. Its dialogs are fetched when needed.
import { api } from "./api.js";
import { useTable } from "./context.js";
import { isWriting } from "./focus.js";
import { useKept } from "./kept.js";
import { Icon } from "./marks.js";
import { html, useEffect, useState } from "./ui.js";
import { useWatched, Watched } from "./watched.js";
import { sayOutOfReach } from "./world.js";

/** @typedef {{id: number, member: number, image: string | null, page: number | null, title: string | null, thumbnail_url: string | null}} Showing */

class Shown extends Watched {
  /** @type {Showing[]} The newest first. */
  all = [];
  /** @type {Showing | "chooser" | null} */
  open = null;

  /** @param {string} session */
  async load(session) {
    this.all = (await api.get("showings/", { session })).results;
    const open = this.open;
    this.show(open && open !== "chooser" && !this.all.some(({ id }) => id === open.id) ? null : open);
  }

  /** @param {Shown["open"]} open */
  show(open) {
    this.open = open;
    this.changed();
  }
}

export const shown = new Shown();

export const mayShow = (/** @type {any} */ { status, me }) =>
  status !== "finished" && me?.role !== "spectator";

export function ShownOverlay() {
  const { session, snapshot } = useTable();
  const { all, open } = useWatched(shown);
  const [seen, setSeen] = useKept(`shown:${session.owner}`, 0);
  const [dialogs, setDialogs] = useState(null);
  const fresh = snapshot.status !== "finished" && all[0]?.id > seen ? all[0] : null;
  const look = () => (setSeen(fresh.id), shown.show(fresh));
  // A dialog would swallow the next keys of somebody who is writing.
  useEffect(() => void (fresh && !isWriting() && look()), [fresh?.id]);
  useEffect(
    () =>
      void (
        open &&
        import("../../world/show-dialogs.js").then(setDialogs, () => (shown.show(null), sayOutOfReach()))
      ),
    [open],
  );
  return html`${
    fresh &&
    html`<p class="notice accent cluster spread" role="status">
      <span>${session.company.nameOf(fresh.member)} has something to show the table.</span>
      <button type="button" class="small" onClick=${look}><${Icon} name="eye" />Look</button>
    </p>`
  }${open && dialogs && html`<div class="shown-dialog"><${open === "chooser" ? dialogs.Chooser : dialogs.Viewer} key=${open.id} showing=${open} onClose=${() => shown.open === open && shown.show(null)} /></div>`}`;
}

/** @param {{onDone: () => void}} props */
export function ShowButton({ onDone }) {
  const { snapshot } = useTable();
  const may = mayShow(snapshot);
  if (!may && !shown.all.length) return null;
  return html`<button type="button" aria-haspopup="dialog" onClick=${() => (onDone(), shown.show("chooser"))}><${Icon} name="eye" />${may ? "Show the table a picture or handout" : "What was shown"}</button>`;
}
