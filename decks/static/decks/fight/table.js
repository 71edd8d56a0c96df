// The fight's table page. Everything that may be done, and every chance shown, comes from the view.
import { html, SeatNames, useLayoutEffect, useRef, useTable } from "../../campaigns/table/kit.js";
import { ARROWS } from "../squares.js";
import { Arena } from "./arena.js";
import { useBeats } from "./beats.js";
import { useChoice } from "./choice.js";
import { Controls } from "./controls.js";
import { Hand } from "./hand.js";
import { Outcome, verdict } from "./outcome.js";
import { Pile } from "./pile.js";
import { Inspected, Roster } from "./roster.js";
import { StaggerForm } from "./stagger.js";

/** A square or a card that had the focus goes once it is played. The hand is where the next choice starts. */
function useFocusInHand(root) {
  const held = useRef(false);
  held.current = root.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (held.current && document.activeElement === document.body) root.current.querySelector(".fight-hand button")?.focus({ preventScroll: true });
  });
}

function Table() {
  const table = useTable();
  const choice = useChoice();
  const beats = useBeats();
  const root = useRef();
  useFocusInHand(root);
  const { scene } = table.view;
  const { rows } = scene.map;
  function onKeyDown(event) {
    if (event.key === "Escape") choice.pickCard(null);
    const spot = root.current.querySelector('.fight-spot[tabindex="0"]');
    if (!spot || !(event.key in ARROWS) || !event.target.matches(".fight-hand button")) return;
    event.preventDefault();
    spot.focus();
  }
  return html`<div class="fight ${table.offer("prepare") ? "preparing" : ""} ${scene.step === "over" ? "over" : ""}" ref=${root} data-question=${scene.prompt}
      style=${{ "--columns": rows[0].length, "--rows": rows.length }} onKeyDown=${onKeyDown} onClickCapture=${beats.skip}>
      <${Arena} choice=${choice} beats=${beats} />
      <${Pile} />
      ${scene.step !== "over" && html`<${Hand} choice=${choice} />`}
    </div>
    <${Inspected} />`;
}

function stage({ scene, heat }) {
  if (scene.obstacles.length) return "On the way";
  if (!scene.round) return "Preparing";
  return scene.tempo === "brisk" ? `Round ${scene.round}${heat ? ` · attacks +${heat}` : ""}` : `Round ${scene.round} of ${scene.numbers.rounds}`;
}

/** Its title among the options is its name, and then a few words in brackets. The arena has no group. */
function encounterName({ page, snapshot }) {
  const chosen = page.optionsSchema?.properties.encounter.oneOf.find((each) => each.const === snapshot.options.encounter);
  return chosen?.["x-group"] && chosen.title.replace(/ \([^(]*\)$/, "");
}

const status = (table) => [stage(table.view), encounterName(table)].filter(Boolean).join(" · ");

/** Bots answer in a moment, so they go unnamed. In a classic fight the first card played takes a team's turn. */
function waiting({ view: { scene }, snapshot: { waiting_for, seats }, seat }, names) {
  const others = waiting_for.filter((each) => each !== seat);
  const people = others.filter((each) => !seats[each].bot);
  const awaited = waiting_for.includes(seat);
  if (!people.length) {
    const foes = seat !== null && others.every((each) => scene.characters[each].team !== scene.characters[seat].team);
    return awaited ? "" : foes ? "The other side is moving" : "The fight goes on";
  }
  if (scene.step === "choose" && scene.tempo !== "brisk" && waiting_for.length > 1)
    return awaited ? html`${names} may act instead: the first card played takes your team’s turn.` : html`Waiting for any one of ${names}`;
  return html`${awaited ? "Also waiting" : "Waiting"} for <${SeatNames} seats=${people} />`;
}

/** In a brisk fight the page asks for the whole round where the server asks for one action. */
function lead({ view, offer }) {
  if (view.scene.step !== "choose" || !offer("plan")) return undefined;
  const help = "Spare cards carry you into reach.";
  return { ...offer("play"), label: "Plan your round", help, rule: "plan" };
}

function heading(offer, { view: { scene }, seat }) {
  if (offer.type === "pass" && scene.step !== "choose") return "You hold no answer";
  const top = scene.step === "respond" && scene.stack.at(-1);
  const aimedAtMe = top && top.target === seat && scene.characters[top.seat].team !== scene.characters[seat].team;
  return aimedAtMe ? "You are under attack" : undefined;
}

function line(event) {
  if (event.type === "encounter_met") return html`<p class="fight-place"><strong>${event.data.name}</strong> ${event.data.description}</p>`;
  if (event.type === "round_began") return html`<strong class="fight-round">${event.text}</strong>`;
  const saidAlready = event.type === "character_moved" && event.data.how !== "slides";
  return saidAlready || (event.type === "answer_sealed" && !event.data.card) ? null : undefined;
}

const DRAWN_HERE = ["play", "pass", "reveal", "prepare", "plan", "cancel_plan", "show_hand", "give_way", "take_turn", "concede"];

export default {
  Table,
  PromptBody: Controls,
  promptBeside: true,
  places: ["seats"],
  panels: () => [{ id: "teams", title: "Teams", icon: "users", Panel: Roster }],
  forms: { ...Object.fromEntries(DRAWN_HERE.map((type) => [type, null])), stagger: StaggerForm },
  secret: true,
  wins: ["wins", "win"],
  status,
  lead,
  heading,
  waiting,
  line,
  verdict,
  Outcome,
};
