// The loaded stretch of a session's log: no gaps, no repeats, and old lines kept up to date.
import { api } from "./api.js";
import { Watched } from "./watched.js";

const REWRITES = ["table.undone", "table.mended", "table.hidden"];
const SLACK = 200;

export class History extends Watched {
  events = [];
  hasOlder = false;
  /** The steps of lines that have changed since they were loaded. */
  #stale = new Set();
  #room = 300;

  constructor(path, query = {}) {
    super();
    Object.assign(this, { path, query });
  }

  restart(events, hasOlder) {
    Object.assign(this, { events, hasOlder });
    this.changed();
  }

  /** Adds the latest events, and returns those that were not known. */
  extend(events) {
    const known = new Set(this.events.map((event) => event.id));
    const fresh = events.filter((event) => !known.has(event.id));
    for (const rewrite of fresh.filter((event) => REWRITES.includes(event.type))) {
      const affected = new Set(rewrite.data.events);
      if (rewrite.type === "table.undone") {
        // The event is public, so it cannot name the private lines that go too.
        const goes = (event) =>
          affected.has(event.id) || (event.audience !== "public" && event.seq > rewrite.data.after);
        this.events = this.events.map((event) => (goes(event) ? { ...event, withdrawn: true } : event));
      } else {
        const quotes = (event) =>
          affected.has(event.id) || event.texts.some((text) => text.number === rewrite.data.text);
        for (const event of this.events.filter(quotes)) this.#stale.add(event.seq);
      }
    }
    if (fresh.length) this.#merge(fresh);
    this.#trim();
    this.refresh();
    return fresh;
  }

  /** A long evening would otherwise make each step slower to draw than the last. */
  #trim() {
    if (this.events.length <= this.#room + SLACK) return;
    const { seq } = this.events.at(-this.#room);
    this.restart(
      this.events.filter((event) => event.seq >= seq),
      true,
    );
  }

  /** Reads changed lines again. After a failure they stay marked, for the next call. */
  async refresh() {
    const stale = [...this.#stale].sort((a, b) => a - b);
    this.#stale.clear();
    let reached = 0;
    for (const seq of stale) {
      if (seq <= reached) continue;
      try {
        const { results } = await api.get(this.path, { ...this.query, after: seq - 1 });
        const loaded = new Set(this.events.map((event) => event.id));
        this.#merge(results.filter((event) => loaded.has(event.id)));
        reached = results.at(-1)?.seq ?? seq;
      } catch {
        this.#stale.add(seq);
      }
    }
  }

  pageBefore(seq) {
    return api.get(this.path, { ...this.query, before: seq });
  }

  async loadOlder() {
    const first = this.events[0];
    const page = await this.pageBefore(first.seq);
    if (this.events[0]?.id !== first.id) return;
    this.hasOlder = Boolean(page.next);
    this.#room = this.events.length + page.results.length;
    this.#merge(page.results);
  }

  #merge(events) {
    // A step's events always arrive together and in order, and the sort is stable.
    const byId = new Map([...this.events, ...events].map((event) => [event.id, event]));
    this.events = [...byId.values()].sort((a, b) => a.seq - b.seq);
    this.changed();
  }
}
