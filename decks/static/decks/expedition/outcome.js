// The result: what each hero brings home, and the journey stop by stop.
import { counted, Face, html, useScreen, useTable } from "../../campaigns/table/kit.js";
import { CardEmblem } from "../card.js";
import { useWholeLog } from "../fight/whole-log.js";
import { latestStop, StopMark } from "./stops.js";

/** @import { Happened, Hero, View } from "./types.js" */

const TOLD = ["stop_fought", "fate_met", "card_taken", "track_taken", "card_improved", "wounds_changed"];

/** @param {{ view: View }} table */
export function verdict({ view }) {
  if (view.ending === "won") return "Home in triumph!";
  return view.ending === "lost" ? `Beaten at ${latestStop(view)?.name}` : "The party turns back";
}

/** @param {{ hero: Hero }} props */
function Homecoming({ hero: { seat, tracks, gained, scar } }) {
  const { name, snapshot } = useTable();
  const cards = tracks.flatMap((track) => track.cards.map(({ card }) => card));
  return html`<li>
    <${Face} seat=${seat} size="2.6rem" />
    <div>
      <b><bdi>${name(seat)}</bdi></b> <span class="badge">${counted(snapshot.result.scores[seat], "point")}</span>
      <p class="trip-gains">
        ${gained.map((each) => html`<span><${CardEmblem} card=${cards.find((card) => card.name === each)} /> ${each}</span>`)}
        ${!gained.length && html`<span class="muted">Comes home with the same deck.</span>`}
      </p>
      ${scar && html`<p><span class="badge bad">scar</span> <span class="written">${scar}</span></p>`}
    </div>
  </li>`;
}

/**
 * Each stop with the lines that tell how it went. One that was backed out of is told by the next visit.
 * @param {Happened[]} events
 */
function journeyIn(events) {
  /** @type {{ data: any, lines: string[] }[]} */
  const stops = [];
  for (const { type, data, text } of events) {
    if (type === "stop_reached") stops.splice(data.number - 1, Infinity, { data, lines: [] });
    else if (TOLD.includes(type)) stops.at(-1)?.lines.push(text);
  }
  return stops;
}

export function Journey() {
  return html`<ol class="trip-told plain" aria-label="The journey">
    ${journeyIn(useWholeLog()).map(
      ({ data, lines }) => html`<li>
        <${StopMark} stop=${data} /><p><b><bdi>${data.name}</bdi>.</b> ${lines.join(" ")}</p>
      </li>`,
    )}
  </ol>`;
}

/** On a wide screen the journey is told on the stage, under its map. */
export function Outcome() {
  /** @type {{ view: View }} */
  const { view } = useTable();
  const wide = useScreen().shape === "wide";
  return html`<ul class="trip-told plain" aria-label="What each brings home">
      ${view.heroes.map((hero) => html`<${Homecoming} key=${hero.seat} hero=${hero} />`)}
    </ul>
    ${!wide && html`<${Journey} />`}`;
}
