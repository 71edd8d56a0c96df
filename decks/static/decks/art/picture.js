// Which picture a card has: an uploaded one, its own if it is built in, and otherwise one that shows what it does.
import { BOX } from "./box.js";
import { EXPEDITION } from "./expedition.js";
import {
  address,
  arrow,
  at,
  axe,
  BLUE,
  boot,
  burst,
  card,
  cloud,
  club,
  dagger,
  die,
  drop,
  eye,
  fill,
  fist,
  flame,
  goblin,
  GOLD,
  GREEN,
  hammer,
  hand,
  heart,
  line,
  ORANGE,
  paired,
  PINK,
  pointer,
  PURPLE,
  RED,
  RUSH,
  shield,
  spark,
  spiral,
  STARS,
  sword,
  TEAL,
  WHITE,
  WOOD,
} from "./shapes.js";

/**
 * @typedef {{type: string, reach?: string, damage?: number, inflicts?: string, splash?: boolean, drains?: boolean, push?: number}} Effect
 * @typedef {{name: string, perception: number, muscle: number, speed: number, jump?: boolean, effects?: Effect[], picture?: string | null}} Card
 * @typedef {(colour: string) => string} Drawing
 */

const DRAWN = new Map(Object.entries({ ...BOX, ...EXPEDITION }));
const UPLOADED = new Map(
  Object.entries(JSON.parse(document.getElementById("own-pictures")?.textContent ?? "{}")),
);
const IMPROVED = "Greater ";
const COLOURS = [GOLD, TEAL, PINK, GREEN, PURPLE, ORANGE, BLUE];

/** @type {(drawing: Drawing) => Drawing} */
const tilted = (drawing) => (colour) => at(drawing(colour), 0, 0, 1, 40);

/** @type {Record<string, Drawing[]>} */
const DEEDS = {
  blow: [sword, dagger, club].map(tilted),
  heavy: [hammer, axe].map(tilted),
  shove: [(colour) => at(hand(colour), 0, 0, 1.1, -15), (colour) => at(fist(colour), 0, 0, 1.15, 90)],
  close: [flame, (colour) => fill("M0-27h16L5-5h13L-12 28l8-24h-12z", colour)],
  ranged: [
    (colour) =>
      line("M-12-25v50", WHITE, 1.5) +
      line("M-12-25C16-16 16 16-12 25", WOOD, 5) +
      at(arrow(colour), 2, 0, 0.85),
  ],
  contest: [(colour) => at(fist(colour), -15, 0, 0.85, 90) + at(fist(WHITE), 15, 0, 0.85, -90)],
  draw: [(colour) => at(card(), -13, 2, 1.1, -20) + at(card(colour), 12, 0, 1.3, 14)],
  slide: [(colour) => at(pointer(WHITE), -18, 0, 0.85) + at(goblin("scared", colour), 13, 0, 0.85, 25)],
  hide: [(colour) => at(goblin("sly", colour), 0, -7) + at(cloud(), 0, 13, 1.15)],
  heal: [(colour) => at(heart(colour), 0, 1, 1.2) + line("M0-5v14M-7 2H7", WHITE, 5)],
  defend: [
    (colour) => shield(colour) + at(spark(WHITE), 0, -1, 1.4),
    (colour) => shield(colour) + line("m-10 4 10-9 10 9", WHITE, 5),
  ],
  distract: [(colour) => at(spiral(colour), 0, 2, 1.25)],
  aid: [(colour) => at(hand(colour), 0, 5) + paired(at(spark(), 24, -15))],
  boost: [(colour) => at(die(colour), -9, 2) + at(pointer(WHITE), 21, 0, 0.9, -90)],
  soak: [(colour) => fill("M-20 24V-4a20 20 0 0 1 40 0v28H5V8h9V0h-28v8h9v16z", colour)],
  perception: [(colour) => at(eye(colour), 0, 0, 1.1)],
  muscle: [(colour) => line("M-28 0h56", WHITE, 5) + paired(line("M15-12v24M24-7V7", colour, 8))],
  speed: [(colour) => at(RUSH, -20, 0, 0.8) + at(boot(colour), 6, 0)],
  jump: [(colour) => line("M-26 20C-20-26 12-26 18 6", colour, 6) + at(pointer(colour), 20, 12, 0.8, 80)],
};

/** @type {(card: Card, effect?: Effect) => string} */
function deedOf(card, effect) {
  if (effect?.type === "attack") {
    if (effect.reach === "close" || effect.reach === "ranged") return effect.reach;
    if (effect.damage === 0) return "shove";
    return Number(effect.damage) > 1 ? "heavy" : "blow";
  }
  if (effect && effect.type !== "move") return effect.type;
  if (effect || card.speed >= Math.max(card.muscle, card.perception)) return card.jump ? "jump" : "speed";
  return card.muscle >= card.perception ? "muscle" : "perception";
}

/** @type {(card: Card) => string} */
function composed(card) {
  const seed = [...card.name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  /** @type {(effect: Effect | undefined, offset: number) => string} */
  const drawn = (effect, offset) => {
    const drawings = DEEDS[deedOf(card, effect)];
    return drawings[seed % drawings.length](COLOURS[(seed + offset) % COLOURS.length]);
  };
  const [first, second] = card.effects ?? [];
  return [
    first?.splash ? at(burst(RED), 0, 0, 2) : "",
    second ? at(drawn(first, 0), -7, -3, 0.85) + at(drawn(second, 1), 21, 14, 0.48) : drawn(first, 0),
    first?.inflicts && first.inflicts !== "none" ? at(STARS, -17, -20, 0.8, -20) : "",
    first?.drains ? at(drop(RED), -26, 2) : "",
    first?.push ? at(pointer(WHITE), 25, -2, 0.5) : "",
  ].join("");
}

/**
 * The address of a card's picture, for an `img`. A drawn one holds nothing that a user wrote.
 * @param {Card} card
 */
export function pictureOf(card) {
  const improved = card.name.startsWith(IMPROVED);
  const name = improved ? card.name.slice(IMPROVED.length) : card.name;
  const uploaded = "picture" in card ? card.picture : (UPLOADED.get(card.name) ?? UPLOADED.get(name));
  if (uploaded) return `/api/v1/images/${uploaded}/thumbnail/`;
  const pieces =
    (DRAWN.get(name) ?? composed({ ...card, name })) + (improved ? at(spark(), -27, -21, 1.1) : "");
  return address(pieces);
}
