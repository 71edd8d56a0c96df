// Lays out the cards of a character's deck on its sheet.
import { html, render } from "../campaigns/table/ui.js";
import { Card } from "./card.js";

const spread = document.querySelector(".sheet-deck");
/** @type {{card: object, copies: number}[]} */
const cards = JSON.parse(document.querySelector("#sheet-deck")?.textContent ?? "[]");

if (spread) {
  render(
    cards.map(
      ({ card, copies }) => html`<li><${Card} small card=${card} tag=${copies > 1 && `×${copies}`} /></li>`,
    ),
    spread,
  );
}
