// Commands on their way. Each keeps its key until the server has answered, so sending it again is safe.
import { freshKey } from "./api.js";
import { questionOf } from "./drafts.js";
import { Kept } from "./kept.js";
import { Watched } from "./watched.js";

const RESEND_AFTER = 5_000;

export class Outbox extends Watched {
  /** The latest refusal, as `{question, label, problem}`. */
  refusal = null;
  #kept;
  #waiters = new Map();

  /** `carry(command)` sends one, and sees to it that `accept`, `refuse` or `delay` hears of any answer. */
  constructor(owner, { carry, onAccepted }) {
    super();
    Object.assign(this, { carry, onAccepted });
    this.#kept = new Kept(`outbox:${owner}`, [], "sessionStorage");
    this.entries = this.#kept.get().map((entry) => ({ ...entry, state: "unsent" }));
  }

  entryFor(offer) {
    return this.entries.find((entry) => entry.command.offer === offer.id);
  }

  get unsent() {
    return this.entries.filter((entry) => entry.state === "unsent");
  }

  send(offer, args) {
    if (this.entryFor(offer)) return Promise.resolve(false);
    const command = { offer: offer.id, args, key: freshKey() };
    const entry = { command, question: questionOf(offer), label: offer.label, state: "sending" };
    const outcome = new Promise((resolve) => this.#waiters.set(command.key, resolve));
    this.refusal = null;
    this.#store([...this.entries, entry]);
    this.#carry(entry);
    return outcome;
  }

  resend() {
    for (const entry of this.entries) if (!entry.seq) this.#carry(entry);
  }

  /** The entry stays until `catchUp` sees its step, so that its offer cannot be answered again meanwhile. */
  accept(key, seq) {
    const entry = this.#find(key);
    if (!entry || entry.seq) return;
    Object.assign(entry, { seq, state: "sending" });
    this.#settle(entry, true);
    this.onAccepted(entry);
  }

  catchUp(seq) {
    const left = this.entries.filter((entry) => !(entry.seq <= seq));
    if (left.length < this.entries.length) this.#store(left);
  }

  refuse(key, problem) {
    const entry = this.#find(key);
    if (!entry) return;
    if (problem.passing) return this.delay(key);
    this.refusal = { question: entry.question, label: entry.label, problem };
    this.withdraw(entry);
  }

  delay(key) {
    const entry = this.#find(key);
    if (!entry || entry.seq) return;
    entry.state = "unsent";
    this.changed();
  }

  /** Stop trying. If it did arrive after all, its offer has closed, so nothing can be answered twice. */
  withdraw(entry) {
    this.#settle(entry, false);
    this.#store(this.entries.filter((other) => other !== entry));
  }

  /** Shows the failure of a request that is not a command, where refusals are shown. */
  complain(label, problem) {
    this.refusal = { question: null, label, problem };
    this.changed();
  }

  forgetRefusal() {
    this.refusal = null;
    this.changed();
  }

  #carry(entry) {
    clearTimeout(entry.timer);
    entry.timer = setTimeout(() => {
      this.delay(entry.command.key);
      this.#carry(entry);
    }, RESEND_AFTER);
    this.carry(entry.command);
  }

  #find(key) {
    return this.entries.find((entry) => entry.command.key === key);
  }

  #settle(entry, accepted) {
    clearTimeout(entry.timer);
    this.#waiters.get(entry.command.key)?.(accepted);
    this.#waiters.delete(entry.command.key);
  }

  #store(entries) {
    this.entries = entries;
    this.#kept.set(entries.map(({ command, question, label }) => ({ command, question, label })));
    this.changed();
  }
}
