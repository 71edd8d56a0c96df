// A session as it is being played: the latest snapshot, kept in step with the server by whatever route works.
import { Absence } from "./absence.js";
import { api, Problem } from "./api.js";
import { Company } from "./company.js";
import { Drafts, questionOf } from "./drafts.js";
import { claimGesture } from "./gesture.js";
import { History } from "./history.js";
import { Kept } from "./kept.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";
import { Previews } from "./previews.js";
import { shown } from "./shown.js";
import { Watched } from "./watched.js";

const TYPING_EVERY = 2_000;
const LAG = 500;
const SHUT_OUT = [401, 403, 404];

export class LiveSession extends Watched {
  snapshot = null;
  /** The seat being played. */
  seat = null;
  /** The seat whose player must take the screen before anything more is shown. */
  passingTo = null;
  /** Whether the last request got through. Play can go on without a socket. */
  reachable = true;
  /** Announces the events of each step that happens while the page is open. */
  news = new Watched();
  previews = new Previews((frame) => this.link.send(frame));
  #forms = new Set();
  #chosen = false;
  #typedAt = 0;
  /** The step up to which the log is whole, and the one that the socket was last asked to go on from. */
  #logged = 0;
  #asked = 0;
  #socket;

  /** `only` narrows all that is fetched to one of the viewer's seats. */
  constructor({ id, campaign, member, members, socket, only = null }) {
    super();
    this.id = id;
    this.#socket = socket;
    this.path = `sessions/${id}/`;
    this.owner = `${id}:${member}`;
    this.shared = new Kept(`shared-screen:${this.owner}`, false);
    this.only = this.seat = only;
    this.drafts = new Drafts(this.owner);
    this.history = new History(`${this.path}events/`, { seat: only });
    this.company = new Company(`${this.path}chat/`, campaign.id, members);
    this.absence = new Absence(this);
    this.outbox = new Outbox(this.owner, {
      carry: (command) => this.#carry(command),
      onAccepted: (entry) => this.#accepted(entry),
    });
    this.link = new Link({
      address: () => this.#address(),
      onFrame: (frame) => this.#hear(frame),
      onState: (state) => this.#linkBecame(state),
      onFailure: () => this.#poll(),
    });
    for (const part of [this.history, this.outbox, this.company]) part.watch(() => this.changed());
  }

  /** All of the viewer's seats, even while the snapshot is narrowed to one. */
  get mine() {
    if (!this.snapshot) return [];
    const { seats, me, you } = this.snapshot;
    return this.only === null
      ? you
      : seats.filter((seat) => seat.member === me?.member && !seat.bot && !seat.vacant).map(({ seat }) => seat);
  }

  send(offer, args = {}) {
    return offer && claimGesture() ? this.outbox.send(offer, args) : Promise.resolve(false);
  }

  /** A form shows its own offer's refusal, and the page shows any other. Returns how to give that up. */
  showsRefusalOf(offer) {
    const claim = { question: questionOf(offer) };
    this.#forms.add(claim);
    return () => {
      this.#forms.delete(claim);
      if (this.outbox.refusal) this.changed();
    };
  }

  get strayRefusal() {
    const { refusal } = this.outbox;
    return [...this.#forms].some(({ question }) => question === refusal?.question) ? null : refusal;
  }

  /** Writing for a seat holds the page on it, as choosing it does. */
  writesFor(offer, preview) {
    this.#chosen ||= offer.seat === this.seat;
    if (preview === undefined) this.typed();
    else this.previews.share(offer, preview);
  }

  typed() {
    if (Date.now() - this.#typedAt > TYPING_EVERY && this.link.send({ type: "typing" })) this.#typedAt = Date.now();
  }

  /** The choice holds until the viewer's next command, so that others' moves never switch seats mid-sentence. */
  choose(seat) {
    this.#chosen = true;
    if (this.only === null) this.seat = seat;
    else if (seat !== this.only) this.passingTo = seat;
    this.changed();
  }

  /** Forget all that has been seen, and look again through one seat's eyes, or with null through all. */
  narrow(seat) {
    Object.assign(this, { only: seat, seat: seat ?? this.seat, passingTo: null, snapshot: null });
    this.#logged = 0;
    this.history.query = { seat };
    this.history.restart([], false);
    const address = new URL(location);
    if (seat === null) address.searchParams.delete("seat");
    else address.searchParams.set("seat", seat);
    window.history.replaceState(null, "", address);
    this.link.open();
  }

  #show(snapshot) {
    if (snapshot.seq < this.snapshot?.seq) return;
    const before = this.snapshot;
    this.snapshot = snapshot;
    this.outbox.catchUp(snapshot.seq);
    if (before && before.seq < snapshot.seq) this.#tidyDrafts();
    this.absence.look();
    this.#follow();
    this.changed();
  }

  #address() {
    this.#asked = this.#logged;
    return `${this.#socket}&after=${this.#asked}${this.only === null ? "" : `&seat=${this.only}`}`;
  }

  #hear(frame) {
    if (frame.type === "update") this.#update(frame);
    else if (frame.type === "ack") this.outbox.accept(frame.key, frame.seq);
    else if (frame.type === "refused") this.outbox.refuse(frame.key, new Problem(frame.problem));
    else if (frame.type === "chat") this.company.add([frame.line]);
    else if (frame.type === "shown") shown.load(this.id).catch(() => {});
    else if (frame.type === "presence") this.#present(frame);
    else if (frame.type === "preview") (this.previews.hear(frame), this.changed());
    else if (frame.type === "heartbeat") this.#compare(frame.seq);
  }

  #compare(seq) {
    this.history.refresh();
    // The update may be just behind its heartbeat.
    setTimeout(() => seq > this.#logged && this.link.open(), LAG);
  }

  #update({ snapshot, events, truncated }, whole = this.link.greeting) {
    // Only a server that was restored from a backup has fewer steps than it once sent.
    if (this.link.greeting && snapshot.seq < this.#asked) return this.narrow(this.only);
    if (snapshot.seq < this.#logged) return;
    // Only a connection's first frame is sure to hold all that was missed. Reconnecting asks for the rest.
    const next = events[0]?.seq ?? snapshot.seq;
    if (!whole && next > this.#logged + 1) return this.link.open();
    const watching = this.#logged > 0 && !truncated;
    this.#logged = snapshot.seq;
    if (truncated) this.history.restart([], true);
    const fresh = this.history.extend(events);
    this.previews.keepOnly(snapshot.waiting_for.filter((seat) => !fresh.some((event) => event.seat === seat)));
    this.#show(snapshot);
    if (watching && fresh.length) this.news.changed(fresh);
  }

  #present({ present, typing }) {
    Object.assign(this.company, { present, typing });
    this.company.changed();
  }

  #linkBecame(state) {
    if (state === "open") {
      this.reachable = true;
      this.outbox.resend();
      this.company.load().catch(() => {});
      shown.load(this.id).catch(() => {});
    } else {
      this.previews.keepOnly([]);
      this.#present({ present: [], typing: [] });
      for (const { command } of this.outbox.entries) this.outbox.delay(command.key);
    }
    // A narrowed socket is also closed when just that seat has passed to someone else.
    if (state === "closed" && this.only !== null) location.replace(location.pathname);
    this.changed();
  }

  /** Runs each time the socket fails, so the page still keeps up behind a proxy that passes no sockets. */
  async #poll() {
    const seat = this.only;
    try {
      const snapshot = await api.get(this.path, { seat });
      if (snapshot.seq > this.#logged) {
        const page = await this.history.pageBefore(snapshot.seq + 1);
        const truncated = Boolean(page.next) && page.results[0].seq > this.#logged + 1;
        if (seat === this.only) this.#update({ snapshot, events: page.results, truncated }, true);
      }
      await Promise.all([this.company.load(), shown.load(this.id)]);
      this.reachable = true;
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (SHUT_OUT.includes(problem.status)) this.link.close();
      else this.reachable = this.link.state === "open";
    }
    this.changed();
  }

  async #carry(command) {
    if (this.link.send({ type: "command", ...command }) || this.link.state === "closed") return;
    try {
      const { seq } = await api.post(`${this.path}commands/`, command);
      this.outbox.accept(command.key, seq);
      if (this.link.state !== "open") this.#poll();
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      this.outbox.refuse(command.key, problem);
    }
  }

  #accepted(entry) {
    this.drafts.discard(entry.question);
    this.absence.dismiss();
    this.#chosen = false;
    // The server takes a command for the end of typing, so the next key must be announced at once.
    this.#typedAt = 0;
    if (this.snapshot?.seq >= entry.seq) this.#show(this.snapshot);
  }

  /** A choice made for a question that has closed must not reappear in the next one like it. Words are kept. */
  #tidyDrafts() {
    if (this.snapshot.status === "paused") return;
    for (const draft of this.drafts.apartFrom(this.snapshot.offers.map(questionOf))) {
      const inSight = this.only === null || draft.seat === this.only;
      if (inSight && !draft.words && !draft.rich) this.drafts.discard(draft.question);
    }
  }

  #follow() {
    const { mine, snapshot } = this;
    const awaited = mine.filter((seat) => snapshot.waiting_for.includes(seat));
    const settled = mine.includes(this.seat) && (this.#chosen || !awaited.length || awaited.includes(this.seat));
    const wanted = settled
      ? this.seat
      : (awaited.find((seat) => seat > this.seat && this.seat !== null) ?? awaited[0] ?? mine[0] ?? null);
    const hiding = this.shared.get() && mine.length > 1 && ["playing", "paused"].includes(snapshot.status);
    if (this.only === null) {
      this.seat = wanted;
      this.passingTo = hiding ? wanted : null;
    } else if (hiding && wanted !== this.only) this.passingTo = wanted;
  }
}
