// Beginnings of an opening proclamation, so that a scene need not start from an empty box.
import { html, Icon, useDraft, useScreen, useState, useTable } from "../../campaigns/table/kit.js";
import { NpcFace } from "./npcs.js";

/** @typedef {{ seat: number, kind: "place" | "person" | "fact" | "hero", about: string, note: string, text: string }} Opener */

const ICONS = { place: "map", fact: "scroll", hero: "mask" };

/** @param {{ offer: import("./types.js").Offer }} props */
export function Openers({ offer }) {
  const { view } = useTable();
  const [draft, change] = useDraft(offer);
  const [skipped, skip] = useState(0);
  const shown = useScreen().shape === "wide" ? 3 : 2;
  /** @type {Opener[]} */
  const openers = view.openers.filter((/** @type {Opener} */ each) => each.seat === offer.seat);
  const words = draft.text?.trim();
  // Once the player has words of their own, a tap must not be able to replace them.
  if (!openers.length || (words && !openers.some((each) => each.text === words))) return null;
  const from = skipped % openers.length;

  /** @type {(opener: Opener) => (click: MouseEvent) => void} */
  const begin = (opener) => (click) => {
    const box = /** @type {HTMLButtonElement} */ (click.currentTarget).form?.querySelector("textarea");
    change({ text: `${opener.text} ` });
    // A phone brings up its keyboard only for a focus that comes from the tap itself.
    box?.focus();
  };

  return html`<div class="openers" role="group" aria-label="Or finish one of these">
    ${[...openers.slice(from), ...openers.slice(0, from)].slice(0, shown).map(
      (
        opener,
      ) => html`<button type="button" class="opener" key=${opener.text} title=${opener.note || undefined} onClick=${begin(opener)}>
        ${opener.kind === "person" ? html`<${NpcFace} name=${opener.about} />` : html`<${Icon} name=${ICONS[opener.kind]} />`}
        <span>${opener.text}…</span>
      </button>`,
    )}
    ${openers.length > shown && html`<button type="button" class="quiet small" aria-label="Other ideas" title="Other ideas" onClick=${() => skip(skipped + shown)}><${Icon} name="dice" /></button>`}
  </div>`;
}
