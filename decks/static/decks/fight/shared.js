// What has been picked so far. The stage and the prompt are drawn apart, and both show it.
import { useWatched, Watched } from "../../campaigns/table/kit.js";

/**
 * Makes a hook like `useState`, whose one value is seen by every component that calls it.
 * @template T
 * @param {T} value
 * @returns {() => [T, (next: T) => void]}
 */
function sharedState(value) {
  const watched = new Watched();
  /** @param {T} next */
  function set(next) {
    value = next;
    watched.changed();
  }
  return () => {
    useWatched(watched);
    return [value, set];
  };
}

/** @typedef {{ card: string | null, place: number, use: number, target: number | null, reveal: string | null }} Picks */

/** @type {Picks} */
export const NOTHING = { card: null, place: -1, use: -1, target: null, reveal: null };
const useLastPicks = sharedState({ ...NOTHING, question: "" });

/**
 * Picks last as long as their question does, and their card is where it was in the hand.
 * @param {string} question
 * @param {string[]} names
 * @returns {[Picks, (changes: Partial<Picks>) => void]}
 */
export function usePicks(question, names) {
  const [last, keep] = useLastPicks();
  const picks = last.question === question && names[last.place] === last.card ? last : NOTHING;
  return [picks, (changes) => keep({ ...picks, ...changes, question })];
}

/** The seat whose particulars are open. */
export const useInspected = sharedState(/** @type {number | null} */ (null));

/** The sealed answer that was last sent from this page. */
export const useLastAnswer = sharedState(
  /** @type {{ card: string, seat: number, stack: number, after: number } | null} */ (null),
);
