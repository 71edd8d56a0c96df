// The viewer's hand, or the whole deck while a card is being prepared.
import { html, useTable } from "../../campaigns/table/kit.js";
import { Card } from "../card.js";
import { faceOf } from "./names.js";

export function Hand({ choice }) {
  const table = useTable();
  const { view, seat } = table;
  if (!view.hands.some((each) => each.seat === seat)) return null;
  const me = view.scene.characters[seat];
  const preparing = Boolean(table.offer("prepare"));
  const { names } = choice;
  const tagOf = (place) => choice.tagOf(place) ?? (!preparing && place < me.face_up.length ? "face up" : null);

  return html`<ul class="fight-hand plain" style=${{ "--cards": names.length }} aria-label=${preparing ? "Your deck" : "Your hand"}>
    ${names.map((name, place) => html`<li key=${`${name}/${names.slice(0, place).filter((each) => each === name).length}`}>
      <${Card}
        card=${faceOf(view, seat, name)}
        picked=${choice.place === place}
        dimmed=${!choice.usable(name)}
        tag=${tagOf(place)}
        data-card=${name}
        onPick=${() => choice.pickCard(name, place)}
      />
    </li>`)}
    ${!names.length && html`<li class="fight-no-cards">${me.out ? "You are out of this fight." : "Your hand is empty until the next draw."}</li>`}
  </ul>`;
}
