// What monsters with open hands mean to do.
import { html, Icon, percent, SeatName, useTable } from "../../campaigns/table/kit.js";
import { CONDITIONS } from "./deeds.js";

/** @typedef {{ target: number, card: string, damage: number, inflicts: string, chance: number, now: boolean }} Threat */
/** @typedef {{ seat: number, quarry: number | null, threats: Threat[] }} Intent */

/** @type {(view: { intents?: Intent[] }, seat: number) => Intent | undefined} */
export const intentOf = (view, seat) => view.intents?.find((each) => each.seat === seat);

/** @type {(view: { intents?: Intent[] }, seat: number) => boolean} */
export const isThreatened = (view, seat) =>
  Boolean(view.intents?.some((each) => each.threats.some((threat) => threat.target === seat)));

/** @type {(intent: Intent) => Threat | undefined} */
const mainThreat = ({ quarry, threats }) => threats.find((each) => each.target === quarry) ?? threats[0];

/**
 * An arrow to each hero in reach. Those to any but the quarry are faint.
 * @param {{ intents?: Intent[] }} view
 */
export const threatArrows = (view) =>
  (view.intents ?? []).flatMap((intent) =>
    intent.threats.map((threat) => ({
      seat: intent.seat,
      target: threat.target,
      kind: `threat ${threat.now ? "" : "moving"} ${threat === mainThreat(intent) ? "" : "faint"}`,
    })),
  );

/** @param {{ intent: Intent }} props */
export function IntentBadge({ intent }) {
  const threat = mainThreat(intent);
  return (
    threat &&
    html`<span class="token-intent"><${Icon} name=${threat.damage ? "combat" : "bolt"} />${threat.damage > 1 && threat.damage}</span>`
  );
}

/** @type {(intent: Intent | undefined, name: (seat: number) => string) => string[]} */
export const intentWords = (intent, name) =>
  intent?.threats.length
    ? [`can reach ${intent.threats.map((each) => name(each.target)).join(" and ")}`]
    : [];

/** @param {{ seat: number }} props */
export function Threats({ seat }) {
  const intent = intentOf(useTable().view, seat);
  if (!intent) return null;
  return html`<ul class="fight-threats plain" aria-label="Its intent">
    ${intent.quarry !== null && html`<li>It is after <${SeatName} seat=${intent.quarry} />.</li>`}
    ${!intent.threats.length && html`<li>With these cards it can strike nobody.</li>`}
    ${intent.threats.map(({ target, card, damage, inflicts, chance, now }) => {
      const harm = [damage > 0 && `${damage} damage`, CONDITIONS[inflicts]].filter(Boolean).join(" and ");
      return html`<li><b>${card}</b> can reach <${SeatName} seat=${target} />${now ? "" : " after a move"}: ${harm}, ${percent(chance)} to hit.</li>`;
    })}
  </ul>`;
}
