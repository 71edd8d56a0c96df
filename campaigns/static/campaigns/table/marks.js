// The smallest pieces: icons, seats' marks, links to the rules, and a failure's sentence.
import { useTable } from "./context.js";
import { html } from "./ui.js";
import { listed, withLabels } from "./words.js";

const SPRITE = new URL("../img/icons.svg", import.meta.url).pathname;
const SEAT_LOOKS = 8;

const symbol = (name, classes) => html`<svg class=${classes} aria-hidden="true"><use href="${SPRITE}#${name}" /></svg>`;

/** The class that sets `--seat` to a seat's colour. */
export const seatClass = (seat) => (seat === null || seat === undefined ? "" : `seat-${seat % SEAT_LOOKS}`);

export const Icon = ({ name }) => symbol(name, "icon");

/** site/page.js does the copying, from the input or quotation beside it. */
export const CopyButton = (props) =>
  html`<button type="button" data-copy ...${props}><${Icon} name="copy" /><span aria-live="polite">Copy</span></button>`;

export const SeatMark = ({ seat }) => symbol(seatClass(seat), `seat-mark ${seatClass(seat)}`);

/** Without a seat, it draws the `portrait` or the initial of somebody who has none. */
export function Face({ seat = null, size, portrait, name }) {
  const table = useTable();
  const picture = portrait ?? table.snapshot.seats[seat]?.portrait;
  return html`<span class="face ${seatClass(seat)}" style=${size && { "--face": size }} aria-hidden="true">
    ${picture ? html`<img src=${picture} alt="" />` : html`<span class="face-letter" data-letter=${[...(name ?? table.name(seat))][0]} />`}
    ${seat !== null && html`<${SeatMark} seat=${seat} />`}
  </span>`;
}

export function SeatName({ seat }) {
  return html`<span class="seat-name ${seatClass(seat)}"><span class="unbroken"><${SeatMark} seat=${seat} />${"\u00a0"}</span><bdi>${useTable().name(seat)}</bdi></span>`;
}

export const SeatNames = ({ seats }) => listed(seats.map((seat) => html`<${SeatName} seat=${seat} />`));

export function RuleLink({ rule, children }) {
  const { rulebook } = useTable().page;
  if (!rulebook) return null;
  return html`<a class="rule-link" href="${rulebook}${rule ? `#${rule}` : ""}" target="rulebook">${children ?? html`<${Icon} name="book" />The rule`}</a>`;
}

export function Trouble({ problem, schema }) {
  const sentence = problem && withLabels(problem.message ?? problem.detail, schema);
  return problem && html`<p class="notice bad" role="alert"><${Icon} name="warning" /> ${sentence}</p>`;
}
