// The head of the stage: who is doing what, who is in the way, and the dice that hang over it.
import { html, Named, Pane, useTable } from "../../campaigns/table/kit.js";
import { Pool, Roll, verdict } from "./dice.js";
import { NpcFace } from "./npcs.js";
import { Bubble } from "./speech.js";

/** @typedef {import("./types.js").StoryEvent} StoryEvent */

/**
 * The turn under way, in the shape of the event that declared it.
 * @param {import("./types.js").View} view
 */
export function declaration({ turn, players }) {
  const { ranks } = players[turn.action.seat];
  const rank = ranks.find((/** @type {any} */ each) => each.inability === turn.inability);
  return { ...turn.action, word: rank.word, inability: rank.name };
}

/** @param {{ declared: Record<string, any>, events: StoryEvent[] }} props `events` are those since. */
export function Action({ declared, events }) {
  const { view } = useTable();
  const { seat, text, word, inability, names } = declared;
  const summons = events.find((event) => event.type === "summoned")?.data;
  const rolled = events.find((event) => event.type === "rolled")?.data;
  // Once the turn is over its consequences speak for the dice, if there were any.
  const roll = view.turn || !rolled?.wicked ? rolled : undefined;
  return html`<div class="stage-action">
    <${Pane} class="stage-deed">
      <${Bubble} seat=${seat} player=${names?.[seat]} kind="action" cue="is ${word} ${inability.toLowerCase()}" words=${html`<${Named} text=${text} />`} />
      ${
        summons &&
        html`<${Bubble} seat=${summons.seat} kind="summons" words=${html`<${Named} text=${summons.text} />`}
          face=${summons.npc ? html`<${NpcFace} name=${summons.name} />` : undefined}
          cue=${summons.npc ? html`summons <b>${summons.name}</b>` : "steps in"} />`
      }
    <//>
    ${
      roll
        ? html`<section class="stage-dice" aria-label="The roll"><${Roll} roll=${roll} /><b>${verdict(roll)}</b></section>`
        : view.turn && !view.turn.rolled && html`<${Pool} />`
    }
  </div>`;
}
