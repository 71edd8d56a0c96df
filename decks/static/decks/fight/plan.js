// The prompt while a round is being planned.
import { Actions, html, OfferButton, percent, useTable } from "../../campaigns/table/kit.js";
import { squareName } from "../squares.js";
import { Reading, Uses } from "./reading.js";

/** @import { Sketched } from "./lineup.js" */
/** @import { Aim, Use } from "./types.js" */
/** @typedef {NonNullable<ReturnType<typeof import("./planning.js").usePlanning>>} Plan */

/** @param {{ step: Sketched, plan: Plan }} props */
function StepWords({ step, plan }) {
  const table = useTable();
  const target = step.target ?? null;
  const whom = target === null || target === table.seat ? "" : table.name(target);
  const chance = plan.chanceOf(step);
  const where = step.to ? `to ${squareName(step.to)}` : whom ? `towards ${whom}` : "thrown away";
  const aim = [whom && `→ ${whom}`, step.direction, chance !== undefined && `(${percent(chance)})`];
  return html`<li>
    <b>${step.card}</b> ${step.moves ? where : aim.filter(Boolean).join(" ")}
    ${step.far && html` <span class="badge warn">if they come nearer</span>`}
  </li>`;
}

/** @param {Plan} plan */
function nextTap({ aimed, sliding, use, spots }) {
  if (aimed || !spots.length) return "";
  if (sliding) return "Tap the way to slide.";
  return use?.aims.some((aim) => aim.target !== undefined)
    ? "Tap its target, or a square to move instead."
    : "Tap a square to move to, or an enemy to close in on.";
}

/**
 * A plan of one step that could be played this moment can be played alone, leaving the round open.
 * @param {{ plan: Plan }} props
 */
function OnlyThis({ plan: { steps, clear } }) {
  const { view, seat, offer } = useTable();
  if (steps.length !== 1) return null;
  const [step] = steps;
  /** @type {Use[]} */
  const uses = view.hands.find((/** @type {{ seat: number }} */ hand) => hand.seat === seat).uses;
  /** @type {(Aim & { value?: string }) | undefined} */
  const aim = uses
    .findLast((use) => use.card === step.card && use.effect === step.effect)
    ?.aims.find(
      (each) =>
        each.target === step.target &&
        each.direction === step.direction &&
        (!step.moves || `${each.to}` === `${step.to}`),
    );
  return (
    aim &&
    html`<${OfferButton} offer=${offer("play")} args=${{ play: aim.value }} onSent=${clear}>Only this <small>then ask me</small><//>`
  );
}

/** @param {{ plan: Plan }} props */
function Buttons({ plan }) {
  const table = useTable();
  const { steps, kept, card, aimed, standing } = plan;
  if (standing) return html`<${OfferButton} offer=${table.offer("cancel_plan")}>Change my plan<//>`;
  const { hold } = table.view.scene.characters[table.seat];
  const keeping = kept.map((each) => each.card).join(", ") || (hold === 1 ? "my best card" : "my best cards");
  return html`${steps.length + kept.length > 0 && html`<button type="button" class="quiet" onClick=${plan.clear}>Clear</button>`}
    ${card !== null && hold > 0 && html`<button type="button" onClick=${plan.keep}>Keep it ${!aimed && html`<small>for the next round</small>`}</button>`}
    ${(card === null || aimed) && html`<${OnlyThis} plan=${plan} />`}
    <${OfferButton} offer=${plan.offer} args=${plan.args} class=${steps.length || !plan.hasAction ? "primary" : ""} onSent=${plan.sent}>
      ${
        steps.length
          ? html`Go <small>then I’m done</small>`
          : html`I’m done ${hold > 0 && html`<small>keep ${keeping}</small>`}`
      }
    <//>`;
}

/** @param {{ plan: Plan, more: unknown }} props */
export function PlanControls({ plan, more }) {
  const { steps, card, standing, stuck } = plan;
  const { snapshot, seat } = useTable();
  const awaited = snapshot.waiting_for.includes(seat);
  const idle = card === null && !steps.length;
  return html`${stuck && idle && html`<p class="fight-hint" role="status">${stuck} <strong>Tap cards to plan again.</strong></p>`}
    ${card !== null && html`<${Uses} choice=${plan} /><${Reading} card=${card} use=${plan.use} next=${nextTap(plan)} />`}
    ${steps.length > 0 && html`<ol class="fight-steps" aria-label="Your plan">${steps.map((step) => html`<${StepWords} step=${step} plan=${plan} />`)}</ol>`}
    ${idle && standing && html`<p class="fight-hint">You are done with this round. You may still be asked to block or dodge.</p>`}
    ${idle && !standing && !stuck && html`<p class="fight-hint"><strong>${awaited ? "Tap the cards to play, in order." : "Meanwhile, tap cards to plan your round."}</strong></p>`}
    <${Actions}><${Buttons} plan=${plan} />${more}<//>`;
}
