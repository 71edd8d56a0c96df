// A session at any past step. It only reads, so it serves a public link as well as a member.
import { api } from "./api.js";
import { History } from "./history.js";
import { Watched } from "./watched.js";

export class Recording extends Watched {
  snapshot = null;
  problem = null;
  /** The step that was asked for. The snapshot catches up with it. */
  at = null;
  first = null;
  last = null;
  news = new Watched();
  #loading = false;

  /** `path` answers `?at=SEQ` and `events/` as a session does. */
  constructor(path) {
    super();
    this.path = path;
    this.history = new History(`${path}events/`);
    this.history.watch(() => this.changed());
  }

  get mine() {
    return this.snapshot.you;
  }

  get seat() {
    return this.mine.includes(this.chosen) ? this.chosen : (this.mine[0] ?? null);
  }

  choose(seat) {
    this.chosen = seat;
    this.changed();
  }

  async open(at) {
    try {
      const [latest, opening] = await Promise.all([api.get(this.path), api.get(this.history.path, { after: 0 })]);
      this.first = opening.results.find((event) => event.type === "table.started")?.seq ?? 1;
      this.last = latest.seq;
      await this.goTo(at);
    } catch (problem) {
      this.problem = problem;
      this.changed();
    }
  }

  /** One request at a time: a dragged slider skips the steps that it passed meanwhile. */
  async goTo(at) {
    this.at = Math.min(this.last, Math.max(this.first, at));
    this.problem = null;
    this.changed();
    if (this.#loading) return;
    this.#loading = true;
    try {
      while (this.snapshot?.seq !== this.at) await this.#load(this.at);
    } catch (problem) {
      this.problem = problem;
    }
    this.#loading = false;
    this.changed();
  }

  async #load(at) {
    const [snapshot, page] = await Promise.all([api.get(this.path, { at }), this.history.pageBefore(at + 1)]);
    const stepped = this.snapshot?.seq === at - 1;
    this.snapshot = { ...snapshot, seq: at, offers: [], deadline: null };
    this.history.restart(page.results, Boolean(page.next));
    if (stepped) this.news.changed(page.results.filter((event) => event.seq === at));
  }
}
