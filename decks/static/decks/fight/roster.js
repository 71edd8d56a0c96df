// Both teams: who plays each character, hands and conditions at a glance, and each deck on request. Luck is on the map.
import { counted, Dialog, Face, html, Icon, OfferButton, RuleLink, seatClass, SeatTags, useState, useTable } from "../../campaigns/table/kit.js";
import { Card, CardEmblem } from "../card.js";
import { Threats } from "./intent.js";
import { conditionsOf, faceOf, handSize, luckOf, ruleOf, TEAMS } from "./names.js";
import { useInspected } from "./shared.js";

/** One character's particulars, opened from its token or from the list. */
export function Inspected() {
  const { view, name } = useTable();
  const [seat, inspect] = useInspected();
  if (seat === null) return null;
  const character = view.scene.characters[seat];
  const copies = (pile, card) => character[pile].filter((each) => each === card).length;
  const places = { face_up: "face up", unseen: "unseen", played: "on the stack", discards: "discarded" };
  const cards = Object.keys(character.cards).sort((one, other) => copies("face_up", other) - copies("face_up", one));
  return html`<${Dialog} title=${name(seat)} onClose=${() => inspect(null)}>
    <div class="media">
      <${Face} seat=${seat} size="4rem" />
      <p class="fight-hint">
        <b>${character.deck}</b>: ${character.out ? "out" : luckOf(character)}${character.armor > 0 && `; armor ${character.armor}`}.
        Draws ${character.draw} a round and holds ${character.hold}. Unseen cards are in the draw pile or face down in the hand.
      </p>
    </div>
    <${Threats} seat=${seat} />
    <ul class="card-spread fight-deck">
      ${cards.map((card) => html`<li key=${card}>
        <${Card} card=${faceOf(view, seat, card)} dimmed=${!copies("unseen", card) && !copies("face_up", card)} />
        <span class="small">${Object.entries(places).filter(([pile]) => copies(pile, card)).map(([pile, words]) => `${copies(pile, card)} ${words}`).join(", ")}</span>
      </li>`)}
    </ul>
  <//>`;
}

function Member({ character }) {
  const table = useTable();
  const { view, snapshot, mine } = table;
  const [, inspect] = useInspected();
  const { seat } = character;
  const { player } = snapshot.seats[seat];
  const shown = seat === table.seat ? [] : (view.hands.find((hand) => hand.seat === seat)?.face_down ?? []);
  const chip = (name, note) => html`<span class="fight-chip" title=${view.rules_text[seat][name].join("\n")}>
    <${CardEmblem} card=${faceOf(view, seat, name)} /> ${name} ${note && html`<span class="muted">${note}</span>`}
  </span>`;
  const awaited = snapshot.waiting_for.includes(seat);
  return html`<li class="fight-member ${seatClass(seat)} ${character.out ? "is-out" : ""} ${awaited ? "is-awaited" : ""}" data-seat=${seat}>
    <${Face} seat=${seat} size="2.2rem" />
    <div class="member-line">
      <button type="button" class="quiet seat-name" title="See the deck and the discards" onClick=${() => inspect(seat)}><bdi>${table.name(seat)}</bdi></button>
      ${player && player !== table.name(seat) && html`<bdi class="muted">${player}</bdi>`}
      <${SeatTags} seat=${snapshot.seats[seat]} />
      ${awaited && html`<span role="img" aria-label="awaited"><${Icon} name="hourglass" /></span>`}
      ${view.turn_order?.[1] === seat && html`<span class="badge">next</span>`}
      ${character.planned && !awaited && html`<span class="badge good">has a plan</span>`}
      ${conditionsOf(character).map((each) => html`<${RuleLink} rule=${ruleOf(each)}><span class="badge ${each === "hidden" ? "info" : "bad"}">${each}</span><//>`)}
      ${mine.length > 1 && mine.includes(seat) && seat !== table.seat && !table.replay && html`<button type="button" class="small" onClick=${() => table.choose(seat)}>Play<span class="sr-only"> ${table.name(seat)}</span></button>`}
    </div>
    ${!character.out && html`<div class="member-line">
      ${!table.name(seat).startsWith(character.deck) && html`<bdi class="muted">${character.deck}</bdi>`}
      ${character.face_down > 0 && html`<span class="muted">${counted(handSize(character), "card")}</span>`}
      ${character.face_up.map((name) => chip(name, !character.open_hand && "face up"))}${shown.map((name) => chip(name))}
      ${character.armor > 0 && html`<span class="muted">armor ${character.armor}</span>`}
    </div>`}
  </li>`;
}

function GiveUp() {
  const offer = useTable().offer("concede");
  const [asking, setAsking] = useState(false);
  return offer && html`<button type="button" class="small quiet" onClick=${() => setAsking(true)}>${offer.label}</button>
    ${asking && html`<${Dialog} title="Give up this fight?" onClose=${() => setAsking(false)}>
      <p>${offer.help}</p>
      <div class="actions"><${OfferButton} offer=${offer} class="danger" onSent=${() => setAsking(false)} /></div>
    <//>`}`;
}

export function Roster() {
  const table = useTable();
  const { characters } = table.view.scene;
  const show = table.offer("show_hand");
  return html`<section class="fight-roster" aria-label="The teams">
    ${TEAMS.map((title, team) => {
      const members = characters.filter((each) => each.team === team);
      return members.length > 0 && html`<h2 class="eyebrow team-${team}"><i class="token-body" /> ${title}</h2>
        <ul class="plain">${members.map((each) => html`<${Member} key=${each.seat} character=${each} />`)}</ul>`;
    })}
    <div class="fight-tools">
      ${show && html`<${OfferButton} offer=${show} args=${{ show: !characters[table.seat].shows_hand }} class="small quiet" />`}<${GiveUp} />
    </div>
  </section>`;
}
