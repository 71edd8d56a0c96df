// The table of Development Build #87.
import { isolated } from "../campaigns/table/direction.js";
import { html, Icon, useTable } from "../campaigns/table/kit.js";
import { NoteComposer, PunishmentComposer } from "./composer.js";
import { Lately } from "./lately.js";
import { MovesLeft, Playing, WaysToMove } from "./moving.js";
import { conditionsOf, Notes } from "./notes.js";
import { moment, Outcome } from "./staging.js";
import { Motion, VoteForm } from "./voting.js";

const NOT_WORTH_A_LINE = ["board_ballot_cast"];

/** The proposals that the viewer has earned in this turn. By post they wait for its end. */
function useEarned() {
  const { view, seat, offer } = useTable();
  return offer("move") ? view.agenda.filter(({ kind, author }) => kind === "proposal" && author === seat) : [];
}

function Scored() {
  const { view, seat } = useTable();
  const earned = useEarned().length;
  const rules = earned && earned - Number(Boolean(view.position.players[seat].loses_proposal));
  const next = rules ? `Finish your moves, then write ${rules > 1 ? `${rules} rules` : "a rule"}.` : "You have lost this proposal, so there is no rule to write.";
  return html`<div class="scored" role="status">
    ${earned > 0 && html`<p class="notice good"><${Icon} name="star" /> <strong>You scored!</strong> ${next}</p>`}
  </div>`;
}

function Waiting() {
  const { view, seat, name } = useTable();
  const earned = useEarned();
  const waiting = view.agenda.filter((motion) => !earned.includes(motion));
  if (!waiting.length) return null;
  const item = ({ kind, author, offender }) =>
    kind === "proposal" ? `${author === seat ? "your" : `${isolated(name(author))}’s`} proposal` : `the case against ${offender === seat ? "you" : isolated(name(offender))}`;
  return html`<p class="small muted"><${Icon} name="gavel" /> Still to come: ${waiting.map(item).join(", ")}.</p>`;
}

const PromptBody = () => html`<${Scored} /><${Lately} /><${Motion} /><${Waiting} /><${WaysToMove} />`;

function seatDetail(seat, { view }) {
  const player = view.position.players[seat];
  const conditions = conditionsOf(player).join(", ");
  return html`${player.points ?? 0}<span class="muted" aria-hidden="true">/</span><span class="sr-only"> points of </span><span class="muted">${view.targets[seat]}</span>
    ${conditions && html` <span class="seat-tag" role="img" aria-label=${conditions} title=${conditions}><${Icon} name="bolt" /></span>`}`;
}

function heading({ type }, { view, name }) {
  if (type === "punish") return html`Punish <bdi>${name(view.motion.offender)}</bdi>`;
  return type === "move" ? html`<span class="turn-bar"><span>Your turn</span> <${MovesLeft} /></span>` : undefined;
}

function waiting({ view: { motion, vote }, offers }, names) {
  if (vote) return offers.some(({ awaited }) => awaited) ? undefined : html`Waiting for ${names} to vote`;
  if (motion) return html`${names} is ${motion.kind === "proposal" ? "writing a new rule" : "choosing the punishment"}`;
  return html`<span class="turn-bar"><span>${names} is moving</span> <${MovesLeft} /></span>`;
}

function line({ type, text }) {
  if (type === "board_turn_began") return html`<span class="race-turn" dir="ltr">${text}</span>`;
  return NOT_WORTH_A_LINE.includes(type) ? null : undefined;
}

function status({ view: { position: { round, stall } } }) {
  return `Round ${round}${stall.truce ? " · no captures" : stall.one_capture ? " · one capture a turn" : ""}`;
}

export default {
  Table: Playing,
  PromptBody,
  promptBeside: true,
  panels: ({ view }) => [{ id: "notes", title: "Notes", icon: "note", Panel: Notes, news: view.position.notes.length }],
  forms: { move: null, call_clear: null, accuse: null, decline: null, vote: VoteForm, propose: NoteComposer, rewrite: NoteComposer, punish: PunishmentComposer },
  heading,
  status,
  seatDetail,
  waiting,
  line,
  moment,
  Outcome,
  tieBreak: ({ view }) => view?.result?.tie_break,
};
