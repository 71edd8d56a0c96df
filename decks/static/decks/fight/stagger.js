// Picking the cards that a staggered enemy loses.
import { Actions, html, OfferButton, useState, useTable } from "../../campaigns/table/kit.js";
import { Card, CardBack } from "../card.js";
import { faceOf } from "./names.js";

export function StaggerForm({ offer }) {
  const { view } = useTable();
  const { items, minItems: needed } = offer.schema.properties.cards;
  const [picked, setPicked] = useState(items.oneOf.slice(0, needed).map((each) => each.const));
  const target = view.scene.characters[view.scene.blow.on];
  const toggle = (place) => () => setPicked(picked.includes(place) ? picked.filter((each) => each !== place) : [...picked, place].slice(-needed));
  return html`<ul class="card-spread fight-stagger" aria-label="Their hand">
      ${items.oneOf.map(({ const: place, title }) => html`<li key=${place}>
        ${place < target.face_up.length
          ? html`<${Card} small card=${faceOf(view, target.seat, title)} picked=${picked.includes(place)} onPick=${toggle(place)} />`
          : html`<${CardBack} small label=${title} picked=${picked.includes(place)} onPick=${toggle(place)} />`}
      </li>`)}
    </ul>
    <${Actions}>
      ${picked.length === needed
        ? html`<${OfferButton} offer=${offer} args=${{ cards: picked }} class="primary">Knock ${needed === 1 ? "it" : "them"} away<//>`
        : html`<button type="button" class="primary" aria-disabled="true">Pick ${needed - picked.length} more</button>`}
    <//>`;
}
