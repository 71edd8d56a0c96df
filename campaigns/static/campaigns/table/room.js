// The body of a table: the stage, the prompt and the panels, which share whatever the window has left.
import { Chat } from "./chat.js";
import { useTable } from "./context.js";
import { isWriting } from "./focus.js";
import { Log } from "./log.js";
import { Moments } from "./moments.js";
import { Pane } from "./pane.js";
import { Panels, useUnreadChat } from "./panels.js";
import { Previously, usePreviously } from "./previously.js";
import { Prompt } from "./prompt.js";
import { ScreenContext, useShape } from "./screen.js";
import { Seats } from "./seats.js";
import { html, useLayoutEffect, useState } from "./ui.js";
import { WorldOverlay } from "./world.js";

/** @typedef {import("./panels.js").Panel} Panel */

const LOG = { id: "log", title: "Log", icon: "scroll", Panel: Log };
const CHAT = { id: "chat", title: "Chat", icon: "chat", Panel: Chat };

/**
 * @param {object} props
 * @param {unknown} [props.stage] Takes the place of the game's own table, as a lobby does.
 * @param {unknown} [props.docked] Goes where the prompt does.
 * @param {unknown} [props.banners]
 */
export function Room({ stage, docked, banners }) {
  const table = useTable();
  const { game, snapshot, replay } = table;
  const shape = useShape();
  const wide = shape === "wide";
  const [tab, setTab] = useState(null);
  const [sheet, setSheet] = useState(null);
  const left = (/** @type {string} */ part) => !game.places?.includes(part);
  const started = snapshot.view !== null;
  const logOnStage = !stage && !game.Table && left("log");
  const beside = shape === "low" || (wide && Boolean(game.promptBeside));
  const apart = wide && !beside ? "chat" : null;

  /** @type {Panel[]} */
  const own = (game.panels?.(table) ?? []).filter(Boolean);
  const ids = [...own.map(({ id }) => id), ...(left("log") && !logOnStage ? ["log"] : [])];
  const tabs = replay || apart ? ids : [...ids, "chat"];
  const wanted = wide ? tab : sheet;
  const panel = tabs.includes(wanted) ? wanted : wide ? (tabs[0] ?? null) : null;
  const unread = useUnreadChat(panel === "chat" || apart === "chat");
  const panels = [...own, ...(ids.includes("log") ? [LOG] : []), ...(replay ? [] : [{ ...CHAT, unread }])];

  // A sheet covers the stage, which the next answer may need.
  const asked = table.offers.find((/** @type {any} */ offer) => offer.awaited)?.id;
  const over = snapshot.status === "finished";
  useLayoutEffect(() => void ((asked || over) && !isWriting() && setSheet(null)), [asked, over]);
  // Not in an effect, since those of the parts within run first, and some of them measure.
  document.getElementById("table")?.setAttribute("data-shape", shape);

  const [recalled, endRecalling] = usePreviously();
  const covered = !wide && panel !== null;
  const aside = game.Aside && html`<${game.Aside} />`;
  const classes = [beside && "beside", covered && "covered", !panels.length && !aside && "single"];
  return html`<${ScreenContext.Provider} value=${{ shape, panel, show: wide ? setTab : setSheet }}>
    ${started && left("seats") && html`<${Seats} />`}
    ${banners}
    <div class="table-room">
      <div class="table-body ${classes.filter(Boolean).join(" ")}">
        <div class="table-dock">${docked}${started && left("prompt") && html`<${Prompt} />`}</div>
        <${Pane} class="table-stage" inert=${covered || Boolean(recalled)}>
          ${stage ?? (game.Table && html`<${game.Table} />`)}${logOnStage && html`<${Log} />`}${!wide && aside}
        <//>
        ${recalled && !covered && html`<${Previously} recalled=${recalled} onEnd=${endRecalling} />`}
        <${Moments} />
        <div class="table-side">
          ${wide && aside && html`<${Pane} class="table-aside">${aside}<//>`}
          <${Panels} panels=${panels} apart=${apart} />
        </div>
      </div>
      <${WorldOverlay} />
    </div>
  <//>`;
}
