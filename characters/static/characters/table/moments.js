// The moments of a story that the whole table looks up for.
import { counted, Face, html, Icon, listed, Moment } from "../../campaigns/table/kit.js";
import { Roll, verdict } from "./dice.js";
import { NpcFace } from "./npcs.js";
import { AWARDS } from "./script.js";

/** @typedef {import("./types.js").Table} Table */

/** @param {string} words */
const quoted = (words) => html`<q class="moment-quote written">${words}</q>`;

/**
 * Those who got most take a bow, unless the curtain call is about to.
 * @param {{ kind: keyof AWARDS, each: number, gifts: { to: number, text: string | null }[] }} awarded
 * @param {Table} table
 */
function awarded({ kind, each, gifts }, { name, view }) {
  if (view.stage === "over") return undefined;
  const count = (/** @type {number} */ seat) => gifts.filter((gift) => gift.to === seat).length;
  const most = Math.max(...gifts.map((gift) => count(gift.to)));
  const best = [...new Set(gifts.map((gift) => gift.to))].filter((seat) => count(seat) === most);
  const line = best.length === 1 && gifts.find((gift) => gift.to === best[0])?.text;
  const picture = html`${best.map((seat) => html`<${Face} seat=${seat} />`)}
    <span class="moment-thingies">+${most * each}<${Icon} name="thingie" /></span>`;
  return html`<${Moment} picture=${picture} title=${AWARDS[kind]}>${line ? quoted(line) : listed(best.map(name))}<//>`;
}

/** @type {Record<string, (data: any, table: Table) => unknown>} */
const MOMENTS = {
  awarded,
  rolled: (roll) =>
    html`<${Moment} picture=${html`<${Roll} roll=${roll} rolling />`} tone=${roll.wicked ? "bad" : "good"}
      title=${html`<span class="moment-verdict">${verdict(roll)}!</span>`} />`,
  summoned: ({ npc, name, seat, rank }) =>
    html`<${Moment} picture=${npc ? html`<${NpcFace} name=${name} />` : html`<${Face} seat=${seat} />`} title="Enter ${name}">
      ${counted(rank, "more die", "more dice")}
    <//>`,
  panicked: ({ seat, letter }) =>
    html`<${Moment} seat=${seat} icon="warning" tone="bad" title="The letter ${letter}!" />`,
  levelled_down: ({ seat, word, inability }) =>
    html`<${Moment} seat=${seat} icon="down" title="Level Down!">Now ${word} ${inability.toLowerCase()}<//>`,
};

/**
 * @param {import("./types.js").StoryEvent} event
 * @param {Table} table
 */
export const moment = (event, table) => MOMENTS[event.type]?.(event.data, table);
