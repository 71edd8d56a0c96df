// A round being planned: tap cards in order, aim those that need it, and send them all at once.
import { useDraft, useTable } from "../../campaigns/table/kit.js";
import { squareName } from "../squares.js";
import { distance, lineUp, stillHeld } from "./lineup.js";
import { NOTHING, usePicks } from "./shared.js";

/** @import { Aim, Character, Scene, Spot, Square, Use } from "./types.js" */
/** @import { Step } from "./lineup.js" */

/** @type {Record<string, Square>} */
const WAYS = {
  north: [0, -1],
  "north-east": [1, -1],
  east: [1, 0],
  "south-east": [1, 1],
  south: [0, 1],
  "south-west": [-1, 1],
  west: [-1, 0],
  "north-west": [-1, -1],
};

/**
 * The aim of an action that leaves nothing to choose.
 * @type {(scene: Scene, use: Use) => Aim | undefined}
 */
function onlyAim(scene, use) {
  /** @param {Aim} aim */
  const hurt = ({ target = -1 }) => scene.characters[target].luck < scene.characters[target].full_luck;
  const aims = use.type === "heal" ? use.aims.filter(hurt) : use.aims;
  const near = aims.filter((aim) => aim.in_reach);
  return [near, aims].find((each) => each.length === 1)?.[0];
}

/** @type {(scene: Scene, from: Square, speed: number) => Square[]} */
const floorWithin = (scene, from, speed) =>
  scene.map.rows
    .flatMap((row, y) => [...row].map((_, x) => /** @type {Square} */ ([x, y])))
    .filter(([x, y]) => !"#O".includes(scene.map.rows[y][x]) && distance(from, [x, y]) <= speed)
    .filter((at) => scene.characters.every((each) => each.out || distance(each.at, at)));

/**
 * The viewer's plan, or null while something other than their turn is being asked of them.
 * @param {any} hand
 * @param {string[]} names
 */
export function usePlanning(hand, names) {
  const table = useTable();
  const { scene } = table.view;
  const offer = table.offer("plan");
  const [draft, change] = useDraft(offer);
  const [picks, pick] = usePicks(`${table.seat}/round ${scene.round}`, names);
  if (!offer || (scene.step !== "choose" && scene.asking.includes(table.seat))) return null;

  /** @type {Character} */
  const me = scene.characters[table.seat];
  /** @type {Use[]} */
  const plannable = hand.plannable;
  /** @type {(Step & { kept?: boolean })[]} */
  const entries = stillHeld(draft.entries ?? [], names).filter(
    (/** @type {Step} */ each) => !scene.characters[each.target ?? -1]?.out,
  );
  const standing = hand.plan && !hand.plan.stuck && !entries.length ? hand.plan : null;
  const kept = entries.filter((each) => each.kept);
  const chosen = entries.filter((each) => !each.kept);
  const spare = names
    .map((card, place) => ({ card, place }))
    .filter(({ place }) => entries.every((each) => each.place !== place));
  /** @param {Step} step */
  const aimOf = (step) =>
    plannable
      .find((use) => use.card === step.card && use.effect === (step.effect ?? null))
      ?.aims.find((aim) => (aim.target ?? null) === (step.target ?? null));
  /** @type {(steps: Step[], movers: Step[]) => import("./lineup.js").Sketched[]} */
  const sketch = (steps, movers) =>
    lineUp(scene, me, steps, movers, (step) => Boolean(aimOf(step)?.in_reach));
  const steps = standing ? sketch(stillHeld(standing.steps, names), []) : sketch(chosen, spare);

  /** @type {(card: string | null) => Use[]} */
  const actionsOf = (card) => plannable.filter((use) => use.card === card && use.type !== "move");
  const uses = actionsOf(picks.card);
  const use = uses[picks.use] ?? uses[0];
  // A card's own move comes before the plain one, and is never worse.
  const move = plannable.find((each) => each.card === picks.card && each.type === "move");

  /** @type {(entry: Step & { kept?: boolean }, others?: Step[]) => void} */
  function put(entry, others = entries) {
    const known = others.some((each) => each.place === entry.place);
    const replaced = others.map((each) => (each.place === entry.place ? entry : each));
    change({ entries: known ? replaced : [...others, entry] });
  }
  /** @type {(place: number) => void} */
  const drop = (place) => change({ entries: entries.filter((each) => each.place !== place) });
  /** @type {(used: Use, aim: Aim, place?: number) => void} */
  const aim = ({ card, effect }, { target, to, direction }, place = picks.place) =>
    put({ card, place, effect, target, to, direction });
  /** @type {(used: Use | undefined, place: number) => void} */
  function aimIfPlain(used, place) {
    const only = used && onlyAim(scene, used);
    if (only) aim(used, only, place);
    else drop(place);
  }

  /** @returns {Spot[]} */
  function spots() {
    if (!move) return [];
    if (picks.target !== null) {
      const { target } = picks;
      const [x, y] = scene.characters[target].at;
      return Object.entries(WAYS)
        .filter(([, [dx, dy]]) => (scene.map.rows[y + dy]?.[x + dx] ?? "#") !== "#")
        .map(([direction, [dx, dy]]) => ({
          at: [x + dx, y + dy],
          kind: "step",
          label: `Slide ${table.name(target)} ${direction}`,
          act: () => aim(use, { target, direction }),
        }));
    }
    const own = chosen.findIndex((each) => each.place === picks.place);
    const last = sketch(own < 0 ? chosen : chosen.slice(0, own), spare).findLast((step) => step.moves);
    /** @type {Use | undefined} */
    const now =
      !last &&
      hand.uses.find((/** @type {Use} */ each) => each.card === move.card && each.effect === move.effect);
    const squares = now
      ? now.aims.flatMap(({ to }) => (to ? [to] : []))
      : floorWithin(scene, last?.end ?? me.at, me.cards[move.card].speed);
    const aimed = use?.aims.some((each) => each.target !== undefined) ? use : move;
    const marks = scene.characters.flatMap((/** @type {Character} */ { seat, at }) => {
      const found = aimed.aims.find((each) => each.target === seat);
      if (!found) return [];
      const verb = { move: "Close in on", slide: "Slide" }[aimed.type] ?? `${aimed.card}:`;
      return {
        at,
        kind: found.in_reach && aimed !== move ? "mark" : "mark distant",
        label: `${verb} ${table.name(seat)}`,
        chance: found.chance,
        act: () => (found.direction ? pick({ target: seat }) : aim(aimed, found)),
      };
    });
    const walks = squares.map((to) => ({
      at: to,
      kind: "step",
      label: `${move.title} to ${squareName(to)}`,
      act: () => aim(move, { to }),
    }));
    return [...marks, ...walks];
  }

  return {
    planning: true,
    offer,
    names,
    standing,
    stuck: hand.plan?.stuck,
    steps,
    kept,
    card: picks.card,
    place: picks.place,
    aimed: chosen.some((each) => each.place === picks.place),
    sliding: picks.target !== null,
    uses,
    use,
    hasAction: plannable.some((each) => each.type !== "move"),
    spots: spots(),
    chanceOf: (/** @type {Step} */ step) => aimOf(step)?.chance,
    usable: () => true,
    /** @param {number} place */
    tagOf(place) {
      const number = steps.findIndex((step) => step.place === place);
      if (number >= 0) return `${number + 1} ${steps[number].moves ? "move" : "play"}`;
      return kept.some((each) => each.place === place) ? "keep" : null;
    },
    /** @type {(card: string | null, place?: number) => void} */
    pickCard(card, place = -1) {
      const again = place === picks.place || entries.some((each) => each.place === place);
      if (card === null || again) {
        drop(place);
        return pick(NOTHING);
      }
      pick({ ...NOTHING, card, place });
      // With a plan under way a tap only reads the card, so that looking does not start another.
      if (!standing) aimIfPlain(actionsOf(card)[0], place);
    },
    /** @param {Use} other */
    pickUse(other) {
      pick({ use: uses.indexOf(other), target: null });
      aimIfPlain(other, picks.place);
    },
    keep() {
      const room = [...chosen, ...kept.slice(Math.max(0, kept.length + 1 - me.hold))];
      put({ card: names[picks.place], place: picks.place, kept: true }, room);
      pick(NOTHING);
    },
    clear() {
      change({ entries: [] });
      pick(NOTHING);
    },
    sent: () => pick(NOTHING),
    args: {
      steps: steps.map(({ card, effect, target, to, direction }) => ({
        card,
        effect,
        target,
        to,
        direction,
      })),
      keep: kept.map((each) => each.card),
    },
  };
}
