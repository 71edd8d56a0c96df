// Where hexes are drawn. A hex is its axial coordinates as text, "2,-1"; one unit is a hex's radius.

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

/** The point on the frame beyond an area. */
export function beyond(area, distance) {
  const angle = (area * Math.PI) / 3;
  return [Math.cos(angle) * distance, Math.sin(angle) * distance];
}

/** The hex that an arrow key leads to. Up and down zigzag, so that they keep to a column. */
export function arrowed(hex, key) {
  const [q, r] = coordinates(hex);
  const odd = Math.abs(r % 2);
  const ways = {
    ArrowLeft: [[-1, 0]],
    ArrowRight: [[1, 0]],
    ArrowUp: [[1 - odd, -1], [odd, -1]],
    ArrowDown: [[-odd, 1], [odd - 1, 1]],
  }[key];
  return ways && (ways.map(([dq, dr]) => `${q + dq},${r + dr}`).find((each) => HEXES.includes(each)) ?? hex);
}
