// A picture for each card that is found on an expedition, or played by its monsters.
import {
  at,
  BARK,
  BLUE,
  boot,
  burst,
  card,
  cloud,
  die,
  dot,
  drop,
  fill,
  flame,
  goblin,
  GOLD,
  GREEN,
  hand,
  heart,
  INK,
  IRON,
  line,
  MOODS,
  ORANGE,
  paired,
  PAPER,
  PINK,
  pointer,
  PURPLE,
  RED,
  RUSH,
  SKULL,
  spark,
  STEEL,
  TEAL,
  WHITE,
  WOOD,
} from "./shapes.js";

const TABLE = line("M-24-8h48", WOOD, 8) + line("M-18-6v22m36-22v22", WOOD, 5);
const LEECH =
  line("M-22 14C-14-20-2 22 12-4", PURPLE, 13) +
  dot(15, -8, 10, PINK) +
  dot(15, -8, 6, INK) +
  fill("m12-14 3 5 3-5m0 12-3-5-3 5", WHITE);
const BEAK = fill("M8-7 26 0 8 5z", ORANGE);
const GOOSE =
  line("M-8 26Q-14 4 0-1", WHITE, 12) +
  dot(0, -1, 10, WHITE) +
  dot(2, -3, 2, INK) +
  line("m-2-8 8 3", INK, 1.8);
const COIN = dot(0, 0, 8, GOLD) + line("M0-3v6", ORANGE, 2.5);
const BUBBLE = line("M-16-8h32", WHITE, 28) + fill("m-14 2-6 18L0 4z", WHITE);
const CLOCK = dot(0, 0, 19, GOLD) + dot(0, 0, 15, WHITE) + line("M0-10V0l7 5", INK);

/** @type {Record<string, string>} */
export const EXPEDITION = {
  "Last Straw":
    at(goblin("shouting", RED), 0, 9) + paired(at(cloud(), 25, -10, 0.38)) + line("M-14-14 16-22", GOLD, 4),
  Sulk:
    at(goblin("cross", BLUE), 0, 12, 0.9) +
    at(cloud(IRON), 0, -18, 0.8) +
    line("M-24-8v5m48-5v5m-52 8v5m56-5v5", TEAL, 2.5),
  "Flip the Table":
    at(TABLE, 2, -4, 1, -145) + at(burst(), -20, 17, 0.7) + line("M26 12h0M14 22h0", WHITE, 8),
  "Flung Saucer":
    at(RUSH, -22, 10, 0.7, -18) +
    at(
      fill("M-24 0a24 13 0 1 0 48 0 24 13 0 1 0-48 0", WHITE) +
        line("M-13 0a13 6 0 1 0 26 0 13 6 0 1 0-26 0", BLUE),
      7,
      -2,
      1,
      -18,
    ),
  "Pot Lid": at(
    fill("M-26 10q2-22 26-22t26 22z", STEEL) +
      line("M-28 11h56", IRON, 5) +
      line("M0-17h0", RED, 11) +
      line("M-16 2q3-6 9-8", WHITE),
    0,
    3,
    1,
    -18,
  ),
  "Gravy Boat":
    line("M16-4q16-4 12 6T14 10", WHITE, 4) +
    fill("M-26-12Q-6-2 20-8 20 12 4 15l6 7h-24l6-7Q-18 8-26-12", WHITE) +
    line("M-12 3q14 5 26 0", BLUE) +
    at(drop(WOOD), -28, 4),
  "Pile On":
    at(goblin("dazed", PURPLE), 0, 17, 0.7, 90) +
    at(goblin("glad"), -13, -2, 0.7, -25) +
    at(goblin("glad", BLUE), 13, -11, 0.7, 25),
  "Hold My Coat":
    line("M0-17v-4a4 4 0 1 0-4-4", STEEL, 2) +
    fill("m-8-17-14 6-8 24 9 3 5-12v22h32V4l5 12 9-3-8-24-14-6z", ORANGE) +
    fill("M-8-17H8L0 0z", WHITE) +
    line("M0 6h0m0 8h0m0 8h0", INK, 3.5),
  Heckle:
    at(BUBBLE, 0, 0, 1.1) +
    line("M-18-14h14m-14 8h14m-10-12v16m6-16v16M8-18v10m0 6h0M18-18v10m0 6h0", "#d8402f"),
  "Hedgehog Hat":
    at(goblin("glad"), 0, 14, 0.9) +
    fill("m-18 4-10-8 9-2-5-11 11 3 1-12 9 8 7-10 3 12 11-5-2 11 4 4 11 8-11 2z", WOOD) +
    dot(30, 2, 2.5, PINK) +
    dot(19, -2, 1.8, INK),
  "Unwelcome Hug":
    at(goblin("scared", PURPLE), 11, 2) +
    at(goblin("calm"), -13, 5, 0.95, 14) +
    line("M-12 16q20 6 36-4", GREEN, 7) +
    at(heart(PINK), -2, -21, 0.35),
  "Rake in the Grass":
    line("M-20-22 8 14", WOOD, 5) +
    line("M-6 18 24 8M-6 18l-3-9m11 6-3-9m18 4-3-9m10 7-3-9", STEEL, 3.5) +
    fill("m-32 27 3-13 5 8 4-11 5 11 6-5 4 5 8-4 4 4 8-7 3 7 8-9 4 14z", GREEN) +
    at(burst(), -20, -19, 0.6),
  "Medicinal Leech":
    line("M-18-16v36q18 6 36 0v-36", TEAL, 3.5) + line("M-20-20h40", WOOD, 8) + at(LEECH, 0, 6, 0.6),
  "Second Opinion":
    line("M-22-22v14a12 12 0 0 0 24 0v-14M-10 4v8c0 16 28 16 28-4", STEEL, 4) + at(heart(), 19, -2, 0.55),
  "Borrowed Time":
    fill("M-14-22h28Q14-6 3 0q11 6 11 22h-28Q-14 6-3 0q-11-6-11-22", WHITE) +
    fill("M-9-11H9L0-1zM-12 22 0 8l12 14z", RED) +
    line("M-18-23h36m-36 46h36", WOOD, 5),
  "Kick While Down":
    at(goblin("dazed", PURPLE), 17, 13, 0.7, 90) + at(burst(), 4, 4, 0.6) + at(boot(), -15, -6, 0.85, -30),
  "Turn Out Pockets":
    fill("M-15-20h30l4 46H4L0-2-4 26h-15z", BLUE) +
    paired(fill("M14-14q18-2 16 10-8 4-15-2z", WHITE)) +
    line("M-15-20h30", WOOD, 5) +
    at(COIN, 28, 14, 0.75) +
    at(COIN, -28, 18, 0.75),
  "Tied Laces":
    paired(at(boot(), 18, 8, 0.7)) +
    line("M-18 2Q0 2 0-10 0 2 18 2M0-10C-26-34-26 0 0-10 26-34 26 0 0-10", RED),
  Boo:
    paired(line("M10 6 26-8l-1-8m1 8 6-4", GREEN, 4)) +
    at(goblin("shouting"), 0, -6, 0.95) +
    fill("M-17 10h34l-3 18h-28z", WOOD) +
    line("M-18 11h36M-15 22h30", IRON),
  "Be a Rock":
    fill("m-28 22 4-22 14-18 20 2 14 14 5 24z", IRON) +
    line("m-16 8 4 6M12-10l4 6", STEEL, 2) +
    at(MOODS.sly, 0, 3, 1.1),
  "Poisoned Remark":
    at(BUBBLE.replaceAll(WHITE, GREEN), 0, 0, 1.1) + at(SKULL, 0, -9, 0.62) + at(drop(GREEN), 14, 17, 0.9),
  "Singed Eyebrows": at(goblin("scared", IRON), 0, 10, 1.05) + paired(at(flame(), 9, -11, 0.48)),
  "Smoke Everywhere":
    at(cloud(IRON), -12, -12, 0.9) +
    at(cloud(STEEL), 6, 8, 1.2) +
    line("M0 6h0m12 0h0", WHITE, 10) +
    line("M1 6h0m12 0h0", INK, 4),
  "Short Fuse": at(
    line("M-8-10v34M8-10v34", "#e04a3a", 9) +
      line("M0-12v38", RED, 9) +
      line("M-12 8h24", WHITE, 5) +
      line("M0-16v-4", WHITE, 2) +
      at(burst(), 0, -24, 0.7),
    -2,
    2,
    1,
    40,
  ),
  "Parting Shot":
    at(goblin("sly"), 15, 6, 0.85, 18) +
    line("M-4 12V2l-6-8M-4 2l4-9", WOOD, 3.5) +
    line("M-14-8h-8", WHITE, 2) +
    dot(-28, -9, 5, STEEL),
  "After You":
    fill("M2 26v-34a16 17 0 0 1 32 0v34z", IRON) +
    fill("M7 26v-33a11 13 0 0 1 22 0v33z", INK) +
    line("m12-3 3 2m9-2-3 2", RED, 4) +
    at(goblin("glad"), -17, 12, 0.7, 22) +
    at(pointer(WHITE), -12, -15, 0.7),
  "Flail Wildly":
    paired(
      line("M10 6 26-14M10 10l20 2M8 2l6-24", GREEN, 4) + line("M21-23q8 2 12 10m0 8q2 6 1 10", WHITE, 2),
    ) + at(goblin("shouting"), 0, 9, 0.85),
  Footstool: at(
    line("M-14 4-18 20M14 4l4 16", WOOD, 6) +
      line("M-14-6h28", PURPLE, 20) +
      line("M-22 4h44", GOLD, 4) +
      line("M-8-7h0M8-7h0", INK),
    0,
    0,
    1.1,
    -18,
  ),
  "Under the Table":
    at(goblin("scared"), 0, 13, 0.72) +
    at(line("M-24-12h48", WOOD, 8) + line("M-21-10v32m42-32v32", WOOD, 5), 0, 0, 1.1) +
    fill("M-20-19h40v10L0-3-20-9z", WHITE),
  "Swing the Wardrobe":
    line("M-32 4q2-20 18-28", WHITE) +
    at(
      fill("M-16-20q16-10 32 0v42h-32z", WOOD) +
        line("M0-22v44M-12 24h0m24 0h0", BARK) +
        line("M-5 2h0M5 2h0", WHITE, 4),
      4,
      0,
      1,
      28,
    ),
  "Stern Look":
    line("M-14 5h0m28 0h0", WHITE, 22) +
    line("M-12 3h0m24 0h0", INK, 9) +
    line("M-27-15-4-7M27-15 4-7", STEEL, 6) +
    paired(line("M2 8h25a12.5 13 0 0 1-25 0H0", GOLD)),
  "Wear a Scarf":
    at(goblin("calm"), -4, -6) +
    line("M-18 10q14 6 28 0l8 14M10 10l20 2", RED, 9) +
    line("M-10 8v8M0 8v8m20-9v8", WHITE),
  "Packed Lunch":
    fill("M-28 14-6-18 16 14z", WHITE) +
    line("M-28 17h44", GREEN, 4) +
    line("M-28 22h44", WOOD, 5) +
    dot(20, -4, 11, RED) +
    line("M20-14q0-6 6-7", GREEN),
  "Early Start": paired(dot(15, -17, 8, RED) + line("M12 18l5 8M27-16l4-4m-2 12h5", WHITE)) + at(CLOCK, 0, 3),
  "Loaded Die":
    at(die(), -4, -4, 1.2, -14) +
    fill("m12 26 4-16h12l4 16z", IRON) +
    line("M22 9a4 4 0 1 1 .1 0", IRON, 2.5),
  "Ace Up the Sleeve":
    at(card(), 10, -10, 1.1, 25) +
    line("M-28 20-2 12", PURPLE, 20) +
    line("M0 0l6 21", WHITE, 6) +
    line("M12 10h10M12 16l9 3", GREEN, 7),

  Peck: at(GOOSE + BEAK, -10, -2, 1.1, 12) + at(burst(), 23, 6, 0.7),
  Honk:
    at(GOOSE + fill("m8-7 16-7L10 0l14 8L8 5z", ORANGE), -16, 0, 1.05) +
    line("M16-9q5 9 0 17m8-24q9 16 0 31", GOLD),
  Waddle:
    line("M-4 14v10h7m5-10 4 8 6-3", ORANGE) +
    fill("M-26-6Q-10 0 6-4l14 4C18 22-22 24-26-6", WHITE) +
    line("M14 2 11-18", WHITE, 9) +
    at(BEAK, 10, -18, 0.65) +
    dot(12, -20, 1.6, INK),
  Bristle: at(burst(WHITE), 0, 0, 1.9) + dot(0, 0, 17, GREEN) + at(MOODS.cross, 0, 1),
  Prune:
    paired(fill("M-3 6Q4-14 20-26 16-6 3 6z", STEEL) + line("M0 4 12 24", RED, 6)) +
    dot(0, 3, 3, IRON) +
    fill("M-4-12q-4-10 6-14 4 10-6 14", GREEN),
  Trudge:
    at(boot(GREEN), -4, -2, 1.05, 8) +
    line("M-28 20h56M-18 25h30", BARK, 8) +
    line("M24 6h0M-26 6h0", WOOD, 5),
  "Lobbed Keg":
    line("M-32 24Q-28 0-14-4", WHITE, 2.5) +
    at(
      fill("M-12-16h24q8 16 0 32h-24q-8-16 0-32", WOOD) +
        line("M-14-8h28M-14 8h28", INK) +
        at(burst(), 0, -22, 0.55),
      8,
      4,
      1.05,
      30,
    ),
  "Fumble for a Match":
    fill("M-26 4H12v20h-38z", GOLD) +
    fill("M-20 9H6v10h-26z", RED) +
    line("M0-4 22-18M18 22l10-20M-22-6l4-14", WHITE) +
    line("M22-18h0M28 2h0M-18-20h0", RED, 7),
  Levy: at(hand(PINK), -4, 14, 0.85, 80) + at(COIN, 4, -6) + at(COIN, -12, -17) + at(COIN, 19, -19),
  "Final Demand":
    fill("M-27-18h54v38h-54z", WHITE) +
    line("M-26-17 0 4l26-21", IRON, 2) +
    dot(0, 4, 11, "#d8402f") +
    line("M0-2v7m0 5h0", WHITE),
  "Small Print":
    at(PAPER + line("M-10-14H4M-10-9h20M-10-4h20M-10 1h20M-10 6h20M-10 11h20M-10 16h20", IRON, 1.2), -8, 0) +
    line("m18 13 10 11", WOOD, 6) +
    dot(10, 4, 13, GOLD) +
    dot(10, 4, 10, TEAL) +
    line("M4 1h12M4 7h8", INK, 2.5),
  "Latch On": line("M22-26v52", GREEN, 16) + at(LEECH, -5, 2) + at(drop(RED), 6, 20, 0.8),
  Ooze:
    fill("M-32 22q0-8 12-8C-16-22 20-22 22 12q10 2 10 10z", PURPLE) +
    at(MOODS.sly, 3, 3) +
    line("M-24 0h0M-18-14h0", PURPLE, 6),
  "Second the Motion":
    line("M-14 10v20m28-14v14", WHITE, 11) + at(hand(PINK), -14, -8, 0.8, -6) + at(hand(GOLD), 15, 0, 0.8, 8),
  "Form a Quorum": [-21, 21, 0]
    .map((x) =>
      at(
        cloud() + line("M0 4v7", "#b5a3a0", 15) + line("M-3 5h0m6 0h0", INK),
        x,
        x ? -10 : 8,
        x ? 0.62 : 0.95,
      ),
    )
    .join(""),
  Poultice:
    line("M4-2 20-22", WOOD, 8) +
    at(cloud(GREEN), -6, -5, 0.7) +
    fill("M-24-2h48Q22 16 10 20l4 5h-28l4-5Q-22 16-24-2", STEEL),
  "There, There":
    at(goblin("calm"), 0, 12, 0.9) +
    at(hand(WHITE), 6, -15, 0.75, -85) +
    at(drop(TEAL), -11, 17, 0.6) +
    at(heart(PINK), -25, -14, 0.3),
  Spores:
    line("M0 6v15", WHITE, 12) +
    fill("M-22 8C-22-18 22-18 22 8z", RED) +
    line("M-10 0h0M4-5h0M13 2h0", WHITE, 5) +
    line("M-26-12h0m10-10h0m14-2h0m16 2h0m12 8h0m4 26h0m-60 2h0", GOLD, 5),
  "Not on the List":
    fill("M-19-22h38v48h-38z", WOOD) +
    fill("M-15-17h30v39h-30z", WHITE) +
    line("M-6-21H6", IRON, 7) +
    line("M-8-6 8 12M8-6-8 12", "#d8402f", 6),
  "Folded Arms":
    at(goblin("cross", IRON), 0, -10, 0.9) +
    line("M-22 6q-8 18 14 12l20-6", STEEL, 11) +
    line("M22 6Q30 24 8 20l-20-8", IRON, 11),
  "Withering Breath":
    at(flame(), 9, 2, 1.15, -85) +
    fill("M-36-20-8-14q4 8-4 10l-14 4 14 8q2 6-4 8l-20 2z", GREEN) +
    dot(-25, -11, 2.5, INK),
  Lorgnette:
    line("M24-2 28 26", GOLD, 4) +
    paired(
      dot(13, -6, 13, GOLD) +
        dot(13, -6, 10, WHITE) +
        dot(13, -3, 4, INK) +
        fill("M3-6a10 10 0 0 1 20 0z", GREEN),
    ),
  "Cut Dead":
    at(goblin("calm") + line("M-12 18q12 6 24 0", WHITE, 4), 12, -2, 0.95, 28) +
    at(goblin("scared", BLUE), -20, 14, 0.55) +
    at(spark(TEAL), -20, -12) +
    at(spark(WHITE), -8, 2, 0.6),
  "Sweep Out":
    line("M-28-18C-30 16 0 22 14 4", GREEN, 10) +
    fill("m6-2 24-12-6 26z", GOLD) +
    line("M-8-18q14-6 24 0M-6-9q8-4 14-1", WHITE, 2.5),
  "Death Duties":
    line("M-14 26-6-24", WOOD, 5) +
    fill("M-8-24Q20-30 30-4 14-18-8-14z", STEEL) +
    at(COIN, 12, 18) +
    at(COIN, 20, 8),
  "Carry the One":
    line("M-24-20h48v40h-48z", WOOD, 5) +
    line("M-22-9h44M-22 1h44M-22 11h44", STEEL, 1.5) +
    line("M-16-9h0m8 0h0m24 0h0", RED, 8) +
    line("M-16 1h0M8 1h0m8 0h0", GOLD, 8) +
    line("M-16 11h0m8 0h0m8 0h0", TEAL, 8),
  "Wing Buffet":
    fill("M-26 22C-24-6 0-22 26-24q0 10-10 14l8 1q-2 9-14 10l6 3Q10 12 0 11l3 4Q-8 24-26 22", WHITE) +
    line("M18 14q6-2 10-8M14 23q12-2 18-10", GOLD, 2.5),
};
