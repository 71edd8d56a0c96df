// The expedition's table page. Its fights are sessions of their own, with the fight's page.
import { counted, html, Pane, useScreen, useTable } from "../../campaigns/table/kit.js";
import { CardEmblem } from "../card.js";
import { Controls, ScarForm } from "./controls.js";
import { Decks } from "./decks.js";
import { moment } from "./moments.js";
import { Journey, Outcome, verdict } from "./outcome.js";
import { usePicking } from "./picking.js";
import { Reward } from "./reward.js";
import { Route } from "./route.js";
import { Scene } from "./scene.js";

/** @import { View } from "./types.js" */

function Table() {
  const { view } = useTable();
  const picking = usePicking();
  const wide = useScreen().shape === "wide";
  const over = view.phase === "over";
  return html`<div class="trip ${picking ? "picking" : ""} ${over ? "over" : ""}">
    <${Route} />
    ${picking ? html`<${Reward} picking=${picking} />` : over ? wide && html`<${Pane}><${Journey} /><//>` : html`<${Scene} />`}
  </div>`;
}

/** @param {{ view: View }} table */
function status({ view: { phase, route, trail } }) {
  if (phase === "fork")
    return trail.length ? `Before stop ${trail.length + 1} of ${route.length}` : "Setting out";
  return `Stop ${trail.length} of ${route.length}`;
}

/** @type {(seat: number, table: { view: View }) => unknown} */
function seatDetail(seat, { view }) {
  const hero = view.heroes[seat];
  if (!hero?.present) return hero ? "in camp" : null;
  if (!hero.wounds) return null;
  const wounds = counted(hero.wounds, "Wound");
  return html`<span class="trip-wounds" role="img" aria-label=${wounds} title=${wounds}><${CardEmblem} card=${view.wound} />${hero.wounds}</span>`;
}

/**
 * An event's own words are on the stage, and a camp is one choice of several kinds.
 * @param {any} table
 */
function lead({ view, seat, offers }) {
  const first = offers.find((/** @type {{ awaited: boolean }} */ offer) => offer.awaited);
  if (view.phase === "event")
    return { ...first, label: "What does the party do?", help: "The most votes win." };
  if (view.heroes[seat].choice?.kind !== "camp") return first;
  return { ...first, label: "Make camp", help: "There is time to improve one card, or to remove one Wound." };
}

const DRAWN_HERE = ["vote", "attempt", "take_card", "take_track", "improve", "rest", "decline"];

export default {
  Table,
  PromptBody: Controls,
  promptBeside: true,
  panels: () => [{ id: "decks", title: "Decks", icon: "cards", Panel: Decks }],
  forms: { ...Object.fromEntries(DRAWN_HERE.map((type) => [type, null])), scar: ScarForm },
  status,
  seatDetail,
  lead,
  moment,
  verdict,
  Outcome,
};
