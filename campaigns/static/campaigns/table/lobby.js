// Before play: who sits where, with what, under which options.
import { Actions, Leading } from "./actions.js";
import { api } from "./api.js";
import { useTable } from "./context.js";
import { OfferButton, OfferForm } from "./forms.js";
import { CopyButton, Face, Icon, RuleLink, seatClass } from "./marks.js";
import { clockTitle } from "./pace.js";
import { Pane } from "./pane.js";
import { hasCards, Presets, withFaces } from "./presets.js";
import { OfferTray } from "./prompt.js";
import { fieldsOf, optionsOf } from "./schema.js";
import { Player, SeatTags } from "./seats.js";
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
  const fields = useOptionFields().filter((field) => !hasCards(table.page.presets, field));
  const changed = ({ name, schema }) => table.snapshot.options[name] !== schema.default;
  const usual = fields.filter((field) => !changed(field));
  const row = ({ name, schema }) => html`<div key=${name}><dt title=${schema.description}>${schema.title}</dt><dd>${spoken(schema, table.snapshot.options[name])}</dd></div>`;
  const {
    pace,
    table: { clock },
  } = table.snapshot;
  return html`<section class="lobby-part card flat stack tight" aria-label="Options">
    <h2 class="eyebrow">Options</h2>
    <dl class="lobby-options">
      <div><dt>Pace</dt><dd>${pace === "live" ? "Live" : "By post"}</dd></div>
      <div><dt>Time for each move</dt><dd>${clockTitle(clock)}</dd></div>
      ${fields.filter(changed).map(row)}
    </dl>
    ${usual.length > 0 && html`<details class="offer-more"><summary>${counted(usual.length, "option")} as usual</summary><dl class="lobby-options">${usual.map(row)}</dl></details>`}
    <${OfferTray} offers=${table.tableOffers("table.options", "table.pace")} label="Options" />
  </section>`;
}

/** The lobby's offers, with faces on the characters that they list. */
function useSeatOffers() {
  const table = useTable();
  return (...types) => table.tableOffers(...types).map((offer) => ({ ...offer, schema: withFaces(offer.schema, table.page.characters) }));
}

function Place({ seat }) {
  const { name } = useTable();
  const offers = useSeatOffers()("table.choose", "table.stand").filter((offer) => offer.seat === seat.seat);
  return html`<li class="place ${seatClass(seat.seat)}">
    <${Face} seat=${seat.seat} size="3.2rem" />
    <div>
      <p class="place-name"><bdi class="seat-name">${name(seat.seat)}</bdi> <${Player} seat=${seat} /> <${SeatTags} seat=${seat} /></p>
      ${seat.chosen.length > 0 && html`<p class="muted small">${seat.chosen.join(" · ").replace(`Character: ${name(seat.seat)}, `, "")}</p>`}
    </div>
    <${OfferTray} offers=${offers} label=${seat.name} />
  </li>`;
}

function LobbyPresets() {
  const table = useTable();
  const [offer] = table.tableOffers("table.options");
  // A card lights up at once, and goes back if the change is refused.
  const [wanted, setWanted] = useState({});
  async function choose(options) {
    if (table.sending(offer)) return setWanted({ ...wanted });
    setWanted(options);
    if (!(await table.send(offer, options))) setWanted({});
  }
  useEffect(() => setWanted({}), [JSON.stringify(table.snapshot.options)]);
  return html`<div class="lobby-presets ${offer ? "" : "settled"}">
    <${Presets} presets=${table.page.presets} options=${{ ...table.snapshot.options, ...wanted }} onChoose=${offer && choose} />
  </div>`;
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
  const [sit] = useSeatOffers()("table.sit");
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
      ${fields
        .filter(({ name }) => page.leadingOptions.includes(name) && (problems.length || !page.presets.some(({ options }) => options[name] === snapshot.options[name])))
        .map(({ name, schema }) => html`<p key=${name}>${schema.title}: <strong>${spoken(schema, snapshot.options[name])}</strong></p>`)}
      ${standing && html`<${Leading.Provider} value=${true}><${OfferForm} offer=${sit} fixed=${{ name: undefined }} tuck=${Object.keys(sit.schema.properties).filter((name) => name !== "character")} submit="Sit down" /><//>`}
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
  const [sit] = useSeatOffers()("table.sit");
  const short = Math.max(0, page.minSeats - snapshot.seats.length);
  const standing = sit && !mine.length;
  return html`<p class="prompt-help">
      ${page.blurb} ${page.minSeats === page.maxSeats ? page.minSeats : `${page.minSeats} to ${page.maxSeats}`} seats. <${RuleLink}><${Icon} name="book" />How to play<//>
    </p>
    <${LobbyPresets} />
    <section class="lobby-part card flat stack tight" aria-label="Seats">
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
