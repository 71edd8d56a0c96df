// A playing card, as the builder, the editor, the print sheet and the fight all draw it. It needs card.css.
import { html } from "../campaigns/table/ui.js";
import { pictureOf } from "./art/picture.js";

const PICTURES = {
  aid: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M5 19l2-2M17 7l2-2",
  perception: "M2 12c5-8 15-8 20 0-5 8-15 8-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  muscle: "M3 9v6M7 6v12M17 6v12M21 9v6M7 12h10",
  speed: "M4 6l6 6-6 6M13 6l6 6-6 6",
  jump: "M3 19C5 3 16 3 19 18M15 15l4 4 3-5",
};
const SUITS = {
  attack: "blow", contest: "blow", defend: "guard", soak: "guard", heal: "help", aid: "help", boost: "help",
  draw: "help", slide: "trick", hide: "trick", distract: "trick",
};
export const STAT_USES = { perception: "to hide and to spot", muscle: "to shove and to resist", speed: "squares of movement" };
const STATS = Object.keys(STAT_USES);

export function Picture({ name }) {
  return html`<svg class="card-picture" viewBox="0 0 24 24" aria-hidden="true"><path d=${PICTURES[name]} /></svg>`;
}

const statName = (card, stat) => (stat === "speed" && card.jump ? "jump" : stat);

/** The class that sets `--suit`, the card's colour. */
export const suitOf = (card) => `suit-${SUITS[card.effects?.[0]?.type] ?? "plain"}`;

/** A card's emblem alone, for lists and logs. */
export function CardEmblem({ card }) {
  return html`<span class="card-emblem ${suitOf(card)}"><img src=${pictureOf(card)} alt="" draggable=${false} /></span>`;
}

export function CardStats({ card }) {
  return html`<span class="card-stats">
    ${STATS.map((stat) => html`
      <span class="card-stat ${card[stat] ? "" : "none"}" title=${statName(card, stat)}>
        <${Picture} name=${statName(card, stat)} /><span class="sr-only">${` ${statName(card, stat)} `}</span>${card[stat]}
      </span>`)}
  </span>`;
}

function Rule({ line }) {
  const [heading, ...rest] = line.split(": ");
  return html`<span class="card-rule">${rest.length ? html`<b>${heading}</b> ${rest.join(": ")}` : line}</span>`;
}

/**
 * `card` is {name, perception, muscle, speed, jump, effects, text}. With `onPick` it is a button, which
 * `picked` lights up. `small` leaves out the rules text but for screen readers. `tag` is a corner label.
 * Set `--card-width` on any ancestor to size it.
 */
export function Card({ card, onPick, picked, dimmed, small, tag, class: extra = "", children, ...rest }) {
  const lines = card.text ?? [];
  const length = lines.join("").length + 25 * lines.length;
  const marks = { small, picked, dimmed, wordy: length > 130, "very-wordy": length > 230, crammed: length > 380 };
  const classes = ["play-card", suitOf(card), extra, ...Object.keys(marks).filter((mark) => marks[mark])];
  const role = onPick ? { type: "button", onClick: () => onPick(card), "aria-pressed": picked } : {};
  return html`<${onPick ? "button" : "div"} class=${classes.join(" ")} title=${small ? lines.join("\n") : undefined} ...${role} ...${rest}>
    <span class="card-name">${card.name}</span>
    <span class="card-art"><img src=${pictureOf(card)} alt="" draggable=${false} /></span>
    <span class=${small ? "sr-only" : "card-rules"}>
      ${lines.length ? lines.map((line) => html`<${Rule} line=${line} />`) : html`<i class="card-rule">${card.speed || card.muscle || card.perception ? "Move with it, or reveal it." : "It does nothing at all."}</i>`}
    </span>
    <${CardStats} card=${card} />
    ${tag && html`<span class="card-tag">${tag}</span>`}
    ${children}
  <//>`;
}

/** A face-down card. With `onPick` it is a button. */
export function CardBack({ label = "A face-down card", small, onPick, picked }) {
  const role = onPick ? { type: "button", onClick: onPick, "aria-pressed": picked } : { role: "img" };
  return html`<${onPick ? "button" : "div"} class="play-card back ${small ? "small" : ""} ${picked ? "picked" : ""}" aria-label=${label} ...${role}>
    <${Picture} name="aid" />
  <//>`;
}
