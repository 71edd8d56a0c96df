// Where hexes are drawn. A hex is its axial coordinates as text, "2,-1"; one unit is a hex's radius.
// `foot` is the area at the bottom of a board that stands on a corner, or null for one that lies as in the rulebook.

const RADIUS = 6;
const WIDTH = Math.sqrt(3);
const FIRST_AREA = [[6, 0], [6, -1], [6, -2], [5, 1], [4, 2], [5, 0], [5, -1], [4, 1]];
const AXIS = Array.from({ length: 2 * RADIUS + 1 }, (_, index) => index - RADIUS);

const turned = ([q, r], times) => (times ? turned([-r, q + r], times - 1) : [q + 0, r + 0]);
const coordinates = (hex) => hex.split(",").map(Number);

export const HEXES = AXIS.flatMap((r) => AXIS.filter((q) => Math.abs(q + r) <= RADIUS).map((q) => `${q},${r}`));
export const HASHED = ["0,0", "1,0", "0,1", "-1,0", "0,-1"];
export const AREA_OF = new Map([0, 1, 2, 3, 4, 5].flatMap((area) => FIRST_AREA.map((at) => [turned(at, area).join(), area])));
export const opposite = (area) => (area + 3) % 6;

export function centre(hex) {
  const [q, r] = coordinates(hex);
  return [+(WIDTH * (q + r / 2)).toFixed(3), 1.5 * r];
}

export const at = (hex) => `translate(${centre(hex).map((part) => `${part}px`)})`;
export const line = (hexes) => hexes.map((hex) => centre(hex).join()).join(" ");

/** The corners of a hexagon about the origin, pointy-topped unless it is turned by a twelfth. */
export function corners(size, turn = 0) {
  const angles = [0, 1, 2, 3, 4, 5].map((corner) => ((corner + 0.5 + turn) * Math.PI) / 3);
  return angles.map((angle) => [Math.cos(angle), Math.sin(angle)].map((part) => (part * size).toFixed(3)).join()).join(" ");
}

/** How far the board is turned, in degrees. */
export const angleOf = (foot) => (foot === null ? 0 : 90 - 60 * foot);

/** Whether a hex is in the lower half of the screen's board. */
export function isLow(hex, foot) {
  const [x, y] = centre(hex);
  const angle = (angleOf(foot) * Math.PI) / 180;
  return x * Math.sin(angle) + y * Math.cos(angle) > 0;
}

/** Where on the screen an area's flag stands: beyond its corner, or beside one that touches the screen's edge. */
export function flagPost(area, foot) {
  const angle = ((60 * area + angleOf(foot)) * Math.PI) / 180;
  const [x, y] = [Math.cos(angle) * 11.85, Math.sin(angle) * 11.85];
  return foot !== null && Math.abs(x) > 1 ? [Math.sign(x) * 9.4, Math.sign(y) * 6.8] : [x, y];
}

/** Every hex with its distance from a point, nearest first. */
export function nearestTo(x, y) {
  const gaps = HEXES.map((hex) => ({ hex, gap: Math.hypot(centre(hex)[0] - x, centre(hex)[1] - y) }));
  return gaps.sort((one, other) => one.gap - other.gap);
}

/** The hex that an arrow key leads to on the screen. Across the grain it zigzags, so that it keeps to a line. */
export function arrowed(hex, key, foot) {
  const [q, r] = turned(coordinates(hex), (6 - foot) % 6);
  const odd = Math.abs(r % 2);
  const [west, east, north, south] = [[[-1, 0]], [[1, 0]], [[1 - odd, -1], [odd, -1]], [[-odd, 1], [odd - 1, 1]]];
  const [ArrowLeft, ArrowRight, ArrowUp, ArrowDown] = foot === null ? [west, east, north, south] : [south, north, west, east];
  const ways = { ArrowLeft, ArrowRight, ArrowUp, ArrowDown }[key];
  return ways && (ways.map(([dq, dr]) => turned([q + dq, r + dr], foot).join()).find((each) => HEXES.includes(each)) ?? hex);
}
