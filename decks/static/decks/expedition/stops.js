// Stops, as every part of the page names and draws them.
import { Face, html } from "../../campaigns/table/kit.js";
import { stopPicture } from "../art/stops.js";

/** @import { Stop, View } from "./types.js" */

export const KIND_WORDS = {
  fight: "Fight",
  elite: "Elite",
  obstacle: "Obstacle",
  event: "Odd",
  camp: "Camp",
  boss: "Boss",
};

/** @type {(view: View) => Stop | undefined} */
export const latestStop = ({ route, trail }) => route[trail.length - 1]?.[trail[trail.length - 1]];

/** @param {{ stop: Pick<Stop, "kind"> & Partial<Stop> }} props */
export function StopMark({ stop: { kind, name, foes } }) {
  const portrait = kind === "boss" && foes?.[0]?.portrait;
  return html`<span class="stop-mark kind-${kind}">
    <img src=${portrait || stopPicture(kind, name ?? "")} alt="" />
  </span>`;
}

/** @param {{ seats: number[], label?: string }} props */
export const Faces = ({ seats, label }) =>
  seats.length > 0 &&
  html`<span class="trip-faces" role=${label && "img"} aria-label=${label}>${seats.map((seat) => html`<${Face} key=${seat} seat=${seat} />`)}</span>`;
