// What the prompt or a panel wants shown on the board: the hexes of a note, or the board as a draft would leave it.
import { useLayoutEffect, useWatched, Watched } from "../campaigns/table/kit.js";

/** @typedef {{ marked: string[], fixtures?: object, assassins?: string[] }} Shown */

const changes = new Watched();
/** @type {Map<string, Shown | undefined>} */
const bySource = new Map();

/**
 * Shows something for as long as the calling component is drawn.
 * @param {"note" | "draft"} source
 * @param {Shown | undefined} shown
 */
export function useSpotlight(source, shown) {
  useLayoutEffect(() => {
    bySource.set(source, shown);
    changes.changed();
    return () => {
      bySource.delete(source);
      changes.changed();
    };
  }, [shown]);
}

/** @returns {Shown | undefined} */
export function useSpotlit() {
  useWatched(changes);
  return bySource.get("note") ?? bySource.get("draft");
}
