// The result: what each hero brings home, and the journey stop by stop.
import { counted, Face, html, useScreen, useTable } from "../../campaigns/table/kit.js";
import { CardEmblem } from "../card.js";
import { useWholeLog } from "../fight/whole-log.js";
import { latestStop, StopMark } from "./stops.js";

/** @import { Happened, Hero, View } from "./types.js" */

/**
 * The events that change a deck, and the field that names what was gained.
 * @type {Record<string, string>}
 */
const GAINS = { card_taken: "card", track_taken: "track", card_improved: "into" };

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

/** @typedef {{ stop: any, lines: string[], gains: { seat: number, name: string }[] }} Chapter */

/**
 * Each stop with how it went and what it gave. One that was backed out of is told by the next visit.
 * @param {Happened[]} events
 * @param {(seat: number) => string} name
 */
function chaptersIn(events, name) {
  /** @type {Chapter[]} */
  const chapters = [];
  for (const { type, data, text } of events) {
    const chapter = chapters.at(-1);
    if (type === "stop_reached") {
      const lines = data.kind === "camp" ? [data.text] : [];
      chapters.splice(data.number - 1, Infinity, { stop: data, lines, gains: [] });
    } else if (type === "stop_fought") chapter?.lines.push(text);
    else if (type === "fate_met") chapter?.lines.push(data.text);
    else if (type === "obstacle_tried")
      chapter?.lines.push(`${name(data.seat)} ${data.passed ? "gets past" : "comes to grief"}.`);
    else if (type in GAINS) chapter?.gains.push({ seat: data.seat, name: data[GAINS[type]] });
  }
  return chapters;
}

export function Journey() {
  const table = useTable();
  return html`<ol class="trip-told plain" aria-label="The journey">
    ${chaptersIn(useWholeLog(), table.name).map(
      ({ stop, lines, gains }) => html`<li>
        <${StopMark} stop=${stop} />
        <div>
          <p><b>${stop.number}. <bdi>${stop.name}</bdi>.</b> ${lines.join(" ")}</p>
          <p class="trip-gains muted">
            ${gains.map(({ seat, name }) => html`<span><${Face} seat=${seat} size="1.5em" /><span class="sr-only">${table.name(seat)}:</span> ${name}</span>`)}
          </p>
        </div>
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
