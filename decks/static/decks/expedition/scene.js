// Under the map: the place that the party is at, how things went there, and what waits beyond a fork.
import { Face, html, Icon, Pane, SeatName, useTable } from "../../campaigns/table/kit.js";
import { Card } from "../card.js";
import { latestStop, StopMark } from "./stops.js";

/** @import { Happened, Stop, View } from "./types.js" */

const OUTCOMES = ["stop_fought", "fate_met", "obstacle_tried", "wounds_changed"];

/** How the latest stop went, in the log's words. */
export function Lately() {
  /** @type {Happened[]} */
  const events = useTable().events.filter((/** @type {Happened} */ event) => !event.withdrawn);
  const since = events.slice(events.findLastIndex((event) => event.type === "stop_reached") + 1);
  const lines = since.filter((event) => OUTCOMES.includes(event.type)).map((event) => event.text);
  return lines.length > 0 && html`<p class="trip-lately">${lines.join(" ")}</p>`;
}

/** @param {{ stop: Stop, here: boolean }} props */
function Place({ stop, here }) {
  const mark = html`<${StopMark} stop=${stop} />`;
  return html`<article class="trip-place ${here ? "here" : ""}">
    ${here && mark}<h3>${!here && mark}<bdi>${stop.name ?? stop.title}</bdi></h3>
    ${stop.text && html`<p class="place-text">${stop.text}</p>`}
    ${stop.foes.map(
      ({ name, count, warning, portrait }) => html`<p class="place-foe">
        <${Face} portrait=${portrait} name=${name} />
        <span><b>${count > 1 && `${count} × `}${name}</b> <span class="muted">${warning}</span></span>
      </p>`,
    )}
  </article>`;
}

/** Everyone's rewards are open, so that friends can advise. */
function Choosing() {
  /** @type {{ view: View, seat: number }} */
  const { view, seat } = useTable();
  return view.heroes.map(({ seat: other, choice }) => {
    if (other === seat || !choice || !(choice.cards.length + choice.tracks.length)) return null;
    return html`<article class="trip-place" key=${other}>
      <h3><span><${SeatName} seat=${other} /> is choosing</span></h3>
      <ul class="trip-offer plain">${choice.cards.map((card) => html`<li><${Card} card=${card} /></li>`)}</ul>
      ${choice.tracks.map(({ name, plan }) => html`<p><b>${name}</b> <span class="muted">${plan}</span></p>`)}
    </article>`;
  });
}

export function Scene() {
  /** @type {{ view: View, seat: number }} */
  const { view, seat } = useTable();
  const { phase, route, trail, options, omens, heroes } = view;
  const here = latestStop(view);
  const stillHere =
    phase !== "choices" ||
    heroes.some(({ choice }) => choice?.kind === "obstacle" || choice?.kind === "camp");
  const ahead = phase === "fork" ? options.map(({ value }) => route[trail.length][value]) : [];
  const places = phase === "fork" ? ahead.filter((stop) => stop.name) : here && stillHere ? [here] : [];
  return html`<${Pane} class="trip-scene" key=${`${phase}/${trail.length}/${seat}`}>
    <${Lately} />
    ${omens.length > 0 && html`<p class="trip-omens"><${Icon} name="eye" /> ${omens.join(" ")}</p>`}
    <div class="trip-places ${phase === "fork" ? "ahead" : ""}">
      ${places.map((stop) => html`<${Place} stop=${stop} here=${stop === here} />`)}<${Choosing} />
    </div>
  <//>`;
}
