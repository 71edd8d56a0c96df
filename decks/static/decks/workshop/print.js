// A deck on paper: every copy of every card, at the size of a poker card.
import { api } from "../../campaigns/table/api.js";
import { html } from "../../campaigns/table/ui.js";
import { counted } from "../../campaigns/table/words.js";
import { Card } from "../card.js";
import { here, pageOf, thisRow } from "./place.js";

export async function load() {
  const [deck, review] = await Promise.all([thisRow("decks"), api.get(`decks/${here.id}/review/`)]);
  return { deck, review };
}

export function Page({ deck, review }) {
  return html`
    <div class="page-head">
      <div>
        <h1>${deck.name}</h1>
        <p class="small muted">${counted(review.size, "card")} of 63 × 88 mm, nine to a sheet of A4 or Letter. Print at 100%, and cut along the borders.</p>
      </div>
      <div class="cluster"><a href=${pageOf(`decks/${deck.id}/`)}>Back to the deck</a><button class="primary" onClick=${() => print()}>Print</button></div>
    </div>
    <div class="print-sheet">${review.cards.flatMap(({ card, copies }) => Array.from({ length: copies }, () => html`<${Card} card=${card} />`))}</div>`;
}
