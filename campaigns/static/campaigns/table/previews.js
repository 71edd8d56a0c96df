// Words as they are typed, for the fields that the table may watch.

const EVERY_MS = 250;
const LONGEST = 4000;

export class Previews {
  /** @type {Record<number, string>} */
  bySeat = {};
  /** @type {object | null} */
  #unsent = null;
  #resting = false;

  /** @param {(frame: object) => unknown} send */
  constructor(send) {
    this.send = send;
  }

  /** @type {(offer: { id: string }, words: string) => void} */
  share(offer, words) {
    this.#unsent = { type: "typing", offer: offer.id, words: [...words].slice(0, LONGEST).join("") };
    if (!this.#resting) this.#flush();
  }

  #flush() {
    this.#resting = this.#unsent !== null;
    if (!this.#unsent) return;
    this.send(this.#unsent);
    this.#unsent = null;
    setTimeout(() => this.#flush(), EVERY_MS);
  }

  /** @param {{ seat: number, words: string }} frame */
  hear({ seat, words }) {
    this.bySeat = { ...this.bySeat, [seat]: words };
  }

  /** @param {number[]} seats */
  keepOnly(seats) {
    const kept = Object.entries(this.bySeat).filter(([seat]) => seats.includes(Number(seat)));
    this.bySeat = Object.fromEntries(kept);
  }
}
