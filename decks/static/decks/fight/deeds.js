// The log gathered into deeds: one for each card that did something, with its dice and how it came out.
import { signed } from "./die.js";

/** @import { FightEvent, Play, Roll } from "./types.js" */
/**
 * @typedef {object} Deed
 * @property {string} id
 * @property {number} seat
 * @property {string} title
 * @property {Play} [play]
 * @property {string} [effect] Its type.
 * @property {Roll[]} rolls
 * @property {{ words: string, tone: string }[]} results What became of its target.
 * @property {string[]} said Its whole outcome, in the log's words.
 */

/** @type {Record<string, string>} */
export const CONDITIONS = { interrupt: "interrupted", stagger: "staggered", stun: "stunned", prone: "prone" };

/**
 * The effects that have no `action_resolved`, by the event that they end in.
 * @type {Record<string, string[]>}
 */
const SETTLES = { character_moved: ["move", "slide"], extra_draw: ["draw"], luck_changed: ["heal"] };
const AFTERMATH = [...Object.keys(SETTLES), "action_resolved", "condition_inflicted", "cards_lost"];

/** @type {(deed: Deed) => number} */
const targetOf = ({ play, seat }) => play?.target ?? seat;

/** @param {FightEvent} event */
function resultOf({ type, data }) {
  if (type === "condition_inflicted") return { words: CONDITIONS[data.condition], tone: "warn" };
  if (type === "action_resolved") return { words: data.result, tone: "" };
  if (type !== "luck_changed") return undefined;
  if (data.luck < 0) return { words: "out!", tone: "bad" };
  return { words: `${signed(data.change)} luck`, tone: data.change < 0 ? "bad" : "good" };
}

class Reader {
  /** @type {Deed[]} */
  deeds = [];
  /** @type {Deed[]} The actions that are still to be settled. */
  stack = [];
  /** @type {Deed | undefined} */
  latest;
  /** @type {{ name: string, rolls: Roll[] } | null} */
  obstacle = null;

  /** @param {Deed | undefined} deed */
  raise(deed) {
    this.latest = deed;
    if (deed) this.deeds = [...this.deeds.filter((each) => each !== deed), deed];
  }

  /** @param {Pick<Deed, "id" | "seat" | "title"> & Partial<Deed>} known */
  add(known) {
    const deed = { rolls: [], results: [], said: [], ...known };
    this.raise(deed);
    return deed;
  }

  /** @param {FightEvent} event */
  settledBy({ type, data }) {
    if (type === "action_resolved") return this.stack.findLast(({ seat }) => seat === data.play.seat);
    const top = this.stack.at(-1);
    return top && SETTLES[type]?.includes(top.effect ?? "") && targetOf(top) === data.seat ? top : undefined;
  }

  /** @param {FightEvent} event */
  aftermath(event) {
    const settled = this.settledBy(event);
    this.stack = this.stack.filter((each) => each !== settled);
    // An action is cancelled in the middle of the one that cancels it, which stays the latest.
    if (settled && event.data.result !== "cancelled") this.raise(settled);
    const [deed, result] = [settled ?? this.latest, resultOf(event)];
    if (!deed) return;
    deed.said.push(event.text);
    if (result && (settled || event.data.seat === targetOf(deed)))
      deed.results = [...deed.results.filter(({ words }) => words !== "hit"), result];
  }

  /** @param {FightEvent} event */
  read(event) {
    const { id, type, data, text } = event;
    if (type === "card_played") [this.stack, this.latest, this.obstacle] = [[], undefined, null];
    if (type === "card_answered" || (type === "card_played" && data.effect !== "move")) {
      const { play, effect, kind } = data;
      const deed = this.add({ id, seat: play.seat, title: play.card, play, effect });
      if (kind !== "modifier") this.stack.push(deed);
    } else if (type === "rolled") {
      if (!this.obstacle) this.raise(this.stack.at(-1));
      (this.obstacle ?? this.latest)?.rolls.push({ ...data });
    } else if (type === "reacted") {
      const roll = (this.obstacle ?? this.latest)?.rolls.find(({ seat }) => seat === data.seat);
      if (roll && data.total !== null) roll.bonus = data.total - roll.die;
    } else if (type === "obstacle_met") this.obstacle = { name: data.name, rolls: [] };
    else if (type === "obstacle_faced" && this.obstacle) {
      const rolls = this.obstacle.rolls.filter(({ seat }) => seat === data.seat);
      const results = data.passed ? [{ words: "gets past", tone: "good" }] : [];
      this.add({ id, seat: data.seat, title: this.obstacle.name, rolls, results, said: [text] });
    } else if (type === "conceded") this.add({ id, seat: data.seat, title: "Gives up" });
    else if (AFTERMATH.includes(type)) this.aftermath(event);
  }
}

/**
 * The latest comes last. A turn that is only a move is left out, since the map shows it.
 * @param {FightEvent[]} events
 */
export function deedsIn(events) {
  const reader = new Reader();
  for (const event of events) if (!event.withdrawn) reader.read(event);
  return reader.deeds;
}
