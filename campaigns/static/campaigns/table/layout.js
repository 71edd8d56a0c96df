// What a live table and a replay share: the header, and the start of the page.
import { parentAddress, replacePage } from "./child.js";
import { tableOf, TableContext, useTable } from "./context.js";
import { useKeptFocus } from "./focus.js";
import { Icon } from "./marks.js";
import { keepAboveKeyboard } from "./screen.js";
import { Component, h, html, render } from "./ui.js";
import { useWatched } from "./watched.js";

const STATUS = { lobby: "Taking seats", paused: "Paused", finished: "Finished" };

export function Heading({ children }) {
  const table = useTable();
  const { snapshot, page, game } = table;
  const status = STATUS[snapshot.status] ?? game.status?.(table);
  const titled = snapshot.title !== `Session ${snapshot.number}`;
  const up = page.parentTitle
    ? { href: parentAddress(snapshot), title: page.parentTitle, onClick: replacePage }
    : { href: page.campaign.url ?? "/", title: page.campaign.url ? page.campaign.name : "Wicked Table" };
  return html`<header class="table-head">
    <a class="table-home" ...${up}><${Icon} name="left" /><${Icon} name="logo" /><span class="sr-only">${up.title}</span></a>
    <div class="table-title">
      <h1>${titled ? snapshot.title : page.gameTitle}</h1>
      ${status && html`<p class="table-status">${status}</p>`}
      <p class="table-trail">${page.campaign.name}${` · ${page.parentTitle ?? (titled ? page.gameTitle : snapshot.title)}${snapshot.pace === "post" ? " · by post" : ""}`}</p>
    </div>
    <div class="table-tools">${children}</div>
  </header>`;
}

/** A fault in a game's own drawing must not stop the game: the generic table takes over. */
class Fallback extends Component {
  componentDidCatch(error) {
    if (this.state.failed) throw error;
    reportError(error);
    this.setState({ failed: true });
  }

  render({ session, game, page, children }, { failed }) {
    const table = tableOf(session, failed || !game ? {} : game, page);
    return html`<${TableContext.Provider} value=${table} key=${failed}>
      ${(failed || !game) && html`<p class="notice warn" role="alert"><${Icon} name="warning" /> This game's own table could not be drawn, so here is a plain one. Reload to try again.</p>`}
      ${children}
    <//>`;
  }
}

/** Draws `Page` into the template's `#table`, for the session that `open(page)` returns. */
export async function mountTable(open, Page, Waiting) {
  const root = document.getElementById("table");
  const page = JSON.parse(document.getElementById("table-page").textContent);
  const session = open(page);
  const game = page.script
    ? await import(page.script).then(
        (module) => module.default,
        (error) => void reportError(error),
      )
    : {};

  function Root() {
    useWatched(session);
    useKeptFocus();
    root.dataset.seq = session.snapshot?.seq ?? "";
    if (!session.snapshot) return h(Waiting, { session, page });
    return html`<${Fallback} session=${session} game=${game} page=${page}><${Page} /><//>`;
  }
  keepAboveKeyboard();
  root.replaceChildren();
  render(h(Root), root);
}
