// What has been typed or chosen for each question, until the server accepts it.
import { Kept } from "./kept.js";
import { Watched } from "./watched.js";

/** An offer's id changes when an undo reopens its question. This name does not. */
export const questionOf = (offer) => JSON.stringify([offer.seat, offer.type, offer.subject ?? ""]);

const NOTHING = Object.freeze({});

export class Drafts extends Watched {
  #kept;
  #all;

  constructor(owner) {
    super();
    this.#kept = new Kept(`drafts:${owner}`, {});
    this.#all = this.#kept.get();
  }

  of(offer) {
    return this.#all[questionOf(offer)]?.args ?? NOTHING;
  }

  hasWords(offer) {
    return Boolean(this.#all[questionOf(offer)]?.words);
  }

  change(offer, changes) {
    const args = { ...this.of(offer), ...changes };
    const fields = Object.entries(offer.schema?.properties ?? {});
    const written = fields
      .filter(([, field]) => field.type === "string" && !offer.type.startsWith("table."))
      .map(([name]) => args[name] ?? "");
    const rich = fields.some(([name, field]) => field["x-rich"] && args[name] !== undefined);
    this.#put(questionOf(offer), {
      seat: offer.seat,
      label: offer.label,
      args,
      words: written.join("\n").trim(),
      rich,
    });
  }

  discard(question) {
    if (question in this.#all) this.#put(question, undefined);
  }

  /** The drafts whose questions are not among these. */
  apartFrom(questions) {
    return Object.entries(this.#all)
      .filter(([question]) => !questions.includes(question))
      .map(([question, draft]) => ({ question, ...draft }));
  }

  #put(question, draft) {
    // Storage is read afresh, so that another tab's drafts for other questions stay.
    const put = ({ [question]: _, ...others }) => (draft ? { ...others, [question]: draft } : others);
    this.#all = put(this.#all);
    this.#kept.set(put(this.#kept.get()));
    this.changed();
  }
}
