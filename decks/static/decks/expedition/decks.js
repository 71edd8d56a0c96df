// Each hero's deck as it is now, Wounds and all.
import { Face, html, useState, useTable } from "../../campaigns/table/kit.js";
import { Card } from "../card.js";
import { copiesOf } from "./reward.js";

/** @import { View } from "./types.js" */

export function Decks() {
  const table = useTable();
  /** @type {View} */
  const { heroes, wound } = table.view;
  const [chosen, choose] = useState(null);
  const { seat, tracks, wounds, gained } = heroes[chosen ?? table.seat] ?? heroes[0];
  const hurts = { name: "Wounds", cards: [{ card: wound, copies: wounds, value: "", improved: null }] };
  return html`<section class="trip-decks" aria-label="Decks">
    ${
      heroes.length > 1 &&
      html`<div class="trip-tabs" role="group" aria-label="Whose deck">
        ${heroes.map((hero) => html`<button type="button" class="small" aria-label=${table.name(hero.seat)} aria-pressed=${hero.seat === seat} onClick=${() => choose(hero.seat)}><${Face} seat=${hero.seat} /></button>`)}
      </div>`
    }
    ${[...tracks, ...(wounds ? [hurts] : [])].map(
      ({ name, cards }) => html`<h3 class="eyebrow">${name}</h3>
        <ul class="plain">
          ${cards.map((held) => {
            const tag = [gained.includes(held.card.name) && "new", copiesOf(held)].filter(Boolean).join(" ");
            return html`<li><${Card} card=${held.card} tag=${tag} /></li>`;
          })}
        </ul>`,
    )}
  </section>`;
}
