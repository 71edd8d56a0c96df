// What is shown for a moment over the stage, as it happens.
import { html, Moment } from "../../campaigns/table/kit.js";
import { Card } from "../card.js";
import { Die } from "../fight/die.js";
import { StopMark } from "./stops.js";

/** @import { Happened, View } from "./types.js" */

/** @type {(view: View, seat: number, name: string) => unknown} */
function heldCard(view, seat, name) {
  const held = view.heroes[seat].tracks.flatMap(({ cards }) => cards).find(({ card }) => card.name === name);
  return held && html`<${Card} small card=${held.card} />`;
}

/**
 * @param {Happened} event
 * @param {{ view: View, seat: number | null, name: (seat: number) => string }} table
 */
export function moment({ type, data }, { view, seat, name }) {
  // A friend's pick must not cover the cards that the viewer is still choosing among.
  if (data.seat !== undefined && data.seat !== seat && view.heroes[seat ?? -1]?.choice) return undefined;
  /** @type {(picture: unknown, title: string, tone?: string, words?: string) => unknown} */
  const show = (picture, title, tone = "good", words = "") =>
    html`<${Moment} picture=${picture} seat=${data.seat} tone=${tone} title=${title}>${words}<//>`;
  switch (type) {
    case "stop_reached":
      return show(
        html`<${StopMark} stop=${data} />`,
        `Stop ${data.number}`,
        "accent",
        data.tied ? "A coin decides." : "",
      );
    case "fate_met":
      return data.die
        ? show(html`<${Die} die=${data.die} bonus=${0} />`, data.choice, "accent", data.effect)
        : undefined;
    case "obstacle_tried": {
      const die = html`<${Die} die=${data.die} bonus=${data.total - data.die} />`;
      const [verdict, tone] = data.passed ? ["gets past", "good"] : ["comes to grief", "bad"];
      return show(die, `${name(data.seat)} ${verdict}`, tone, `${data.total} against ${data.against}`);
    }
    case "card_taken":
      return show(heldCard(view, data.seat, data.card), `${name(data.seat)} takes ${data.card}`);
    case "card_improved":
      return show(heldCard(view, data.seat, data.into), `${name(data.seat)} improves ${data.card}`);
    case "track_taken":
      return show(undefined, `${name(data.seat)} takes up ${data.track}`);
    case "wounds_changed":
      return data.change > 0
        ? show(html`<${Card} small card=${view.wound} />`, `${name(data.seat)} is wounded`, "bad")
        : show(undefined, `${name(data.seat)} feels better`);
    default:
      return undefined;
  }
}
