// One step of a fight can hold a card, two dice, a hit and a fall. The map plays them one after another.
import { holdsStill, html, useEffect, useNewEvents, useState, useTable } from "../../campaigns/table/kit.js";
import { Card } from "../card.js";
import { CONDITIONS } from "./deeds.js";
import { Die, signed } from "./die.js";
import { faceOf, placed } from "./names.js";

/** @import { Character, FightEvent, Roll, Square } from "./types.js" */
/**
 * @typedef {object} Beat
 * @property {string} id
 * @property {keyof typeof MILLISECONDS} kind
 * @property {number} [seat]
 * @property {string} [words]
 * @property {Roll[]} [rolls]
 * @property {Partial<Character>} [before] The character, until this beat is reached.
 */

const MILLISECONDS = { card: 650, roll: 700, move: 300, cry: 550, hit: 650, heal: 550, out: 850, round: 800 };
/**
 * How many beats may wait, and at what share of their length, so that the map keeps up with the game.
 * Somebody who is awaited, or has the result before them, is shown only the last blow.
 */
const WATCHING = { most: 8, pace: 1 };
const HURRIED = { most: 4, pace: 0.6 };

/**
 * @param {FightEvent} event
 * @returns {Omit<Beat, "id"> | false}
 */
function beatOf({ type, data }) {
  switch (type) {
    case "card_played":
    case "card_answered":
      return data.play.effect !== null && { kind: "card", seat: data.play.seat, words: data.play.card };
    case "reacted":
      return { kind: "card", seat: data.seat, words: data.card };
    case "rolled":
      return { kind: "roll", rolls: [data] };
    case "character_moved":
      return (
        `${data.start}` !== `${data.to}` && { kind: "move", seat: data.seat, before: { at: data.start } }
      );
    case "action_resolved": {
      const seat = data.result === "miss" ? data.play.target : data.play.seat;
      return data.result !== "hit" && { kind: "cry", seat, words: data.result };
    }
    case "condition_inflicted":
      return { kind: "cry", seat: data.seat, words: CONDITIONS[data.condition] };
    case "luck_changed": {
      const kind = data.luck < 0 ? "out" : data.change < 0 ? "hit" : "heal";
      const before = { luck: data.luck - data.change, out: false };
      return { kind, seat: data.seat, words: kind === "out" ? "out!" : signed(data.change), before };
    }
    case "round_began":
      return { kind: "round", words: `Round ${data.round}` };
    default:
      return false;
  }
}

/** @type {(queue: Beat[], events: FightEvent[]) => Beat[]} */
function extended(queue, events) {
  /** @type {Beat[]} */
  const fresh = [];
  for (const event of events) {
    const [beat, last] = [beatOf(event), fresh.at(-1)];
    if (beat && beat.rolls && last?.rolls) last.rolls.push(...beat.rolls);
    else if (beat) fresh.push({ id: event.id, ...beat });
  }
  return [...queue, ...fresh].slice(-WATCHING.most);
}

export function useBeats() {
  /** @type {[Beat[], (change: (queue: Beat[]) => Beat[]) => void]} */
  const [all, setQueue] = useState([]);
  const { view, seat } = useTable();
  const over = view.scene.step === "over";
  const { most, pace } = over || view.scene.asking.includes(seat) ? HURRIED : WATCHING;
  const [now, ...waiting] = all.filter(({ kind }) => !over || kind !== "round").slice(-most);
  useNewEvents((/** @type {FightEvent[]} */ events) => {
    if (!holdsStill() && !document.hidden) setQueue((old) => extended(old, events));
  });
  useEffect(() => {
    if (!now) return undefined;
    const lasts = MILLISECONDS[now.kind] * pace;
    const timer = setTimeout(() => setQueue((old) => old.slice(old.indexOf(now) + 1)), lasts);
    return () => clearTimeout(timer);
  }, [now]);
  return {
    now: /** @type {Beat | undefined} */ (now),
    skip: () => now && setQueue(() => []),
    /**
     * The view is ahead of the beats, so what they have yet to show is wound back.
     * @type {(character: Character) => Character}
     */
    soFar: (character) =>
      Object.assign(
        { ...character },
        now?.kind === "out" && now.seat === character.seat ? { out: false } : {},
        ...waiting.toReversed().map((beat) => (beat.seat === character.seat ? beat.before : {})),
      ),
  };
}

/** @param {{ beat: Beat, at: (seat: number) => Square }} props */
export function BeatOnMap({ beat: { kind, seat = -1, words, rolls }, at }) {
  const { view } = useTable();
  /** @type {(who: number, content: unknown) => unknown} */
  const over = (who, content) =>
    html`<div class="fight-beat on-square beat-${kind}" style=${placed(at(who))} aria-hidden="true">${content}</div>`;
  if (rolls) return rolls.map((roll) => over(roll.seat, html`<${Die} ...${roll} />`));
  if (kind === "card") return over(seat, html`<${Card} small card=${faceOf(view, seat, words)} />`);
  if (kind !== "round") return words && over(seat, words);
  return html`<div class="fight-beat beat-round" aria-hidden="true">
    ${words}${view.heat > 0 && html`<small>${signed(view.heat)} to every attack</small>`}
  </div>`;
}
