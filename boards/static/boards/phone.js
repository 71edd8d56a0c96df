// A board for thumbs: it stands on a corner, where it is a third larger, and a tap need not be exact.
import { useScreen, useTable } from "../campaigns/table/kit.js";
import { nearestTo } from "./geometry.js";

/** A tap is beyond doubt when it is this much nearer to one hex than to the next. */
const CLEAR_PX = 10;
const SNAP_PX = 36;

/** On a narrow screen, the area to put at the bottom: the viewer's own, so that they race upwards. Otherwise null. */
export function useFoot() {
  const { view, mine, replay } = useTable();
  const upright = useScreen().shape === "tall";
  // Nobody taps a replay, and a board that lies flat leaves room for its controls.
  return upright && !replay ? view.position.players[mine[0] ?? 0].area : null;
}

/**
 * The hex that a finger meant, among those drawn in `group`, and whether that is `sure`. A tap slides to the nearest of
 * the `wanted` hexes. With `literal`, only a doubtful tap does.
 */
export function tapped({ clientX, clientY }, group, wanted, literal) {
  const matrix = group.getScreenCTM();
  const unit = Math.hypot(matrix.a, matrix.b);
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix.inverse());
  const near = nearestTo(x, y);
  const [first, second] = near;
  const squarely = first.gap < 1 && (second.gap - first.gap) * unit >= CLEAR_PX;
  if (squarely && (literal || wanted.has(first.hex))) return { hex: first.hex, sure: true };
  const within = near.filter(({ gap }) => gap * unit <= SNAP_PX);
  return { hex: (within.find(({ hex }) => wanted.has(hex)) ?? within[0])?.hex, sure: false };
}
