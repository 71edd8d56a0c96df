// Adding dice to the pool with one's facts, and striking them with others.
import {
  Actions,
  counted,
  Dialog,
  html,
  OfferButton,
  useDraft,
  useState,
  useTable,
} from "../../campaigns/table/kit.js";
import { BlankDie } from "./dice.js";
import { FactCard, FactCards, listedFacts } from "./facts.js";
import { lead } from "./leading.js";

/** @typedef {import("./types.js").Fact} Fact */
/** @typedef {import("./types.js").Offer} Offer */

/** @param {number} count */
export const dice = (count) => counted(count, "die", "dice");

/**
 * The facts that may add a die, those of them that are picked, and the answer that says so.
 * @param {Offer | undefined} offer
 */
export function usePickedFacts(offer) {
  const { view } = useTable();
  const [draft, change] = useDraft(offer);
  /** @type {Fact[]} */
  const facts = listedFacts(view, offer, "facts");
  const picked = facts.map((fact) => fact.entry).filter((entry) => draft.facts?.includes(entry));
  const toggle = (/** @type {number} */ entry) =>
    change({ facts: picked.includes(entry) ? picked.filter((each) => each !== entry) : [...picked, entry] });
  return { facts, picked, toggle, args: picked.length ? { facts: picked } : {} };
}

/** @param {{ offer: Offer }} props */
export function FactPicks({ offer }) {
  const { facts, picked, toggle } = usePickedFacts(offer);
  const card = (/** @type {Fact} */ { entry, text }) =>
    html`<button type="button" class="fact-pick" aria-pressed=${picked.includes(entry)} onClick=${() => toggle(entry)}>
      <${BlankDie} /><span class="written">${text}</span>
    </button>`;
  return (
    facts.length > 0 &&
    html`<div class="ask">
      <p class="ask-title">Is a fact of yours in the way? <span class="ask-optional">Tap it to add a die.</span></p>
      <ul class="pick-row plain" aria-label="Your facts">${facts.toReversed().map((fact) => html`<li key=${fact.entry}>${card(fact)}</li>`)}</ul>
    </div>`
  );
}

/** @param {{ offer: Offer, onSent?: () => void }} props */
export function HinderForm({ offer, onSent }) {
  const { view } = useTable();
  const { facts, picked, args } = usePickedFacts(offer);
  const adding = picked.length > 0 && `Add ${dice(picked.length)}`;
  const picks = html`<${FactPicks} offer=${offer} />`;
  const send = (/** @type {string} */ words) =>
    html`<${OfferButton} offer=${offer} args=${args} class="primary" onSent=${onSent}>${words}<//>`;
  if (!offer.awaited) return html`${picks}${adding && html`<div>${send(adding)}</div>`}`;
  if (offer.seat !== view.turn.action.seat)
    return html`${picks}<${Actions}>${send(adding || "No dice from me")}<//>`;
  return html`${facts.length > 0 && html`<details class="offer-more"><summary>Add dice against yourself</summary>${picks}</details>`}
    <${Actions}>${send(adding ? `${adding} and freeze the pool` : "Freeze the pool")}<//>`;
}

/** The dice that others have added against the viewer. While a question waits for its answer, they fold up. */
export function Strikes() {
  const table = useTable();
  const [chosen, choose] = useState(null);
  const offer = table.offer("strike");
  if (!offer) return null;
  /** @type {Fact[]} */
  const against = listedFacts(table.view, offer, "die");
  const die = against.find((fact) => fact.entry === chosen);
  const citable = listedFacts(table.view, offer, "citing").filter((/** @type {Fact} */ fact) => fact !== die);
  const strike = async (/** @type {Fact} */ citing) =>
    (await table.send(offer, { die: chosen, citing: citing.entry })) && choose(null);
  return html`<details class="offer-more strikes" open=${lead(table)?.type !== "answer"}>
      <summary>${dice(against.length)} against you. Can another fact strike ${against.length > 1 ? "one" : "it"}?</summary>
      <ul class="pick-row plain" aria-label="Dice against you">
        ${against.map(
          ({ entry, text }) =>
            html`<li key=${entry}><button type="button" class="fact-pick against" onClick=${() => choose(entry)}><${BlankDie} /><span class="written">${text}</span></button></li>`,
        )}
      </ul>
    </details>
    ${
      die &&
      html`<${Dialog} title="Which fact cancels it?" onClose=${() => choose(null)}>
        <blockquote class="written">${die.text}</blockquote>
        <${FactCards} facts=${citable} label="Facts to cite" card=${(/** @type {Fact} */ fact) => html`<${FactCard} fact=${fact} onClick=${() => strike(fact)} />`} />
      <//>`
    }`;
}
