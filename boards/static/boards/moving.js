// Playing on the board: whose turn it is, choosing a piece and a hex, and typing a path.
import { api, choices, html, Icon, SeatName, seatClass, useId, useLayoutEffect, useState, useTable } from "../campaigns/table/kit.js";
import { useAnswer } from "./asking.js";
import { Board } from "./board.js";

function TurnBar({ numbered, setNumbered }) {
  const { view, offer, mine } = useTable();
  const { turn } = view.position;
  const left = turn.over ? 0 : turn.moves - turn.steps.length;
  const winners = view.result?.winners;
  const heading = winners
    ? html`<${Icon} name="trophy" /> ${winners.map((seat) => html`<${SeatName} seat=${seat} /> `)}`
    : offer("move") && mine.length === 1
      ? "Your turn"
      : html`<${SeatName} seat=${turn.seat} />`;
  return html`<div class="turn-bar ${seatClass(turn.seat)} ${offer("move") ? "yours" : ""}">
    <strong>${heading}</strong>
    ${!winners &&
    html`<span class="pips" role="img" aria-label="${left} of ${turn.moves} moves left">
      ${Array.from({ length: turn.moves }, (_, index) => html`<i class=${index < left ? "" : "spent"} />`)}
    </span>`}
    <button type="button" class="quiet small" aria-pressed=${numbered} title="Show each hex’s coordinates" aria-label="q,r: show coordinates" onClick=${() => setNumbered(!numbered)}>q,r</button>
  </div>`;
}

/** The offer's own steps show at once; the longer routes follow from the server. */
function useRoutes(move, steps, chosen) {
  const reach = useAnswer(chosen && `${move.id} ${chosen}`, (api, path) => api.get(`${path}reach/`, { from: chosen }));
  if (!chosen) return { routes: new Map(), known: false };
  if (reach.fresh && reach.answer) return { routes: new Map(Object.entries(reach.answer.routes)), known: true };
  const near = steps.filter(({ path }) => path[0] === chosen);
  return { routes: new Map(near.map((step) => [step.path[1], step])), known: false };
}

function stepOf({ value, title }) {
  const outcome = title.split(": ")[1] ?? "";
  return { path: value.split(">"), outcome, breaks: [...outcome.matchAll(/note (\d+)/g)].map((match) => Number(match[1])) };
}

export function Playing({ marked }) {
  const table = useTable();
  const { view, snapshot, events } = table;
  const { position, last_turn: last } = view;
  const move = table.offer("move");
  const steps = move ? choices(move, "step").map(stepOf) : [];
  const lit = new Set(steps.map(({ path }) => path[0]));
  const [numbered, setNumbered] = useState(false);
  const [held, hold] = useState({});
  const { chosen = null, doubt = null } = held.offer === move?.id ? held : {};
  const { routes, known } = useRoutes(move, steps, chosen);
  const choose = (hex, second) => hold({ offer: move.id, chosen: hex, doubt: second });
  const send = ({ path }) => table.send(move, { step: path.join(">") });

  // A refusal belongs by the board, where the player is looking.
  useLayoutEffect(() => move && table.session.showsRefusalOf(move), [move?.id]);
  const refusal = !doubt && table.problem(move);

  function onHex(hex) {
    if (!move) return;
    const route = routes.get(hex);
    if (hex === chosen) choose(null);
    // Tapping a second piece nearly always means "this one instead", so landing on it has to be asked for.
    else if (lit.has(hex)) choose(hex, route);
    else if (route?.breaks.length) choose(chosen, route);
    else if (route) send(route);
    else if (chosen && !known) askFirst(hex);
    // Sent although it is out of reach, since the refusal says why.
    else if (chosen) send({ path: [chosen, hex] });
  }

  /** A far hex was tapped before its route was in, and the route may carry a warning. */
  async function askFirst(hex) {
    const reach = await api.get(`sessions/${snapshot.id}/board/reach/`, { from: chosen }).catch(() => null);
    const route = reach?.routes[hex] ?? { path: [chosen, hex], breaks: [] };
    if (route.breaks.length) choose(chosen, route);
    else send(route);
  }

  const current = { seat: position.turn.seat, steps: position.turn.over ? [] : position.turn.steps };
  const broken = doubt?.breaks.map((number) => position.notes.find((note) => note.number === number)).filter(Boolean);
  return html`<section class="playing" aria-label="The board">
    <${TurnBar} numbered=${numbered} setNumbered=${setNumbered} />
    <${Board}
      position=${position} label="The race" lit=${lit} chosen=${chosen} routes=${routes} marked=${marked} numbered=${numbered}
      trails=${[last ?? { steps: [] }, current]} news=${events.slice(-60).filter((event) => event.seq === snapshot.seq)}
      onHex=${onHex} onEscape=${() => choose(null)}
      hint=${!move ? "" : chosen ? "Now choose where it goes, near or far." : "Choose one of your pieces, or an assassin."}
    />
    ${refusal &&
    html`<div class="notice bad doubt" role="alert">
      <p class="grow">${refusal.detail}</p>
      <button type="button" class="small quiet" aria-label="Dismiss" onClick=${() => table.session.outbox.forgetRefusal()}><${Icon} name="close" /></button>
    </div>`}
    ${doubt &&
    html`<div class="notice ${broken.length ? "warn" : "info"} doubt" role="alert">
      <p class="grow">
        ${broken.length
          ? html`That breaks ${broken.map((note) => `note ${note.number}, “${note.rule.text}”`).join(" and ")}. The move stands, but the table may punish you.`
          : `Or did you mean to move there from (${doubt.path[0]})? That ${doubt.outcome}.`}
      </p>
      <button type="button" class="small" onClick=${() => send(doubt)}>${broken.length ? "Move anyway" : "Move there"}</button>
      <button type="button" class="small quiet" onClick=${() => choose(chosen)}>No</button>
    </div>`}
  </section>`;
}

/** It stays in place from move to move, so that a player who types never loses the focus or a half-written path. */
export function TypedPath() {
  const table = useTable();
  const id = useId();
  const [typed, setTyped] = useState("");
  const move = table.offer("move");
  async function onSubmit(event) {
    event.preventDefault();
    if (typed.trim() && (await table.send(move, { step: typed }))) setTyped((now) => (now === typed ? "" : now));
  }
  return html`<form class="typed-path" hidden=${!move} onSubmit=${onSubmit}>
    <div class="ask">
      <label class="ask-title" for=${id}>Or type a path</label>
      <input id=${id} value=${typed} placeholder="4,1 3,1 2,1" autocomplete="off" autocapitalize="off" spellcheck=${false} onInput=${({ target }) => setTyped(target.value)} />
    </div>
    <button aria-disabled=${Boolean(table.sending(move))}>Move</button>
  </form>`;
}
