// What has been said in this turn or this opening, as the stage shows it. script.js sets the same for reading.
import { html, Icon, useTable } from "../../campaigns/table/kit.js";
import { BlankDie } from "./dice.js";
import { useReveal } from "./reveal.js";
import { line, Speech, Stretch } from "./script.js";
import { Bubble } from "./speech.js";

/** @typedef {import("./types.js").StoryEvent} StoryEvent */

/** The head of the stage, a badge on a line or the map shows each of these. */
const SHOWN_ELSEWHERE = [
  "asked",
  "awarded",
  "hand_raised",
  "interlude_voted",
  "map_edited",
  "moved_on",
  "rolled",
  "summoned",
];

/** @param {{ entry: number, events: StoryEvent[] }} props */
function Praise({ entry, events }) {
  const { view } = useTable();
  const isFor = (/** @type {{ entry: number }} */ gift) => gift.entry === entry;
  const gifts = events.flatMap((event) => (event.type === "awarded" ? event.data.gifts.filter(isFor) : []));
  const chosen = view.awards.some((/** @type {any} */ round) => round.yours.some(isFor));
  return html`${chosen && html`<span class="badge info">your choice</span>`}
    ${gifts.length > 0 && html`<span class="badge praise">+${gifts.length} <${Icon} name="thingie" /><span class="sr-only">Thingies</span></span>`}`;
}

/** @param {{ event: StoryEvent, events: StoryEvent[] }} props */
function Said({ event, events }) {
  const table = useTable();
  const { type, data } = event;
  const praise = (/** @type {number} */ entry) => html`<${Praise} entry=${entry} events=${events} />`;
  switch (type) {
    case "answered": {
      const asked = events.find((each) => each.type === "asked" && each.data.entry === data.question);
      return html`${asked && html`<${Speech} event=${asked} kind="question" cue="asks">${praise(data.question)}<//>`}
        <${Speech} event=${event} kind="answer" starred />`;
    }
    case "consequence":
      return html`<${Speech} event=${event} kind="consequence" cue="yes, but...">${praise(data.entry)}<//>`;
    case "proclaimed":
      return html`<${Speech} event=${event}>${praise(data.entry)}<//>`;
    case "hindered":
      return data.texts.map(
        (/** @type {string} */ text) =>
          html`<${Bubble} seat=${data.seat} kind="hindrance" cue=${html`adds <${BlankDie} /><span class="sr-only">a die</span>`} words=${text} />`,
      );
    case "interlude_decided":
      return events.some((each) => each.type === "interlude_ended") ? null : line(event, table);
    case "claimed":
      return html`<p class="stage-claim">
        <span class="badge praise">+1 <${Icon} name="thingie" /><span class="sr-only">Thingie for</span></span>
        <span class="written">${data.drawback}</span><${Stretch} claim=${data.claim} />
      </p>`;
    default:
      return SHOWN_ELSEWHERE.includes(type) ? null : line(event, table);
  }
}

/** @param {{ events: StoryEvent[] }} props */
export function Feed({ events }) {
  const reveal = useReveal();
  // Whatever follows a card that is still face down would give it away.
  const hidden = events.findIndex((event) => event.type === "consequence" && reveal.hides(event.data.entry));
  const shown = hidden < 0 ? events : events.slice(0, hidden);
  return shown.map((event) => html`<${Said} key=${event.id} event=${event} events=${shown} />`);
}
