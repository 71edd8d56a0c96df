// The picked card in the prompt: the ways to use it, its rules, and what to tap next.
import { html, useTable } from "../../campaigns/table/kit.js";
import { faceOf } from "./names.js";

/** @import { Use } from "./types.js" */

/** @param {{ choice: { card: string, uses: Use[], use: Use, pickUse: (use: Use) => void } }} props */
export function Uses({ choice: { card, uses, use, pickUse } }) {
  if (uses.length < 2) return null;
  return html`<div class="fight-uses" role="group" aria-label=${`Ways to use ${card}`}>
    ${uses.map((each) => html`<button type="button" class="small" aria-pressed=${each === use} onClick=${() => pickUse(each)}>${each.title}</button>`)}
  </div>`;
}

/**
 * A small screen's cards have no room for their rules, so they are all spelled out here.
 * @param {{ card: string, use?: Use, next: string }} props
 */
export function Reading({ card, use, next }) {
  const { view, seat } = useTable();
  /** @type {string[]} */
  const lines = faceOf(view, seat, card).text;
  const others = lines.filter((_, place) => place !== use?.effect).join(" ");
  return html`<p class="fight-hint" role="status">
    ${next && html`<strong>${next} </strong>`}${use?.text}
    <span class=${use ? "muted" : ""}> ${others}</span>
  </p>`;
}
