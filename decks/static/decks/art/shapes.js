// The colours and the recurring things of the cards' pictures, as pieces of SVG. Each is drawn round (0, 0).
// A picture is 72 wide and 60 high, and lies on a dark ground.

export const INK = "#21140a";
export const WHITE = "#fff8e6";
export const GOLD = "#ffc84a";
export const ORANGE = "#f5862a";
export const RED = "#ff6450";
export const PINK = "#f7a0b4";
export const GREEN = "#7fcb6e";
export const TEAL = "#5fdcd4";
export const BLUE = "#78b0f0";
export const PURPLE = "#c49af5";
export const WOOD = "#cf9552";
export const BARK = "#8f5c2a";
export const STEEL = "#dbe2ea";
export const IRON = "#8e9bab";

/** @type {(path: string, colour: string) => string} */
export const fill = (path, colour) => `<path d="${path}" fill="${colour}"/>`;

/** @type {(path: string, colour: string, width?: number) => string} */
export const line = (path, colour, width = 3) =>
  `<path d="${path}" stroke="${colour}" stroke-width="${width}"/>`;

/** @type {(x: number, y: number, radius: number, colour: string) => string} */
export const dot = (x, y, radius, colour) => `<circle cx="${x}" cy="${y}" r="${radius}" fill="${colour}"/>`;

/** @type {(pieces: string, x: number, y: number, scale?: number, turn?: number) => string} */
export const at = (pieces, x, y, scale = 1, turn = 0) =>
  `<g transform="translate(${x} ${y}) rotate(${turn}) scale(${scale})">${pieces}</g>`;

/** @type {(pieces: string) => string} */
export const mirrored = (pieces) => `<g transform="scale(-1 1)">${pieces}</g>`;

/** @type {(pieces: string) => string} */
export const paired = (pieces) => pieces + mirrored(pieces);

const EYES = line("M-6-3h0M6-3h0", WHITE, 10);
export const MOODS = {
  glad: EYES + line("M-5-3h0M7-3h0", INK, 4.5) + fill("M-6 5q6 10 13-1z", INK),
  cross: EYES + line("M-5-2h0M5-2h0", INK, 4.5) + line("M-11-9-2-5M11-9 2-5M-5 8q5-4 10 0", INK, 2.5),
  scared: EYES + line("M-6-3h0M6-3h0", INK, 3) + line("M0 7v2", INK, 6),
  sly:
    fill("M-11-5h10a5 5 0 0 1-10 0M1-5h10A5 5 0 0 1 1-5", WHITE) +
    line("M-4-3h0M8-3h0", INK, 4) +
    line("M-4 7q7 2 11-3", INK, 2),
  dazed: line("m-9-6 6 6m0-6-6 6M3-6l6 6m0-6L3 0M-6 8l4-2 4 2 4-2", INK, 2.2),
  calm: line("M-10-3q4 4 8 0M2-3q4 4 8 0M-3 7q3 2 6 0", INK, 2.2),
  shouting: line("m-10-7 7 3-7 2m20-5-7 3 7 2", INK, 2.2) + line("M0 7v3", INK, 12),
};

/** @type {(mood: keyof typeof MOODS, skin?: string) => string} */
export const goblin = (mood, skin = GREEN) =>
  paired(fill("M12-7l12-6q-1 14-11 16", skin)) +
  fill("M-14 18C-19-8-12-17 0-17S19-8 14 18q-14 4-28 0", skin) +
  MOODS[mood];

/** @type {(colour?: string) => string} */
export const burst = (colour = GOLD) =>
  fill("m0-14 3 8 8-5-3 8 8 3-8 3 4 9-9-4-3 8-3-8-9 4 4-9-8-3 8-3-3-8 8 5z", colour);

/** @type {(colour?: string) => string} */
export const spark = (colour = GOLD) => fill("M0-8Q1-1 8 0 1 1 0 8-1 1-8 0-1-1 0-8", colour);

/** @type {(colour?: string) => string} */
export const sword = (colour = GOLD) =>
  fill("M-5 12v-34l5-8 5 8v34z", STEEL) +
  line("M0-20V9", IRON, 1.5) +
  line("M0 14v11", WOOD, 5) +
  line("M-10 13h20M0 27h0", colour, 5);

/** @type {(colour?: string) => string} */
export const dagger = (colour = STEEL) =>
  fill("M-5 6Q-9-12 4-26 9-10 5 6z", colour) + line("M0 8v13", WOOD, 6) + line("M-8 7H8", GOLD, 4);

/** @type {(colour?: string) => string} */
export const club = (colour = WOOD) =>
  fill("M-3 26-10-14C-11-32 11-32 10-14L3 26q-3 3-6 0", colour) + line("M-3-18h0M3-9h0M-1 0h0", BARK, 3.5);

/** @type {(colour?: string) => string} */
export const hammer = (colour = STEEL) =>
  line("M0-10v36", WOOD, 6) + fill("M-18-26h36v21h-36z", colour) + line("M-12-25v19m24-19v19", IRON, 3);

/** @type {(colour?: string) => string} */
export const axe = (colour = STEEL) =>
  line("M0-25v52", WOOD, 5) + paired(fill("M2-18q9 0 14-8 9 14 0 28-5-8-14-8z", colour));

/** @type {(colour?: string) => string} */
export const arrow = (colour = RED) =>
  line("M-26 0h48", WOOD, 3.5) +
  fill("m17-7 15 7-15 7 3-7z", STEEL) +
  fill("m-31-7 11 1 5 6-5 6-11 1 5-7z", colour);

/** @type {(colour?: string) => string} */
export const shield = (colour = BLUE) =>
  fill("M0-25 21-18v16C21 12 11 21 0 26-11 21-21 12-21-2v-16z", STEEL) +
  fill("M0-20 16-15v13C16 9 9 16 0 21-9 16-16 9-16-2v-13z", colour);

/** @type {(colour?: string) => string} */
export const heart = (colour = RED) => fill("M0 20C-38-4-15-30 0-12 15-30 38-4 0 20", colour);

/** @type {(iris?: string) => string} */
export const eye = (iris = TEAL) =>
  fill("M-26 0Q0-28 26 0 0 28-26 0", WHITE) +
  dot(0, 0, 11, iris) +
  dot(0, 0, 6, INK) +
  dot(4, -4, 2.5, WHITE);

/** @type {(skin?: string) => string} */
export const hand = (skin = GREEN) =>
  line("M-9 2-12-14M-3 0v-20M4 0l2-19M9 4l5-15M-7 12-18 4", skin, 6.5) +
  dot(0, 7, 13, skin) +
  line("M0 16v7", skin, 13);

/** @type {(skin?: string) => string} */
export const fist = (skin = GREEN) =>
  line("M0 8v14", skin, 17) +
  line("M-11-10V2M-4-13V6M4-13V6M11-10V2M-8 4H8", skin, 11) +
  line("M-8-13v8M0-15v9M8-13v8M-13-1H2q3 4-3 7", INK, 1.6);

/** @type {(colour?: string) => string} */
export const boot = (colour = WOOD) =>
  fill("M-13-19H5V-2q18 2 18 15h-36z", colour) +
  line("M-13 15h36M-14-18H6", WHITE, 5) +
  line("M0-9h5M1-3h5", INK, 2);

/** @type {(colour?: string) => string} */
export const flame = (colour = ORANGE) =>
  fill("M2-26C4-12 18-8 18 6a18 18 0 0 1-36 0q0-8 6-14 1 6 5 7C-9-12-6-20 2-26", colour) +
  fill("M0-2c2 6 9 8 9 14a9 9 0 0 1-18 0q0-7 9-14", WHITE);

/** @type {(colour?: string) => string} */
export const drop = (colour = BLUE) => fill("M0-8C9 3 5 7 0 7S-9 3 0-8", colour);

/** @type {(colour?: string) => string} */
export const cloud = (colour = WHITE) => line("M-15 5h30M-8-3h0", colour, 16) + dot(6, -4, 12, colour);

/** @type {(colour?: string) => string} */
export const card = (colour = RED) =>
  line("M-9-14H9v28H-9z", WHITE, 4) + fill("M-9-14H9v28H-9z", WHITE) + fill("M0-8 6 0 0 8-6 0z", colour);

/** @type {(colour?: string) => string} */
export const die = (colour = WHITE) =>
  line("M-11-11h22v22h-22z", colour, 10) +
  fill("M-11-11h22v22h-22z", colour) +
  line("M-7-8h0m0 8h0m0 8h0M7-8h0m0 8h0m0 8h0", INK, 5.5);

/** @type {(colour?: string) => string} */
export const spiral = (colour = PURPLE) =>
  line("M0 0a3 3 0 0 1 6 0A7 7 0 0 1-8 0a11 11 0 0 1 22 0 15 15 0 0 1-30 0 19 19 0 0 1 22-19", colour, 4);

/** @type {(colour?: string) => string} */
export const pointer = (colour = GOLD) => fill("M-14-5H2v-8L17 0 2 13V5h-16z", colour);

export const RUSH = line("M-12-9H4M-16 0H2M-11 9H4", WHITE, 2.5);
export const PAPER = fill("M-15-22H8l8 8v36h-31z", WHITE);
export const SKULL =
  fill("M-9 11C-26 2-18-19 0-19S26 2 9 11v8H-9z", WHITE) +
  line("M-7-2h0M7-2h0", INK, 10) +
  line("M-3 13v6m6-6v6M0 6v1", INK, 2);
export const STARS = at(spark(), -14, 2, 0.7) + at(spark(WHITE), 0, -3, 0.7) + at(spark(), 14, 2, 0.7);

/**
 * A whole picture, as the `src` of an `img`.
 * @param {string} pieces
 */
export function address(pieces) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-36 -30 72 60" fill="none" stroke-linecap="round" stroke-linejoin="round">${pieces}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
