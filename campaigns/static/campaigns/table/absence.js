// What happened while the viewer was not looking.
import { Kept } from "./kept.js";

const A_WHILE = 2 * 60_000;

export class Absence {
  /** The missed steps, as `{after, until}`. */
  #span = null;
  #arrived = false;

  constructor(session) {
    this.session = session;
    this.seen = new Kept(`seen:${session.owner}`, {});
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return this.#leave();
      this.#arrived = false;
      this.look();
      session.changed();
    });
    addEventListener("pagehide", () => document.hidden || this.#leave());
  }

  get missed() {
    const span = this.#span;
    return span
      ? this.session.history.events.filter(({ seq, withdrawn }) => seq > span.after && seq <= span.until && !withdrawn)
      : [];
  }

  /** Call with each snapshot that is shown. */
  look() {
    const { snapshot, history, mine } = this.session;
    if (document.hidden || !snapshot) return;
    if (!this.#arrived) {
      const seen = this.seen.get();
      // On a device that has not shown this table, the viewer's own last line is the best guess.
      const own = history.events.findLast((event) => mine.includes(event.seat));
      const last = seen.seq ? seen : own && { seq: own.seq, at: Date.parse(own.at) };
      if (last && last.seq < snapshot.seq && Date.now() - last.at > A_WHILE)
        this.#span = { after: last.seq, until: snapshot.seq };
    }
    this.#arrived = true;
    this.seen.set({ seq: snapshot.seq, at: Date.now() });
  }

  dismiss() {
    this.#span = null;
  }

  #leave() {
    if (this.#arrived) this.seen.set({ ...this.seen.get(), at: Date.now() });
  }
}
