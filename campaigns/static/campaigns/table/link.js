// The session's socket, kept open: it reconnects with backoff, and takes silence for a dead link.

const NO_ACCESS = 4403;
const SILENCE = 25_000; // two heartbeats missed
const LONGEST_WAIT = 10_000;

export class Link {
  /** "connecting" at first, then "open" or "offline"; "closed" is for good. */
  state = "connecting";
  /** True while a connection's first update is still to be handled. */
  greeting = false;
  #socket = null;
  #timer = null;
  #failures = 0;

  constructor({ address, onFrame, onState, onFailure }) {
    Object.assign(this, { address, onFrame, onState, onFailure });
    addEventListener("online", () => this.hurry());
    addEventListener("offline", () => this.#lose());
    document.addEventListener("visibilitychange", () => document.hidden || this.hurry());
  }

  open() {
    if (this.state === "closed") return;
    this.#drop();
    const socket = (this.#socket = new WebSocket(location.origin.replace(/^http/, "ws") + this.address()));
    this.greeting = true;
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      this.#expectFrame();
      this.#failures = 0;
      this.onFrame(frame);
      if (socket !== this.#socket || !this.greeting || frame.type !== "update") return;
      this.greeting = false;
      this.state = "open";
      this.onState(this.state);
    };
    socket.onclose = ({ code }) => (code === NO_ACCESS ? this.close() : this.#lose());
    this.#expectFrame();
  }

  /** Try again now, rather than after the backoff. */
  hurry() {
    if (this.state === "offline") this.open();
  }

  close() {
    this.#drop();
    this.#become("closed");
  }

  /** Returns whether the frame was handed to an open socket. */
  send(frame) {
    const open = !this.greeting && this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(JSON.stringify(frame));
    return open;
  }

  #expectFrame() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), SILENCE);
  }

  #lose() {
    if (this.state === "closed") return;
    this.#drop();
    // The jitter keeps a restarted server from meeting every page at once.
    const wait = Math.min(LONGEST_WAIT, 400 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.open(), wait);
    this.#become("offline");
    this.onFailure();
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #become(state) {
    if (this.state === state || this.state === "closed") return;
    this.state = state;
    this.onState(state);
  }
}
