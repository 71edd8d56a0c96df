import { html } from "../../campaigns/table/kit.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * A die as it fell, and what is added to it.
 * @param {{ die: number, bonus: number }} roll
 */
export const Die = ({ die, bonus }) =>
  html`<span class="fight-roll number">
    <svg class="fight-die" viewBox="0 0 24 24" role="img" aria-label=${`rolled ${die}`}>
      <rect x="1" y="1" width="22" height="22" rx="5" />
      ${PIPS[die].map((pip) => html`<circle cx=${6.5 + 5.5 * (pip % 3)} cy=${6.5 + 5.5 * Math.floor(pip / 3)} r="2.2" />`)}
    </svg>${bonus !== 0 && html`<b>${signed(bonus)}</b>`}
  </span>`;

/** @param {number} number */
export const signed = (number) => `${number < 0 ? "−" : "+"}${Math.abs(number)}`;
