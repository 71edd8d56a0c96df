// Who is at the table, and what they say on the side. None of it is a step of the game.
import { api } from "./api.js";
import { Watched } from "./watched.js";

export class Company extends Watched {
  present = [];
  typing = [];
  lines = [];
  /** The link to the page of chat before `lines`. */
  older = null;

  constructor(path, campaign, members) {
    super();
    Object.assign(this, { path, campaign, members });
  }

  nameOf(member) {
    if (!(member in this.members)) {
      this.members[member] = "Someone";
      this.#meetNewcomers().catch(() => {});
    }
    return this.members[member];
  }

  async #meetNewcomers() {
    for (const { number, name } of await api.all(`campaigns/${this.campaign}/members/`)) this.members[number] = name;
    this.changed();
  }

  /** After each connection, since chat that was missed is not sent again. */
  async load() {
    this.takeLatest(await api.get(this.path));
  }

  takeLatest(page) {
    const joinsUp = page.results.some((line) => this.lines.some(({ id }) => id === line.id));
    if (!joinsUp) {
      const newest = page.results[0]?.id ?? 0;
      Object.assign(this, { lines: this.lines.filter(({ id }) => id > newest), older: page.next });
    }
    this.add(page.results);
  }

  async loadOlder() {
    const page = await api.get(this.older);
    this.older = page.next;
    this.add(page.results);
  }

  add(lines) {
    const byId = new Map([...this.lines, ...lines].map((line) => [line.id, line]));
    this.lines = [...byId.values()].sort((a, b) => a.id - b.id);
    this.changed();
  }

  async say(words, key) {
    this.add([await api.post(this.path, { words, key })]);
  }

  async hide(line, hidden) {
    this.add([await api.patch(`${this.path}${line.id}/`, { hidden })]);
  }
}
