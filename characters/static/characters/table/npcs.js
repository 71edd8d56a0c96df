// NPCs' faces. The game knows an NPC only by name and key, so the portraits come from the campaign's records.
import { api, Face, html, useEffect, useTable, useWatched, Watched } from "../../campaigns/table/kit.js";

class Portraits extends Watched {
  /** @type {Map<string, string | null>} */
  byName = new Map();
  /** @type {Promise<void> | undefined} */
  #cast;

  /**
   * @param {string} name
   * @param {{ id: string, campaign: string }} session
   */
  async find(name, { id, campaign }) {
    if (this.byName.has(name)) return;
    this.byName.set(name, null);
    await (this.#cast ??= this.#read("npcs/", { campaign }));
    // One that was made up tonight has no row in the cast until the session is scored.
    if (!this.byName.get(name)) await this.#read("summonings/", { session: id, withdrawn: false });
  }

  /**
   * A failure leaves the NPC with an initial for a face.
   * @param {string} path
   * @param {object} query
   */
  async #read(path, query) {
    const rows = await api.all(path, { ...query, limit: 500 }).catch(() => []);
    for (const row of rows) if (row.portrait) this.byName.set(row.name, row.portrait);
    this.changed();
  }
}

const portraits = new Portraits();

/** @param {{ name: string, size?: string }} props */
export function NpcFace({ name, size }) {
  const { snapshot } = useTable();
  useWatched(portraits);
  useEffect(() => void (snapshot.me && portraits.find(name, snapshot)), [name]);
  return html`<${Face} portrait=${portraits.byName.get(name)} name=${name} size=${size} />`;
}

/**
 * A row of faces to choose among.
 * @param {object} props
 * @param {string} props.label
 * @param {{ value: unknown, title: unknown, face: unknown }[]} props.options
 * @param {(value: any) => boolean} props.isOn
 * @param {(value: any) => void} props.onPick
 */
export function FacePicks({ label, options, isOn, onPick }) {
  return html`<div class="face-picks" role="group" aria-label=${label}>
    ${options.map(
      ({ value, title, face }) =>
        html`<button type="button" key=${value} aria-pressed=${isOn(value)} onClick=${() => onPick(value)}>${face}<span>${title}</span></button>`,
    )}
  </div>`;
}
