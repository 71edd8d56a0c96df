// Consequences that were written together arrive in one step. The page turns them over one at a time.
import { useEffect, useNewEvents, useWatched, Watched } from "../../campaigns/table/kit.js";

/** @typedef {import("./types.js").Line} Line */
/** @typedef {import("./types.js").StoryEvent} StoryEvent */

/** @param {Line} line */
const readingTime = (line) => Math.min(4000, 700 + 30 * line.text.length);

class Reveal extends Watched {
  /** @type {Line[]} The line that is being read, and then those that are still face down. */
  lines = [];

  get running() {
    return this.lines.length > 0;
  }

  get faceDown() {
    return this.lines.slice(1);
  }

  /** @param {number} entry */
  hides(entry) {
    return this.faceDown.some((line) => line.entry === entry);
  }

  /** @param {Line[]} lines */
  show(lines) {
    this.lines = lines;
    this.changed();
  }

  skip = () => this.show([]);
}

const reveal = new Reveal();

/** @type {() => Reveal} */
export const useReveal = () => useWatched(reveal);

/** For the stage alone, which keeps the time. */
export function useRevealing() {
  const [reading] = useReveal().lines;
  useNewEvents((/** @type {StoryEvent[]} */ events) => {
    const from = events.findLastIndex((event) => event.type === "consequences_revealed");
    const lines = events.slice(from).filter((event) => event.type === "consequence");
    if (from >= 0 && !document.hidden) reveal.show(lines.map((event) => event.data));
    else if (events.some((event) => ["declared", "table.undone"].includes(event.type))) reveal.skip();
  });
  useEffect(() => {
    const timer = reading && setTimeout(() => reveal.show(reveal.faceDown), readingTime(reading));
    return () => clearTimeout(timer);
  }, [reading]);
  return reveal;
}
