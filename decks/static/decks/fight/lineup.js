// From the cards that a player has tapped to the steps of their round. Distances here are straight lines,
// which is enough for a sketch: the server finds the real way when each step is played.

/** @import { Character, Scene, Square } from "./types.js" */
/**
 * @typedef {object} Step
 * @property {string} card
 * @property {number} place In the hand.
 * @property {number | null} [effect]
 * @property {number | null} [target]
 * @property {Square | null} [to]
 * @property {string | null} [direction]
 */
/** @typedef {Step & { moves: boolean, from: Square, end: Square, far?: boolean }} Sketched */

/** @type {(one: Square, other: Square) => number} */
export const distance = (one, other) => Math.max(Math.abs(one[0] - other[0]), Math.abs(one[1] - other[1]));

/** @type {(from: Square, to: Square, squares: number) => Square} */
function toward(from, to, squares) {
  const share = Math.min(1, Math.max(0, squares) / Math.max(1, distance(from, to)));
  return [Math.round(from[0] + (to[0] - from[0]) * share), Math.round(from[1] + (to[1] - from[1]) * share)];
}

/**
 * Gives each entry its card's place in the hand as it is now, and drops those whose card has gone.
 * @template {{ card: string, place?: number }} T
 * @param {T[]} entries
 * @param {string[]} names
 */
export function stillHeld(entries, names) {
  /** @type {(string | null)[]} */
  const free = [...names];
  return entries.flatMap((entry) => {
    const place = free[entry.place ?? -1] === entry.card ? Number(entry.place) : free.indexOf(entry.card);
    if (place < 0) return [];
    free[place] = null;
    return [{ ...entry, place }];
  });
}

/**
 * The plainest card that covers the gap by itself, or else the fastest.
 * @type {(me: Character, spare: Step[], gap: number) => Step}
 */
function bestToMoveWith(me, spare, gap) {
  /** @param {Step} step */
  const cost = ({ card }) => 10 * Math.max(0, gap - me.cards[card].speed) + me.cards[card].effects.length;
  return spare.reduce((best, each) => (cost(each) < cost(best) ? each : best));
}

/**
 * The chosen steps in order. Before one whose target is out of reach come moves with `spare` cards.
 * @param {Scene} scene
 * @param {Character} me
 * @param {Step[]} chosen
 * @param {Step[]} spare
 * @param {(step: Step) => boolean} inReach From where the character stands now, walls and all.
 */
export function lineUp(scene, me, chosen, spare, inReach) {
  /** @type {Sketched[]} */
  const steps = [];
  let at = me.at;
  let left = spare.filter(({ card }) => me.cards[card].speed);
  /** @type {(step: Step, goal: Square, shortBy: number) => void} */
  function move(step, goal, shortBy) {
    const end = toward(at, goal, Math.min(me.cards[step.card].speed, distance(at, goal) - shortBy));
    steps.push({ ...step, moves: true, from: at, end });
    at = end;
  }
  for (const step of chosen) {
    const effect = me.cards[step.card].effects[step.effect ?? -1];
    const target = step.target === me.seat ? undefined : scene.characters[step.target ?? -1];
    if (!effect || effect.type === "move") {
      move(step, step.to ?? target?.at ?? at, target ? 1 : 0);
      continue;
    }
    const reach = scene.numbers[effect.reach ?? "self"] ?? 0;
    const gap = () =>
      target ? Math.max(distance(at, target.at) - reach, Number(at === me.at && !inReach(step))) : 0;
    // Only an enemy can be followed. An ally's square is headed for instead.
    const aim = target?.team === me.team ? { to: target.at } : { target: target?.seat };
    while (target && gap() > 0 && left.length) {
      const mover = bestToMoveWith(me, left, gap());
      left = left.filter((each) => each !== mover);
      move({ ...mover, ...aim }, target.at, reach);
    }
    // A first step that cannot reach would stop the plan at once, so its own card makes the move.
    if (target && gap() > 0 && !steps.length && me.cards[step.card].speed)
      move({ card: step.card, place: step.place, ...aim }, target.at, reach);
    else steps.push({ ...step, moves: false, from: at, end: target?.at ?? at, far: gap() > 0 });
  }
  return steps;
}
