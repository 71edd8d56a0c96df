// The prompt's body: votes, ways past an obstacle, and the buttons that settle a reward.
import {
  Actions,
  counted,
  html,
  listed,
  OfferButton,
  OfferForm,
  percent,
  useDraft,
  useTable,
} from "../../campaigns/table/kit.js";
import { usePicking } from "./picking.js";
import { Faces, StopMark } from "./stops.js";

/** @import { Picking } from "./picking.js" */
/** @import { Option, View, Way } from "./types.js" */

/** @param {{ option: Option }} props */
function Vote({ option: { value, title, stakes, votes } }) {
  const table = useTable();
  /** @type {View} */
  const { phase, route, trail } = table.view;
  const stop = phase === "fork" ? route[trail.length][value] : undefined;
  const offer = table.offer("vote");
  const words = html`${stop && html`<${StopMark} stop=${stop} />`}
    <span class="option-words"><b>${title}</b> <small>${stakes}</small></span>
    <${Faces} seats=${votes} label=${`voted for by ${listed(votes.map(table.name)).join("")}`} />`;
  return offer
    ? html`<${OfferButton} offer=${offer} args=${{ choice: value }} class="trip-option" aria-pressed=${votes.includes(table.seat)}>${words}<//>`
    : html`<p class="trip-option">${words}</p>`;
}

/** @param {{ way: Way }} props */
function Attempt({ way: { value, label, stat, chance, stakes } }) {
  return html`<${OfferButton} offer=${useTable().offer("attempt")} args=${{ way: value }} class="trip-option">
    <span class="option-words"><b>${label}</b> <small>${stakes}</small></span>
    <span class="option-odds"><b class="number">${percent(chance)}</b> <small>${stat}</small></span>
  <//>`;
}

/**
 * What the button says, and what it sends once nothing is left to pick.
 * @param {Picking} picking
 * @returns {[string, object?]}
 */
function confirmation({ kind, hero, card, track, own, ownTrack }) {
  if (kind === "further_track") return [`Take ${track.name}`, { track: track.name }];
  if (kind === "track") {
    if (!ownTrack) return ["Tap the track to give up"];
    return [
      `Swap ${ownTrack.name} for ${track.name}`,
      { track: track.name, replace: hero.tracks.indexOf(ownTrack) },
    ];
  }
  if (kind !== "card") return own ? [`Improve ${own.card.name}`, { card: own.value }] : ["Tap a card first"];
  if (!card) return ["Tap a card to take"];
  if (!own) return ["Now tap the one to give up"];
  return [`Swap ${own.card.name} for ${card.name}`, { card: card.name, replace: own.value }];
}

/** @param {{ picking: Picking }} props */
function Confirm({ picking }) {
  const [label, args] = confirmation(picking);
  return args
    ? html`<${OfferButton} offer=${picking.offer} args=${args} class="primary">${label}<//>`
    : html`<button type="button" class="primary" aria-disabled="true">${label}</button>`;
}

/** @param {{ picking: Picking }} props */
function Reading({ picking: { kind, own, track } }) {
  if (track?.plan) return html`<p class="trip-reading">${track.plan}</p>`;
  if (kind !== "card" || !own) return null;
  const { name, text, speed } = own.card;
  return html`<p class="trip-reading" role="status"><b>You give up ${name}.</b> ${text.join(" ")} Speed ${speed}.</p>`;
}

export function Controls() {
  const table = useTable();
  const picking = usePicking();
  /** @type {View} */
  const { options, heroes } = table.view;
  const hero = heroes[table.seat];
  if (options.length) {
    const votes = options.map((option) => html`<${Vote} key=${option.value} option=${option} />`);
    return html`<${Actions} class="trip-options">${votes}<//>`;
  }
  if (table.offer("attempt"))
    return html`<${Actions} class="trip-options">${hero.choice?.ways.map((way) => html`<${Attempt} way=${way} />`)}<//>`;
  if (!table.offer("decline")) return null;
  return html`${picking && html`<${Reading} picking=${picking} />`}
    <${Actions} class="trip-confirm">
      ${picking && html`<${Confirm} picking=${picking} />`}
      <${OfferButton} offer=${table.offer("rest")}>Remove a Wound <small>you have ${counted(hero.wounds, "Wound")}</small><//>
      <${OfferButton} offer=${table.offer("decline")} class="quiet">Skip<span class="sr-only">, and keep my deck as it is</span><//>
    <//>`;
}

/** @param {{ offer: object }} props */
export function ScarForm({ offer }) {
  const { view, seat } = useTable();
  const [, change] = useDraft(offer);
  const suggest = () => change({ text: view.heroes[seat].choice.suggestion });
  return html`<${OfferForm} offer=${offer} submit="Bear it"
    buttons=${html`<button type="button" onClick=${suggest}>Use the suggestion</button>`} />`;
}
