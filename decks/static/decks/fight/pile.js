// The stack as a pile of cards. Between stacks it shows the last one, and how that came out.
import { html, percent, SeatName, useTable } from "../../campaigns/table/kit.js";
import { Card, CardEmblem } from "../card.js";
import { faceOf, spaced, squareName } from "./names.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const OUTCOMES = ["action_resolved", "luck_changed", "condition_inflicted", "cards_lost", "reacted", "card_revealed", "obstacle_met", "obstacle_rolled", "obstacle_faced"];

function Roll({ seat, kind, die, bonus }) {
  return html`<li class="fight-roll">
    <svg class="fight-die" viewBox="0 0 24 24" role="img" aria-label=${`rolled ${die}`}>
      <rect x="1" y="1" width="22" height="22" rx="5" />
      ${PIPS[die].map((pip) => html`<circle cx=${6.5 + 5.5 * (pip % 3)} cy=${6.5 + 5.5 * Math.floor(pip / 3)} r="2" />`)}
    </svg>
    <span class="number">${bonus ? `${bonus < 0 ? "−" : "+"} ${Math.abs(bonus)} ` : ""}= <strong>${die + bonus}</strong></span>
    <span class="grow"><${SeatName} seat=${seat} /> <span class="muted">${kind}</span></span>
  </li>`;
}

function Aim({ play }) {
  if (play.to) return `to ${squareName(play.to)}`;
  if (play.target === null || play.target === play.seat) return play.effect === null ? "stays put" : play.direction;
  return html`→ <${SeatName} seat=${play.target} /> ${play.direction}`;
}

function Layer({ play, top, modifiers }) {
  const { view } = useTable();
  const card = faceOf(view, play.seat, play.card);
  return html`<li class="fight-layer ${top ? "top" : ""}">
    <${Card} small card=${card} />
    <div class="layer-words">
      <p><${SeatName} seat=${play.seat} /> <${Aim} play=${play} /> ${play.priority !== "default" && html`<span class="badge">${spaced(play.priority)}</span>`}</p>
      ${top && html`<p class="muted">${play.effect === null ? "Discarded to move." : card.text[play.effect]}</p>`}
      ${top && view.chance !== null && html`<p class="fight-chance"><strong>${percent(view.chance)}</strong> to succeed</p>`}
      ${top && modifiers.map((each) => html`<p><${CardEmblem} card=${faceOf(view, each.seat, each.card)} /> ${each.card} <span class="muted">by</span> <${SeatName} seat=${each.seat} /></p>`)}
    </div>
  </li>`;
}

/** The events of the latest stack or obstacle. */
function latest(events) {
  const standing = events.filter((event) => !event.withdrawn);
  const start = standing.findLastIndex((event) => ["card_played", "obstacle_met"].includes(event.type));
  return start < 0 ? [] : standing.slice(start);
}

export function Pile() {
  const { view, events } = useTable();
  const { scene } = view;
  const story = latest(events);
  const played = story.filter((event) => ["card_played", "card_answered"].includes(event.type)).map((event) => event.data);
  const open = scene.stack.length > 0;
  const actions = open ? scene.stack : played.filter((each) => each.kind !== "modifier").map((each) => each.play);
  const modifiers = open ? scene.modifiers : played.filter((each) => each.kind === "modifier").map((each) => each.play);
  const title = open ? "The stack" : story[0]?.type === "obstacle_met" ? "On the way" : actions.length ? "The last stack" : "The stack";
  return html`<section class="fight-pile card flat ${open ? "open" : ""}" aria-label="The stack">
    <h2 class="eyebrow">${title}</h2>
    ${!story.length && !open && html`<p class="muted small">Actions pile up here. The top one resolves first.</p>`}
    ${actions.length > 0 && html`<ol class="fight-layers plain">
      ${actions.map((play, depth) => html`<${Layer} key=${`${scene.stack_number}/${depth}`} play=${play} top=${depth === actions.length - 1} modifiers=${modifiers} />`)}
    </ol>`}
    <ol class="fight-outcomes plain">
      ${story.map((event) => event.type === "rolled" ? html`<${Roll} key=${event.id} ...${event.data} />` : OUTCOMES.includes(event.type) && html`<li key=${event.id}>${event.text}</li>`)}
    </ol>
  </section>`;
}
