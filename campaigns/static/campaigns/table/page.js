// The table page.
import { TurnAlerts } from "./alerts.js";
import { Banners } from "./banners.js";
import { useFollowChild } from "./child.js";
import { useTable } from "./context.js";
import { Heading, mountTable } from "./layout.js";
import { LiveSession } from "./live.js";
import { Lobby, LobbyPrompt } from "./lobby.js";
import { Icon } from "./marks.js";
import { Menu, UndoButton } from "./menu.js";
import { Result } from "./result.js";
import { Room } from "./room.js";
import { PassTheScreen } from "./seats.js";
import { ShownOverlay } from "./shown.js";
import { html } from "./ui.js";
import { WorldButton } from "./world.js";

const ShutOut = () => html`<div class="empty" role="alert">
  <${Icon} name="lock" />
  <h1>This table is closed to you</h1>
  <p>You were logged out, you are no longer in this campaign, or the session was removed. Anything that you were typing is kept in this browser.</p>
  <a class="button primary" href=${location.pathname}>Try again</a>
</div>`;

function Table() {
  const { session, snapshot } = useTable();
  useFollowChild();
  if (session.link.state === "closed") return html`<${ShutOut} />`;
  const lobby = snapshot.status === "lobby";
  return html`<${TurnAlerts} />
    ${
      session.passingTo !== null
        ? html`<${Heading} /><${PassTheScreen} />`
        : html`<${Heading}><${UndoButton} /><${WorldButton} /><${Menu} /><//>
          <${Room} banners=${html`<${Banners} /><${ShownOverlay} />`} stage=${lobby ? html`<${Lobby} />` : undefined} docked=${html`<${lobby ? LobbyPrompt : Result} />`} />`
    }`;
}

function Waiting({ session }) {
  if (session.link.state === "closed") return html`<${ShutOut} />`;
  return html`<p class="empty" role="status"><${Icon} name="lamp" />${session.reachable ? "Lighting the lamp…" : "The server cannot be reached. Still trying."}</p>`;
}

function open(page) {
  const seat = new URLSearchParams(location.search).get("seat");
  const session = new LiveSession({ ...page, only: /^\d{1,2}$/.test(seat ?? "") ? Number(seat) : null });
  session.link.open();
  // A message from the page before would otherwise head the table all evening.
  session.news.watch(() => document.querySelector(".messages")?.remove());
  return session;
}

mountTable(open, Table, Waiting);
