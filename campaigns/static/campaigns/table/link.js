// The session's socket, kept open: it reconnects with backoff, and takes silence for a dead link.
import { patching } from "./patches.js";

const NO_ACCESS = 4403;
const SILENCE = 25_000; // two heartbeats missed
const LONGEST_WAIT = 10_000;

/** The socket that early-socket.js opened, if it will do, or else a new one. */
function connect(address) {
  const early = self.earlySocket;
  self.earlySocket = null;
  if (early?.address === address && early.socket.readyState <= WebSocket.OPEN) return early;
  early?.socket.close();
  return { socket: new WebSocket(location.origin.replace(/^http/, "ws") + address), heard: [] };
}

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
    const { socket, heard } = connect(this.address());
    this.#socket = socket;
    this.greeting = true;
    const whole = patching();
    socket.onmessage = ({ data }) => {
      const frame = whole(JSON.parse(data));
      if (!frame) return this.open();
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
    // As if they came now, so that whoever called is ready for them.
    queueMicrotask(() => heard.forEach((message) => socket.onmessage?.(message)));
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
