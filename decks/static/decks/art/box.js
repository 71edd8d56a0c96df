// A picture for each card of the three heroes and the seven first monsters.
import {
  arrow,
  at,
  BARK,
  boot,
  burst,
  cloud,
  club,
  dagger,
  dot,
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
  shield,
  SKULL,
  spark,
  STARS,
  STEEL,
  sword,
  TEAL,
  WHITE,
  WOOD,
} from "./shapes.js";

const RAT =
  line("M-16 6q-14 2-14-10", PINK, 2.5) +
  fill("M-18 10C-20-14 8-14 26 8z", "#c9bdb5") +
  dot(6, -7, 6, PINK) +
  dot(15, 2, 2, INK) +
  dot(26, 8, 2.5, PINK);
const SNAKE_HEAD = line("M0 0h5", GREEN, 15) + dot(3, -2, 2.2, INK) + line("M13 2h6l3-3m-3 3 3 3", RED, 1.8);

/** @type {Record<string, string>} */
export const BOX = {
  "Power Attack":
    line("M-30 6Q-26-22 2-26", WHITE, 4) + at(burst(), 20, 14, 1.1) + at(sword(), -2, -1, 1.1, 125),
  Clobber: at(goblin("dazed"), 13, 14, 0.8) + at(burst(), 12, -5, 0.8) + at(club(), -8, -8, 0.95, 65),
  Headbutt:
    at(goblin("cross"), -17, 8, 0.9, 40) +
    at(goblin("cross", PURPLE), 17, 8, 0.9, -40) +
    at(burst(), 0, -14, 0.95),
  "Shield Block":
    at(shield() + line("M0-14v28M-11-4h22", WHITE, 5), 5, 0) +
    at(arrow(), -20, -12, 0.5, 25) +
    at(arrow(), -20, 8, 0.5, -5),
  "Shield Bash":
    at(RUSH, -22, 0, 0.8) +
    at(burst(), 22, -4) +
    dot(2, 0, 21, STEEL) +
    dot(2, 0, 17, WOOD) +
    line("M-5-14v28M9-14v28", BARK, 2) +
    dot(2, 0, 7, STEEL),
  "Grim Resolve": at(goblin("cross") + line("M-14-12h28l10-6m-10 6 11 3", RED, 5), 0, 3, 1.3),
  Toughness:
    fill("M-28 24V8q10-14 26-8 8-2 12 2L8-10H0v-14h16q12 20 12 40 0 8-12 8z", GREEN) +
    line("M-18 8q8-5 16 0M1-17h6", INK, 2) +
    at(spark(), -16, -14),
  "Weapon Skill": paired(at(sword(), 0, 1, 0.95, 42)) + at(spark(), 0, -22, 0.8),
  Gust:
    line("M-28-8H8a8 8 0 1 0-8-8M-22 2h42a7 7 0 1 0-6-10M-28 12H6a7 7 0 1 1-7 7", WHITE, 4.5) +
    fill("M18 22q0-10 12-10 0 10-12 10", GREEN),
  "Wind Wall":
    line("M-16-22h44M-12-13h36M-5-4h26M0 5h17M1 14h10M0 23h5", TEAL, 6) + at(arrow(), -21, 9, 0.5, -60),
  "Quick Slap": at(RUSH, -20, 4, 0.8) + at(burst(), 21, -12, 0.8) + at(hand(PINK), 3, 2, 1.1, 22),
  Backstab: at(goblin("calm", PURPLE), 14, 10, 0.85) + at(dagger(), -16, -6, 1.05, 135),
  Dash: at(RUSH, -19, 2) + at(boot(ORANGE), 8, 0, 1.05, -12),
  "Keen Senses": at(eye(), 0, 6, 1.15) + line("M0-16v-9M-14-12l-5-8M14-12l5-8", GOLD, 4),
  Leap:
    line("M-28 24Q-22-2-8-6", WHITE, 2.5) +
    line("m4 9-7 5 14 2-14 5 14 2-9 3", GOLD) +
    at(goblin("glad"), 10, -9, 0.85, 14),
  Hide:
    at(goblin("sly"), 0, -7, 1.05) +
    fill("M-24-1h48v28h-48z", WOOD) +
    line("M-22 1h44v24h-44zl44 24", BARK, 3.5),

  Mend: at(heart(), 0, 1, 1.2) + line("M-9 8 9-8", WHITE, 10) + line("M-2 0h0m4 0h0", WOOD, 2.5),
  Blessing:
    at(goblin("calm"), 0, 8) +
    line("M-13-20a13 4.5 0 1 0 26 0 13 4.5 0 1 0-26 0", GOLD, 3.5) +
    paired(at(spark(), 26, -14, 0.7)),
  Vigil:
    dot(0, -13, 16, "#ffc84a44") +
    fill("M-7-2H7v24H-7z", WHITE) +
    at(flame(GOLD), 0, -14, 0.48) +
    line("M-16 23h32a5 5 0 1 0 0-10", ORANGE, 4),
  "Searing Light":
    fill("M-18-18 34 6 14 28z", "#fff0b0") +
    at(burst(ORANGE), -16, -12, 1.2) +
    dot(-16, -12, 8, GOLD) +
    at(flame(), 22, 14, 0.45),
  Dazzle:
    at(spark(WHITE), -2, 0, 3.2) +
    at(spark(), 21, -15, 1.3) +
    at(spark(TEAL), -23, 15, 1.1) +
    at(spark(PINK), 19, 17),
  Judgement: fill("M-4-10h16L4 4h11L-10 29l6-19h-9z", GOLD) + at(cloud(STEEL), 0, -16, 1.05),
  Sanctuary:
    fill("M-30 24a30 42 0 0 1 60 0z", "#ffe9a055") +
    line("M-30 24a30 42 0 0 1 60 0z", GOLD, 3.5) +
    at(goblin("calm"), 0, 8, 0.75),
  Rebuke: at(hand(GOLD), -8, 1, 1.15) + line("M16-10q6 10 0 20m8-27q10 17 0 34", WHITE),

  Gnaw:
    fill("M-28 20V0L14-20 28 0v20z", GOLD) +
    line("M-28 0h56", ORANGE, 2) +
    line("M-16 10h0M0 13h0M6-8h0", ORANGE, 7) +
    line("M27 3h0m-5 8h0m6 7h0", "#5a2014", 12),
  Underfoot: at(boot(), -2, -13, 0.8, -18) + at(RAT, 2, 16, 0.95),
  "Rusty Knife": at(dagger("#e6b48a") + line("M0-10h0M2-2h0", BARK, 4), 0, 0, 1.3, 40),
  "Pocket Sand":
    at(hand(), -19, 12, 0.75, 45) +
    line("M0-2h0m8-10h0m2 12h0m8-20h0m2 12h0m2 12h0m7-19h0m2 11h0M-2-14h0m9-9h0", GOLD, 5),
  Scurry:
    at(cloud("#e6cfa3"), -19, 17, 0.6) +
    line("M4 10-4 20m14-10 10 10h5", GREEN, 4) +
    at(goblin("scared"), 9, -6, 0.85, 18),
  Cower:
    at(goblin("scared"), 0, 9) +
    fill("M-20-2q0-20 20-20T20-2z", STEEL) +
    line("M-24-2h48", IRON, 4) +
    line("m-30 8 3 4-3 4 3 4m57-12-3 4 3 4-3 4", WHITE, 2),
  Arrow: at(arrow(), 0, 0, 1.15, -35),
  "Aimed Shot":
    dot(-4, 3, 23, WHITE) +
    dot(-4, 3, 16, RED) +
    dot(-4, 3, 10, WHITE) +
    dot(-4, 3, 5, RED) +
    at(arrow(GREEN), 13, -10, 0.65, 143),
  Maul: at(burst(), 18, 16, 0.9) + at(hammer(), -3, -2, 1, 55),
  Trample: at(boot(IRON), -4, -8, 1.05) + line("M-20 20h44", GREEN, 11) + at(MOODS.dazed, 2, 21, 0.7),
  Lumber: [
    [-15, 9],
    [14, -5],
  ]
    .map(([x, y]) => at(line("M0 0v8", STEEL, 17) + line("M-8-13h0m8-3h0m8 3h0", STEEL, 7), x, y, 1.05, 15))
    .join(""),
  "Iron Hide":
    fill("M-24-20-10-24q10 8 20 0l14 4 4 14-10 2v26q-18 6-36 0V-4l-10-2z", STEEL) +
    line("M0-18v42M-17 10h34", IRON, 2.5) +
    line("M-10-10h0m20 0h0M-10 2h0m20 0h0", IRON, 4),
  Slam: at(burst(), 0, 15, 1) + line("M-28 24h56", WHITE) + at(fist(IRON), 0, -4, 1.15, 180),
  Fang:
    line("M-26-16q26-12 52 0", GREEN, 12) +
    paired(fill("M-22-14q0 20 10 32-1-18 5-34z", WHITE)) +
    at(drop(GREEN), 0, 16),
  Lash: line("M-26 20C-30-24 0-26-4 0S14 18 18-8", GREEN, 6) + at(burst(), 20, -14, 0.8),
  Coil:
    line("M-18 20h36", GREEN, 11) +
    line("M-13 10h26", "#a8e08a", 11) +
    line("M-6 1Q12 2 2-14", GREEN, 10) +
    at(SNAKE_HEAD, 2, -17),
  Slither: line("M-30 12q6-22 14-4T0 8 14-6", GREEN, 8) + at(SNAKE_HEAD, 13, -8, 0.95, -15),
  "Grave Chill":
    fill("M-17 24V-6a17 17 0 0 1 34 0v30z", STEEL) +
    line("M0-12v24M-10-6l20 12m0-12-20 12", "#3f8fd9", 3.5) +
    line("M-26 24h52", TEAL, 5) +
    paired(at(spark(TEAL), 26, -10, 0.7)),
  Hex:
    line("M0-14v22l-9 14M0 8l9 14M-16 0h32", "#e6cfa3", 10) +
    dot(0, -15, 11, "#e6cfa3") +
    at(MOODS.dazed, 0, -15, 0.65) +
    line("M2 4 22-14M-2 6-22 14", STEEL, 2) +
    line("M23-15h0m-46 30h0", RED, 7),
  "Dread Wail":
    fill("M-16 26V-6a16 18 0 0 1 32 0v32l-8-6-8 6-8-6z", WHITE) +
    line("M-6-9h0M6-9h0", INK, 6) +
    line("M0 3v7", INK, 10) +
    paired(line("M22-8q5 8 0 16m7-22q8 14 0 28", TEAL, 2.5)),
  Flicker:
    `<g opacity=".3">${at(SKULL, -20, 0, 0.8)}</g><g opacity=".55">${at(SKULL, -5, 0, 0.9)}</g>` +
    at(SKULL, 14, 0),
  Wound: at(goblin("dazed") + line("M-13-8 10-15M-14 12l28 3", WHITE, 6), 0, 6, 1.1) + at(STARS, 0, -21),
};
