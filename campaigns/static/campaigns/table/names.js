// Names from the world, drawn as links in what players say. The server finds them, for each viewer apart.
import { api } from "./api.js";
import { useTable } from "./context.js";
import { html, useLayoutEffect } from "./ui.js";
import { useWatched, Watched } from "./watched.js";

/** @typedef {{ text: string, page: number | null }} Part */

const TEXTS_AT_ONCE = 50;

class Names extends Watched {
  /** @type {Map<string, Part[]>} */
  found = new Map();
  /** @type {Set<string>} */
  #asked = new Set();
  /** @type {string[]} */
  #waiting = [];
  #campaign = "";

  /**
   * The lines that are drawn together are asked about together.
   * @param {string} campaign
   * @param {string} text
   */
  want(campaign, text) {
    if (this.#asked.has(text)) return;
    this.#campaign = campaign;
    this.#asked.add(text);
    if (this.#waiting.push(text) === 1) queueMicrotask(() => this.#lookUp());
  }

  /** For when a page has been made, which lines that are drawn already may name. */
  refresh() {
    const texts = [...this.#asked];
    this.#asked.clear();
    for (const text of texts) this.want(this.#campaign, text);
  }

  async #lookUp() {
    const all = this.#waiting.splice(0);
    while (all.length) {
      const texts = all.splice(-TEXTS_AT_ONCE);
      try {
        const { results } = await api.ask(`campaigns/${this.#campaign}/pages/names/`, { texts });
        texts.forEach((text, place) => this.found.set(text, results[place].parts));
        this.changed();
      } catch {
        // The words are there without their links, and are asked about again when they are next drawn.
        for (const text of texts) this.#asked.delete(text);
      }
    }
  }
}

export const names = new Names();

/**
 * Draws `text`, with a link for each name in it. world.js opens those over the game.
 * @param {{ text: string, dir?: string }} props
 */
export function Named({ text, dir = "auto" }) {
  // Under the public link there is no id, and no world.
  const { id } = useTable().page.campaign;
  /** @type {Part[] | undefined} */
  const parts = useWatched(names).found.get(text);
  useLayoutEffect(() => void (id && text && names.want(id, text)), [text]);
  const drawn = parts?.map(({ text, page }) =>
    page ? html`<a class="page-link" href="/pages/${page}/" data-page=${page}>${text}</a>` : text,
  );
  return html`<span dir=${dir}>${drawn ?? text}</span>`;
}
