// What just happened: the card on top of the stack, or the last one that did something, and the deeds before it.
import { Face, Hint, html, percent, RuleLink, useTable } from "../../campaigns/table/kit.js";
import { Card, Picture, STAT_USES } from "../card.js";
import { squareName } from "../squares.js";
import { deedsIn } from "./deeds.js";
import { Die } from "./die.js";
import { chanceOf, faceOf, spaced } from "./names.js";

const LATELY = { events: 120, deeds: 8 };

function Deed({ deed: { seat, title, play, rolls, results } }) {
  const { name } = useTable();
  const target = play?.target ?? seat;
  return html`<li class="fight-deed">
    <${Face} seat=${seat} /><span class="sr-only">${name(seat)}: </span><b>${title}</b>
    ${play?.effect === null || play?.to ? html`<span>${play.to ? `to move to ${squareName(play.to)}` : "to stay put"}</span>` : ""}
    ${target !== seat && html`<span class="deed-target">→ <${Face} seat=${target} /><bdi>${name(target)}</bdi></span>`}
    <span class="deed-end">
      ${rolls.slice(0, 2).map((roll, place) => html`${place > 0 && html`<span class="muted">v</span>`}<${Die} ...${roll} />`)}
      ${results.map(({ words, tone }) => html`<span class="badge ${tone}">${words}</span>`)}
    </span>
  </li>`;
}

function Top({ play, said }) {
  const { view, name } = useTable();
  const card = faceOf(view, play.seat, play.card);
  return html`<div class="fight-top">
    <${Card} small card=${card} />
    <div>
      <p><b><bdi>${name(play.seat)}</bdi></b> ${play.priority !== "default" && html`<span class="badge">${spaced(play.priority)}</span>`}</p>
      <p class="muted">${said?.join(" ") || (play.effect === null ? "Discarded to move." : card.text[play.effect])}</p>
      ${view.chance !== null && html`<p class="fight-chance"><strong>${percent(view.chance)}</strong> ${chanceOf(view)}</p>`}
    </div>
  </div>`;
}

/** What the box holds until something has happened. */
function Primer() {
  const place = useTable().events.find((event) => event.type === "encounter_met")?.data;
  return html`<section class="fight-pile primer" aria-label="How a fight goes">
    ${place?.description && html`<p class="fight-place">${place.description}</p>`}
    <p class="fight-gist">Spend a card on its action, or to move. The red number is luck: at 0, the next hit puts you out.</p>
    <div class="fight-legend">
      <${Hint} name="fight-stats">${Object.entries(STAT_USES).map(([stat, use]) => html`<span><${Picture} name=${stat} /> <b>${stat}</b> ${use}</span>`)}<//>
      <${RuleLink} rule="brief">The rules in one minute<//>
    </div>
  </section>`;
}

export function Pile() {
  const { view: { scene }, events } = useTable();
  const deeds = deedsIn(events.slice(-LATELY.events)).slice(-LATELY.deeds);
  const open = scene.stack.at(-1);
  if (!open && !deeds.length && scene.round <= 1) return html`<${Primer} />`;
  const top = open ? { play: open } : deeds.at(-1);
  return html`<section class="fight-pile ${open ? "open" : ""}" aria-label="What just happened">
    ${top?.play && html`<${Top} key=${`${scene.stack.length}/${top.play.card}`} ...${top} />`}
    <ol class="fight-deeds plain">${deeds.toReversed().map((deed) => html`<${Deed} key=${deed.id} deed=${deed} />`)}</ol>
    ${!deeds.length && html`<p class="muted">No blows just lately.</p>`}
  </section>`;
}
