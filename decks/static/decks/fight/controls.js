// The prompt's body: what is being asked, what to do with the picked card, and the ways to pass.
import { Actions, choices, html, Icon, OfferButton, percent, useScreen, useState, useTable } from "../../campaigns/table/kit.js";
import { aimOdds, aimTitle, useChoice } from "./choice.js";
import { chanceOf } from "./names.js";
import { OrdersDialog, SkipEmpty, useOrders } from "./orders.js";
import { PlanControls } from "./plan.js";
import { Reading, Uses } from "./reading.js";

const MOST_BUTTONS = 2;

function Situation() {
  const { view, snapshot, seat } = useTable();
  const saidByTheHeading = ["choose", "prepare"].includes(view.scene.step) && snapshot.waiting_for.includes(seat);
  return !saidByTheHeading && html`<p class="fight-situation">${view.situation} ${view.chance !== null && html`<span class="badge accent">${percent(view.chance)} ${chanceOf(view)}</span>`}</p>`;
}

/** The server lists the best card first. */
function ContestReveal({ choice }) {
  if (!choice.offer?.schema.properties.reveal || choice.use?.kind !== "action") return null;
  const [best] = choices(choice.offer, "reveal");
  return html`<label class="check small">
    <input type="checkbox" checked=${Boolean(choice.reveal)} onChange=${({ target }) => choice.pickReveal(target.checked ? best.value : null)} />
    <span>If another responds too, reveal ${best.title}</span>
  </label>`;
}

function nextTap({ card, use, spots, showing, usable, whyNot }) {
  if (!use) return showing && usable(card) ? "" : (whyNot ?? "You cannot play a card just now.");
  const count = (kind) => spots.filter((spot) => spot.kind === kind).length;
  if (use.type === "slide") return count("step") ? "Tap where they slide to." : "Tap whom to slide.";
  if (use.type === "move") return [use.effect === null && whyNot, count("step") && "Tap a lit square to move."].filter(Boolean).join(" ");
  return count("mark") > MOST_BUTTONS ? "Tap its target on the map." : "";
}

/** Buttons for the picked card. Before one is picked, an answer that needs no aiming is one tap. */
function Plays({ choice }) {
  const table = useTable();
  const { card, showing, aims, ready } = choice;
  if (showing) {
    const options = choices(showing, "card");
    const shown = card === null && showing.type === "reveal" ? options[0] : options.find((each) => each.value === card);
    if (!shown) return showing.type === "prepare" && html`<button type="button" class="primary" aria-disabled="true">Tap a card first</button>`;
    return html`<${OfferButton} offer=${showing} args=${{ card: shown.value }} class="primary">${showing.type === "reveal" ? "Reveal" : "Start with"} ${shown.title}<//>`;
  }
  const unplaced = aims.filter(({ aim }) => !aim.to && !aim.direction);
  const aimed = unplaced.filter(({ use }) => use.type !== "move");
  const answers = table.view.scene.step === "choose" ? [] : ready.slice(0, MOST_BUTTONS);
  const plays = card === null ? answers : unplaced.filter(({ use }) => use.type === "move" || aimed.length <= MOST_BUTTONS);
  return plays.map((play) => {
    const [title, odds] = [aimTitle, aimOdds].map((words) => words(table, play.use, play.aim));
    const note = card === null ? (play.use.kind === "modifier" ? odds : `${title} ${odds}`) : play.use.type === "move" ? "discard it" : odds;
    return html`<button type="button" class=${play.use.type === "move" ? "" : "primary"} key=${play.aim.value} data-play=${play.aim.value}
      aria-disabled=${Boolean(table.sending(choice.offer))} onClick=${() => choice.play(play)}>${card === null ? play.use.card : title} ${note && html`<small>${note}</small>`}</button>`;
  });
}

function OnePlay({ choice, orders, more }) {
  const table = useTable();
  const { card, offer, showing } = choice;
  const pass = table.offer("pass");
  const empty = pass && !offer && !showing;
  const picking = offer && card === null && table.view.scene.step === "choose";
  return html`${card === null
      ? html`<${Situation} />${picking && html`<p class="fight-hint"><strong>${!offer.awaited && "You may act for your team. "}Tap a card.</strong></p>`}`
      : html`<${Uses} choice=${choice} /><${Reading} card=${card} use=${choice.use} next=${nextTap(choice)} /><${ContestReveal} choice=${choice} />`}
    ${empty && card === null && html`<${SkipEmpty} orders=${orders} onTicked=${() => table.send(pass, {})} />`}
    ${(pass || offer || showing) && html`<${Actions}>
      <${Plays} choice=${choice} />
      <${OfferButton} offer=${pass} class=${empty ? "primary" : ""} />
      ${picking && !pass && html`<button type="button" class="primary" aria-disabled="true">Tap a card first</button>`}
      ${more}
    <//>`}`;
}

/** Ways to pass for longer, or for all of a player's characters. */
function Rests({ orders }) {
  const table = useTable();
  const { scene } = table.view;
  if (!table.offer("pass")) return null;
  const team = (seat) => scene.characters[seat].team;
  const all = table.snapshot.offers.filter((offer) => offer.type === "pass" && team(offer.seat) === team(table.seat));
  const passAll = () => Promise.all(all.map((offer) => table.send(offer, {})));
  const passAnd = (order) => async () => (await passAll()).every(Boolean) && orders.change(order);
  const onStack = ["respond", "modify"].includes(scene.step);
  return html`${all.length > 1 && html`<button type="button" class="small quiet" onClick=${passAll}>Pass for all ${all.length}</button>`}
    ${onStack && html`<button type="button" class="small quiet" title="Skip me until these cards are settled" onClick=${passAnd({ pass_stack: scene.stack_number })}>Pass this stack</button>`}
    ${(onStack || scene.step === "choose") && html`<button type="button" class="small quiet" title="Skip me, unless I must play or roll" onClick=${passAnd({ pass_round: scene.round })}>Pass this round</button>`}`;
}

/** Why somebody who is passing this round is asked all the same. */
function StillAsked() {
  const { view, snapshot, seat, offer } = useTable();
  const { step } = view.scene;
  if (!snapshot.waiting_for.includes(seat) || ["respond", "modify"].includes(step) || (step === "choose" && offer("pass"))) return null;
  return html`<p class="fight-hint">
    You are passing this round, but ${step === "choose" ? "you hold more cards than you may keep, so one must be spent." : "your own rolls and wounds are still yours to answer."}
  </p>`;
}

export function Controls() {
  const table = useTable();
  const choice = useChoice();
  const orders = useOrders();
  const [ordering, setOrdering] = useState(false);
  const tall = useScreen().shape === "tall";
  const me = table.view.scene.characters[table.seat];
  if (!me || me.out) return html`<${Situation} />`;
  if (table.offer("stagger")) return null;
  const resting = orders.now?.pass_round === table.view.scene.round;
  const busy = choice.card !== null || choice.steps?.length > 0;
  const turnButton = (type) => html`<${OfferButton} offer=${table.offer(type)} class="small quiet" title=${table.offer(type)?.help} />`;
  const rarely = !choice.planning && html`${turnButton("give_way")}<${Rests} orders=${orders} />`;
  // A phone's prompt has no room for a row of rare buttons, so there they go behind one at the foot.
  const tucked = tall && Boolean(choice.offer ?? choice.showing ?? table.offer("pass"));
  const ordersButton = orders.now?.policy && html`<button type="button" class="small quiet fight-orders" onClick=${() => setOrdering(true)}>
    <${Icon} name="flag" /> Orders${orders.now.use_policy && html`<span class=${tucked ? "sr-only" : ""}>: policy on</span>`}
  </button>`;
  const more = tucked && !busy && ordersButton;
  return html`<div class="fight-controls ${busy ? "busy" : ""}">
    ${choice.outrun && html`<p class="fight-hint" role="status">${table.name(choice.outrun.by)} got in first, so your ${choice.outrun.card} was not played.</p>`}
    ${resting && html`<${StillAsked} />`}
    ${choice.planning ? html`<${PlanControls} plan=${choice} more=${more} />` : html`<${OnePlay} choice=${choice} orders=${orders} more=${more} />`}
    <div class="fight-tools">
      ${turnButton("take_turn")}${choice.planning && turnButton("give_way")}${!tucked && rarely}
      ${resting && html`<button type="button" class="small quiet" onClick=${() => orders.change({ pass_round: null })}>
        <${Icon} name="close" /> Stop passing this round
      </button>`}
      ${!tucked && ordersButton}
    </div>
    ${ordering && orders.now && html`<${OrdersDialog} orders=${orders} onClose=${() => setOrdering(false)}>
      ${tucked && html`<div class="fight-rests" onClick=${() => setOrdering(false)}>${rarely}</div>`}
    <//>`}
  </div>`;
}
