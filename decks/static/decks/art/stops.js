// The pictures of an expedition's route: each kind of stop, each event and each obstacle.
import {
  address,
  at,
  BARK,
  BLUE,
  burst,
  cloud,
  dot,
  drop,
  fill,
  flame,
  goblin,
  GOLD,
  GREEN,
  heart,
  INK,
  IRON,
  line,
  MOODS,
  ORANGE,
  paired,
  PINK,
  PURPLE,
  RED,
  RUSH,
  SKULL,
  spark,
  STEEL,
  sword,
  TEAL,
  WHITE,
  WOOD,
} from "./shapes.js";

const CROWN = fill("m-14 6-4-18 10 7 8-12 8 12 10-7-4 18z", GOLD);
const BAT = paired(fill("M0-2Q10-12 20-6q-4 3-4 8-5-3-8 2-4-2-8 3z", PURPLE)) + line("M-2-1h0m4 0h0", INK, 2);
const HELMET = fill("M-15-10q0-14 15-14t15 14z", WOOD) + line("M-21-10h42", WOOD, 4);

/** @type {Record<string, string>} */
const KINDS = {
  fight: paired(at(sword(), 0, 0, 1, 42)),
  elite: paired(fill("M14-8Q32-10 28-28q-6 12-20 11z", ORANGE)) + at(SKULL, 0, 5, 1.1),
  obstacle:
    line("M-17-18v42m34-42v42", WOOD, 6) +
    line("M-24-10h48M-24 9h48", WHITE, 12) +
    line("m-16-6 5-8m8 8 5-8m8 8 5-8M-16 13l5-8m8 8 5-8m8 8 5-8", RED, 5),
  event:
    line("M-12-11c0-17 26-17 25 0C12-2 0-2 0 9m0 13h0", PURPLE, 9) +
    at(spark(), 23, 12) +
    at(spark(), -22, 4, 0.7),
  camp: line("m-20 16 40 9m0-9-40 9", WOOD, 7) + at(flame(), 0, -6, 0.92),
  boss: at(SKULL, 0, 9) + line("M-7 7h0M7 7h0", RED, 5) + at(CROWN, 0, -13),
};

/** @type {Record<string, string>} */
const NAMED = {
  "The Previous Expedition":
    line("M22 27v-52", WOOD) +
    fill("M22-25 2-18l20 7z", RED) +
    at(goblin("glad", BLUE) + HELMET + fill("M-12 11q12 4 24 0Q10 24 0 30-10 24-12 11", WHITE), -10, 2, 0.85),
  "A Wishing Well":
    line("M-16-14V6M16-14V6", WOOD, 4) +
    line("M0-14v8", WHITE, 1.5) +
    fill("M-4-7h8l-1 7h-6z", GOLD) +
    fill("M-26-13 0-28l26 15z", RED) +
    fill("M-20 3h40v24h-40z", IRON) +
    at(MOODS.cross, 0, 15, 0.85),
  "The Sword in the Scone":
    at(sword(), 0, -4, 0.85, 180) +
    fill("M-23 22q-6-20 23-20t23 20z", "#f0c884") +
    line("M-20 15q20-4 40 0", RED) +
    line("M-10 8h0M9 7h0", INK) +
    line("M-29 25h58", WHITE, 4) +
    paired(at(spark(), 20, -14, 0.7)),
  "An Echo, Early":
    at(goblin("scared"), -18, 8, 0.75) + line("M30-20Q16 0 30 20M20-15Q10 0 20 15M10-9Q4 0 10 9", TEAL, 4),
  "A Doctor, of Sorts":
    at(goblin("sly", PINK) + line("M-14-12h28", INK, 2.5) + dot(4, -14, 6, STEEL), -10, 7) +
    at(line("M0-10v34", WOOD, 4) + line("M-13-7Q0-16 13-7", STEEL, 5), 21, -6, 1, 12),
  "The Boss’s Laundry":
    line("M-34-20q34 8 68 0", STEEL, 2) +
    fill("M-21-16h42l6 34H6L0 2l-6 16h-21z", WHITE) +
    line("M-13-6h0M4-8h0M15 0h0M-17 9h0M18 12h0M-7 0h0", RED, 6) +
    line("M-15-22v9m30-9v9", WOOD, 4),
  "A Game of Cups":
    at(goblin("scared"), 0, -8) +
    at(drop(TEAL), 22, -19, 0.7) +
    line("M-30 24h60", WOOD, 7) +
    fill("M-8 3H8l4 18h-24z", RED) +
    dot(20, 17, 3.5, GREEN),
  "Somebody’s Aunt":
    at(cloud(STEEL), 0, -16, 0.85) +
    at(goblin("glad", PURPLE) + paired(line("M0-3a6.5 6.5 0 1 0 13 0A6.5 6.5 0 1 0 0-3", GOLD, 1.5)), 0, 7) +
    line("M-12 23q12 6 24 0", WHITE, 4) +
    at(heart(PINK), 27, 16, 0.3),
  "A Lever":
    line("M0 16 13-16", STEEL, 5) +
    dot(14, -18, 8, RED) +
    fill("M-20 26a20 18 0 0 1 40 0z", IRON) +
    dot(0, 18, 3, INK) +
    at(spark(), -12, -10, 0.9) +
    at(spark(), 28, -2, 0.6),
  "A Training Montage":
    line("M-26-18h52", STEEL, 4) +
    paired(line("M24-26v16", ORANGE, 8) + line("M11 10 16-17", GREEN, 4)) +
    at(goblin("cross") + line("M-14-12h28", RED, 5), 0, 11, 0.85),
  "The Rush Hour":
    at(BAT, -14, -17, 0.85, -12) +
    at(BAT, 18, -9, 0.75, 14) +
    at(BAT + fill("M-7 9H7v9H-7z", WOOD) + line("M0 5v4", WOOD, 2), -4, 7, 1.1),
  "A Door Marked Pull":
    fill("M-19 28V-8a19 19 0 0 1 38 0v36z", WOOD) +
    line("M-7-25v53M7-25v53", BARK, 1.5) +
    fill("M-13-12h26V0h-26z", WHITE) +
    line("M-8-6H8M-4-9-8-6l4 3", INK, 2) +
    line("M10 7a4.5 4.5 0 1 0 .1 0", INK, 2.5),
  "The Bottomless Pit":
    fill("M-32 14a32 13 0 1 0 64 0 32 13 0 1 0-64 0", IRON) +
    fill("M-26 15a26 9 0 1 0 52 0 26 9 0 1 0-52 0", INK) +
    line("M-3 18h12", WOOD, 4) +
    at(goblin("sly"), -6, -12, 0.75, 25),
  "The Hall of Obvious Traps":
    line("M0-30v14", STEEL, 2) +
    fill("M-12-17h24L18 0h-36z", IRON) +
    fill("M-6-11H6v6H-6z", GOLD) +
    fill("m-30 26 6-16 6 16 6-16 6 16 6-16 6 16 6-16 6 16 6-16 6 16z", STEEL),
  "An Underground River":
    fill("m-34-28 6 18 6-18 8 11 5-11h20l6 15 5-15 7 20 5-20z", IRON) +
    at(goblin("shouting"), 0, 0, 0.7) +
    line("M-30 12q7-6 15 0t15 0 15 0 15 0", TEAL, 6) +
    line("M-30 22q7-6 15 0t15 0 15 0 15 0", BLUE, 6),
  "A Boulder, Rolling":
    at(RUSH, -22, -4, 0.7) +
    dot(3, 0, 22, IRON) +
    at(MOODS.glad, 6, 0, 1.1, 20) +
    line("M-32 18 32 28", WOOD, 4) +
    at(burst(), -20, 13, 0.4),
};

/**
 * The address of a stop's picture, which needs a dark ground. Without a name that we know, it shows the kind.
 * @param {string} kind
 * @param {string} [name]
 */
export function stopPicture(kind, name = "") {
  return address(Object.hasOwn(NAMED, name) ? NAMED[name] : KINDS[kind]);
}
