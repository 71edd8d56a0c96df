// A reward on the stage: the cards on offer above, and below them the deck that they would go into.
import { html, Icon, Pane } from "../../campaigns/table/kit.js";
import { Card, CardBack, CardEmblem } from "../card.js";

/** @import { Picking } from "./picking.js" */
/** @import { Held, Track } from "./types.js" */

/** @type {(held: Held) => string | null} */
export const copiesOf = ({ copies }) => (copies > 1 ? `× ${copies}` : null);

/** @param {{ picking: Picking, title: string, field: string, cards: Held[], tag: string }} props */
function OwnCards({ picking: { own, pick }, title, field, cards, tag }) {
  return html`<h3 class="eyebrow">${title}</h3>
    <${Pane} class="trip-own">
      <ul class="trip-deck plain" aria-label=${title}>
        ${cards.map(
          (held) => html`<li key=${held.value}>
            <${Card} small card=${held.card} picked=${held === own} tag=${held === own ? tag : copiesOf(held)} onPick=${() => pick({ [field]: held.value })} />
          </li>`,
        )}
      </ul>
    <//>`;
}

/** @param {{ picking: Picking }} props */
function NewCard({ picking }) {
  const { cards, card, held, pick } = picking;
  return html`<ul class="trip-offer dealt plain" aria-label="Cards on offer">
      ${cards.map((each) => html`<li key=${each.name}><${Card} card=${each} picked=${each === card} dimmed=${card && each !== card} onPick=${() => pick({ card: each.name })} /></li>`)}
    </ul>
    <${OwnCards} picking=${picking} title="In place of one of yours" field="replace" cards=${held} tag="goes" />`;
}

/** @param {{ picking: Picking }} props */
function Improvement({ picking }) {
  const { own, held } = picking;
  /** @type {(card: unknown, label: string) => unknown} */
  const shown = (card, label) =>
    card ? html`<${Card} card=${card} />` : html`<${CardBack} label=${label} />`;
  return html`<ul class="trip-offer plain" aria-label="Before and after">
      <li>${shown(own?.card, "No card is picked yet")}</li>
      <li class="trip-becomes" aria-label="becomes"><${Icon} name="right" /></li>
      <li class="dealt" key=${own?.value}>${shown(own?.improved, "What it would become")}</li>
    </ul>
    <${OwnCards} picking=${picking} title="Tap a card to see it improved" field="card" cards=${held.filter((each) => each.improved)} tag="better" />`;
}

/** @param {{ track: Track, picked: boolean, onPick: () => void }} props */
const OwnTrack = ({ track: { name, cards }, picked, onPick }) =>
  html`<button type="button" class="trip-track" aria-pressed=${picked} onClick=${onPick}>
    <b>${name}</b>
    ${cards.map((held) => html`<span><${CardEmblem} card=${held.card} /> ${held.card.name} ${copiesOf(held)}</span>`)}
  </button>`;

/** @param {{ picking: Picking }} props */
function NewTrack({ picking: { kind, hero, tracks, track, ownTrack, pick } }) {
  return html`<div class="trip-tabs" role="group" aria-label="Tracks on offer">
      ${tracks.map((each) => html`<button type="button" class="small" aria-pressed=${each === track} onClick=${() => pick({ track: each.name })}>${each.name}</button>`)}
    </div>
    <ul class="trip-offer dealt plain" key=${track.name} aria-label=${`The cards of ${track.name}`}>
      ${track.cards.map((held) => html`<li><${Card} card=${held.card} tag=${copiesOf(held)} /></li>`)}
    </ul>
    ${
      kind === "track" &&
      html`<h3 class="eyebrow">In place of one of yours</h3>
        <${Pane} class="trip-own" role="group" aria-label="Your tracks">
          ${hero.tracks.map((each, place) => html`<${OwnTrack} track=${each} picked=${each === ownTrack} onPick=${() => pick({ replace: place })} />`)}
        <//>`
    }`;
}

/** @param {{ picking: Picking }} props */
export function Reward({ picking }) {
  const Shown = picking.tracks.length ? NewTrack : picking.cards.length ? NewCard : Improvement;
  return html`<section class="trip-reward" aria-label="Your reward"><${Shown} key=${picking.offer.id} picking=${picking} /></section>`;
}
