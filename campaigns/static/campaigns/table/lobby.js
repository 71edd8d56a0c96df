// Before play: who sits where, with what, under which options.
import { Actions, Leading } from "./actions.js";
import { api } from "./api.js";
import { useTable } from "./context.js";
import { OfferButton, OfferForm } from "./forms.js";
import { CopyButton, Icon, RuleLink, seatClass, SeatName } from "./marks.js";
import { clockTitle } from "./pace.js";
import { Pane } from "./pane.js";
import { OfferTray } from "./prompt.js";
import { fieldsOf, optionsOf } from "./schema.js";
import { SeatTags } from "./seats.js";
import { html, useEffect, useState } from "./ui.js";
import { Refused } from "./unsent.js";
import { counted } from "./words.js";

const UNLISTED = "Not available";

function spoken(schema, value) {
  if (typeof value === "boolean") return value ? "On" : "Off";
  if (value === null || value === undefined || value === "") return "None";
  if (Array.isArray(value)) return value.map((each) => spoken(schema?.items, each)).join(", ") || "None";
  if (typeof value === "object") return "Custom";
  const listed = schema && optionsOf(schema);
  return listed ? (listed.find((option) => option.value === value)?.title ?? UNLISTED) : String(value);
}

/** The options' fields. The host may choose something that was made after this page was loaded. */
function useOptionFields() {
  const { page, snapshot } = useTable();
  const [schema, setSchema] = useState(page.optionsSchema);
  const fields = fieldsOf(schema).filter(({ name }) => name in snapshot.options);
  const unlisted = fields.map(({ name, schema }) => spoken(schema, snapshot.options[name]) === UNLISTED && snapshot.options[name]).filter(Boolean);
  useEffect(() => {
    if (!unlisted.length) return;
    api.all(`campaigns/${snapshot.campaign}/games/`).then(
      (games) => setSchema(games.find((game) => game.name === snapshot.game).options_schema),
      () => {},
    );
  }, [String(unlisted)]);
  return fields;
}

/** Why the table cannot start, and a way to ask again: mending or deleting a deck elsewhere sends no update. */
function useProblems() {
  const { session, snapshot } = useTable();
  const [fetched, setFetched] = useState(null);
  const recheck = () => api.get(session.path).then((fresh) => setFetched({ over: snapshot, fresh }), () => {});
  useEffect(() => {
    addEventListener("focus", recheck);
    return () => removeEventListener("focus", recheck);
  });
  return [(fetched?.over === snapshot ? fetched.fresh : snapshot).table.problems, recheck];
}

function Options() {
  const table = useTable();
  const fields = useOptionFields();
  const {
    pace,
    table: { clock },
  } = table.snapshot;
  return html`<section class="card flat stack tight" aria-label="Options">
    <h2 class="eyebrow">Options</h2>
    <dl class="lobby-options">
      <div><dt>Pace</dt><dd>${pace === "live" ? "Live" : "By post"}</dd></div>
      <div><dt>Time for each move</dt><dd>${clockTitle(clock)}</dd></div>
      ${fields.map(({ name, schema }) => html`<div key=${name}><dt title=${schema.description}>${schema.title}</dt><dd>${spoken(schema, table.snapshot.options[name])}</dd></div>`)}
    </dl>
    <${OfferTray} offers=${table.tableOffers("table.options", "table.pace")} label="Options" />
  </section>`;
}

function Place({ seat }) {
  const table = useTable();
  const offers = table.tableOffers("table.choose", "table.stand").filter((offer) => offer.seat === seat.seat);
  return html`<li class="place ${seatClass(seat.seat)}">
    <p class="place-name"><${SeatName} seat=${seat.seat} /> <${SeatTags} seat=${seat} /></p>
    ${seat.chosen.length > 0 && html`<p class="muted small">${seat.chosen.join(" · ")}</p>`}
    <${OfferTray} offers=${offers} label=${seat.name} />
  </li>`;
}

function Invitation() {
  const { snapshot, page } = useTable();
  const address = location.origin + location.pathname;
  return html`<div class="stack tight">
    <p class="muted small">
      Anyone in the campaign can join from its front page, or by this link.
      ${snapshot.me.role === "owner" && html` For anyone else, <a href=${page.invite}>make an invitation</a>.`}
    </p>
    <div class="copy">
      <input readonly value=${address} aria-label="This table's link" onFocus=${({ target }) => target.select()} />
      <${CopyButton} />
    </div>
  </div>`;
}

export function LobbyPrompt() {
  const table = useTable();
  const { snapshot, page, mine, session } = table;
  const [sit] = table.tableOffers("table.sit");
  const [start] = table.tableOffers("table.start");
  const short = Math.max(0, page.minSeats - snapshot.seats.length);
  const standing = sit && !mine.length;
  const fields = useOptionFields();
  const [problems, recheck] = useProblems();
  const ready = start && !problems.length;
  const heading = () => {
    if (standing) return "Pull up a chair";
    if (short) return `${counted(short, "more player")} needed`;
    if (problems.length) return "Not ready to start";
    return start ? "Ready when you are" : `Waiting for ${session.company.nameOf(snapshot.host)} to start`;
  };
  return html`<section class="prompt card ${standing || ready ? "lit" : "flat"}" aria-label="Prompt">
      <div class="prompt-head"><h2 tabindex="-1" data-refocus>${heading()}</h2></div>
    <${Pane} class="prompt-body">
      <p class="prompt-help">
        ${page.blurb} ${page.minSeats === page.maxSeats ? page.minSeats : `${page.minSeats} to ${page.maxSeats}`} seats. <${RuleLink}><${Icon} name="book" />How to play<//>
      </p>
      ${fields
        .filter(({ name }) => page.leadingOptions.includes(name))
        .map(({ name, schema }) => html`<p key=${name}>${schema.title}: <strong>${spoken(schema, snapshot.options[name])}</strong></p>`)}
      ${standing && html`<${Leading.Provider} value=${true}><${OfferForm} offer=${sit} fixed=${{ name: undefined }} submit="Sit down" /><//>`}
      ${problems.map((problem) => html`<p class="notice warn" role="status" key=${problem}>${problem}</p>`)}
      ${start && !ready && html`<${Actions}><button type="button" class="small" onClick=${recheck}>Check again</button><//>`}
      ${ready && html`<${Actions}><${OfferButton} offer=${start} class=${standing ? "quiet small" : "primary large"}>${standing ? "Start without me" : start.label}<//><//>`}
      ${
        page.seatLink &&
        snapshot.me.role !== "spectator" &&
        html`<p class="prompt-help">Whatever you do not choose is chosen for you. <a href=${page.seatLink.url}>${page.seatLink.title}</a></p>`
      }
      <${Refused} />
    <//>
  </section>`;
}

export function Lobby() {
  const table = useTable();
  const { snapshot, page, mine } = table;
  const [sit] = table.tableOffers("table.sit");
  const short = Math.max(0, page.minSeats - snapshot.seats.length);
  const standing = sit && !mine.length;
  return html`<section class="card flat stack" aria-label="Seats">
      <h2 class="eyebrow">At the table</h2>
      <ol class="places plain">
        ${snapshot.seats.map((seat) => html`<${Place} key=${seat.seat} seat=${seat} />`)}
        ${Array.from({ length: short }, () => html`<li class="place place-empty">An empty chair</li>`)}
      </ol>
      <${OfferTray} offers=${[...(standing || !sit ? [] : [sit]), ...table.tableOffers("table.add_bot")]} label="Fill a seat" />
      <${Invitation} />
    </section>
    <${Options} />`;
}
