// Playing on the board: choosing a piece and a hex, and typing a path.
import { api, choices, html, Icon, seatClass, useLayoutEffect, useScreen, useState, useTable } from "../campaigns/table/kit.js";
import { useAnswer } from "./asking.js";
import { Board, routeWords } from "./board.js";
import { isLow } from "./geometry.js";
import { useFoot } from "./phone.js";
import { useSpotlit } from "./spotlight.js";
import { hexesAtIssue } from "./voting.js";

export function MovesLeft() {
  const { turn } = useTable().view.position;
  const left = turn.over ? 0 : Math.max(0, turn.moves - turn.steps.length);
  return html`<span class="pips ${seatClass(turn.seat)}" aria-hidden="true">
      ${Array.from({ length: turn.moves }, (_, index) => html`<i class=${index < left ? "" : "spent"} />`)}
    </span>
    <span class="moves-left">${left}<span class="sr-only"> of ${turn.moves} moves</span> left</span>`;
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

/** A move that is asked about first: it breaks a note, lands on a piece that could be chosen, or was tapped on an edge. */
function Doubt({ route, chosen, onYes, onNo }) {
  const low = isLow(route.path.at(-1), useFoot());
  const { notes } = useTable().view.position;
  const broken = notes.filter((note) => route.breaks.includes(note.number));
  const question = broken.length
    ? `That breaks ${broken.map((note) => `note ${note.number}, “${note.rule.text}”`).join(" and ")}. The move stands, but the table may punish you.`
    : route.path[0] === chosen
      ? `${routeWords(route)}.`
      : `Or did you mean to land on this piece? That ${route.outcome}.`;
  return html`<div class="notice ${broken.length ? "warn" : "info"} doubt ${broken.length ? "" : "brief"} ${low ? "above" : ""}" role="alert">
    <p class="grow">${question}</p>
    <button type="button" class=${broken.length ? "" : "primary"} onClick=${onYes}>${broken.length ? "Move anyway" : "Move there"}</button>
    <button type="button" class="quiet" aria-label="No" onClick=${onNo}><${Icon} name="close" /></button>
  </div>`;
}

export function Playing() {
  const table = useTable();
  const { view, snapshot, events } = table;
  const { marked = hexesAtIssue(view), ...drafted } = useSpotlit() ?? {};
  const position = { ...view.position, ...drafted };
  const last = view.last_turn;
  const move = table.offer("move");
  const steps = move ? choices(move, "step").map(stepOf) : [];
  const lit = new Set(steps.map(({ path }) => path[0]));
  const [numbered, setNumbered] = useState(false);
  const [held, hold] = useState({});
  const { chosen = null, doubt = null } = held.offer === move?.id ? held : {};
  const { routes, known } = useRoutes(move, steps, chosen);
  const send = ({ path }) => table.send(move, { step: path.join(">") });

  // A refusal belongs by the board, where the player is looking.
  useLayoutEffect(() => move && table.session.showsRefusalOf(move), [move?.id]);
  const refusal = !doubt && table.problem(move);

  // The keyboard follows a vote or a rule to the prompt, or its owner would be left on a board that no longer answers.
  const asked = !move && table.offers.find(({ awaited }) => awaited)?.id;
  useLayoutEffect(() => {
    if (asked && document.activeElement.closest(".playing")) document.querySelector("[data-refocus]").focus();
  }, [asked]);

  function choose(hex, route) {
    if (refusal) table.session.outbox.forgetRefusal();
    hold({ offer: move.id, chosen: hex, doubt: route });
  }

  async function onHex(hex, sure) {
    if (!move) return;
    if (hex === chosen) return choose(null);
    // Tapping a second piece nearly always means "this one instead", so landing on it has to be asked for.
    if (lit.has(hex)) return choose(hex, routes.get(hex));
    if (!chosen) return;
    // A far hex may be tapped before its route is in, and the route may carry a warning.
    const route = routes.get(hex) ?? (known ? null : (await api.get(`sessions/${snapshot.id}/board/reach/`, { from: chosen }).catch(() => null))?.routes[hex]);
    // Sent although it is out of reach, since the refusal says why.
    if (!route) return sure && (choose(chosen), send({ path: [chosen, hex] }));
    const meant = sure || doubt?.path.at(-1) === hex;
    if (meant && !route.breaks.length) send(route);
    else choose(chosen, route);
  }

  const current = { seat: position.turn.seat, steps: position.turn.over ? [] : position.turn.steps };
  return html`<section class="playing" aria-label="The board">
    <${Board}
      position=${position} label="The race" lit=${lit} chosen=${chosen} routes=${routes} proposed=${doubt} marked=${marked} numbered=${numbered}
      trails=${[last ?? { steps: [] }, current]} news=${events.slice(-60).filter((event) => event.seq === snapshot.seq)}
      onHex=${onHex} onEscape=${() => choose(null)}
      hint=${!move ? "" : chosen ? "Now choose a hex. Numbers count the moves." : "Choose one of your pieces, or an assassin."}
    >
      <button type="button" class="quiet small board-corner" aria-pressed=${numbered} onClick=${() => setNumbered(!numbered)}>Coordinates</button>
    <//>
    ${refusal &&
    html`<div class="notice bad doubt" role="alert">
      <p class="grow">${refusal.detail}</p>
      <button type="button" class="small quiet" aria-label="Dismiss" onClick=${() => table.session.outbox.forgetRefusal()}><${Icon} name="close" /></button>
    </div>`}
    ${doubt && html`<${Doubt} route=${doubt} chosen=${chosen} onYes=${() => send(doubt)} onNo=${() => choose(chosen)} />`}
  </section>`;
}

/** It stays in place from move to move, so that a player who types never loses the focus or a half-written path. */
export function WaysToMove() {
  const table = useTable();
  const [typed, setTyped] = useState("");
  const move = table.offer("move");
  // On a phone the board needs the room, and nobody types coordinates with a thumb.
  const wide = useScreen().shape === "wide";
  async function onSubmit(event) {
    event.preventDefault();
    if (typed.trim() && (await table.send(move, { step: typed }))) setTyped((now) => (now === typed ? "" : now));
  }
  return html`<div class="ways-to-move" hidden=${!move || !wide}>
    <details class="offer-more">
      <summary>Type a path instead</summary>
      <form class="typed-path" onSubmit=${onSubmit}>
        <input aria-label="Path" value=${typed} placeholder="4,1 3,1 2,1" autocomplete="off" autocapitalize="off" spellcheck=${false} onInput=${({ target }) => setTyped(target.value)} />
        <button aria-disabled=${Boolean(table.sending(move))}>Move</button>
      </form>
    </details>
  </div>`;
}
