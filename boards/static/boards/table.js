// The table of Development Build #87.
import { counted, html, Icon, Prompt, useEffect, useNewEvents, useRef, useState, useTable } from "../campaigns/table/kit.js";
import { NoteComposer, PunishmentComposer } from "./composer.js";
import { Playing, TypedPath } from "./moving.js";
import { Notes } from "./notes.js";
import { holdsStill, piecesOf } from "./pieces.js";
import { Motion, Verdict, VoteForm } from "./voting.js";

const ARRIVAL_MS = 1100;
const NOT_WORTH_A_LINE = ["board_ballot_cast"];

function Waiting() {
  const { view, name } = useTable();
  if (!view.agenda.length) return null;
  const item = (motion) => (motion.kind === "proposal" ? `${name(motion.author)}’s proposal` : `the case against ${name(motion.offender)}`);
  return html`<p class="small muted"><${Icon} name="gavel" /> Still to come: ${view.agenda.map(item).join(", ")}.</p>`;
}

/** True for a moment after a piece scores, so that it is seen to arrive before the proposal takes the stage. */
function useArrival() {
  const [arriving, setArriving] = useState(false);
  useNewEvents((events) => {
    if (!events.some(({ type }) => type === "point_scored") || holdsStill()) return;
    setArriving(true);
    setTimeout(setArriving, ARRIVAL_MS, false);
  });
  return arriving;
}

/** Brings the prompt into sight when a motion needs the viewer, unless they are in the middle of writing. */
function useSummons(motion) {
  const prompt = useRef();
  useEffect(() => {
    const writing = document.activeElement.matches("input, textarea") && document.activeElement.value;
    if (motion && !writing && prompt.current.getBoundingClientRect().top < 0) prompt.current.scrollIntoView();
  }, [motion]);
  return prompt;
}

/** Where a proposal would apply, or the piece that broke a note. */
function hexesAtIssue({ motion, position }) {
  const culprit = motion && piecesOf(position).find(({ number }) => number === motion.piece);
  return culprit?.hex ? [culprit.hex] : (motion?.hexes ?? []);
}

function Table() {
  const { view, replay, offers } = useTable();
  const [pointed, point] = useState([]);
  const arriving = useArrival() && Boolean(view.motion);
  const summoned = view.motion && !arriving && offers.some(({ awaited }) => awaited);
  const prompt = useSummons(summoned && `${view.motion.number} ${Boolean(view.vote)}`);
  return html`<div class="race ${arriving ? "arriving" : summoned || (view.vote && !replay) ? "in-session" : ""}">
    <div class="race-prompt" ref=${prompt}>
      <${Prompt}><${Verdict} /><${Motion} /><${Waiting} /><${TypedPath} /><//>
      ${replay && html`<${Motion} />`}
    </div>
    <${Playing} marked=${[...new Set([...pointed, ...hexesAtIssue(view)])]} />
    <${Notes} onPoint=${point} />
  </div>`;
}

function seatDetail(seat, { view }) {
  const { points = 0, reserve, tokens, next_moves: owed, skips_next: skips, loses_proposal: gagged } = view.position.players[seat];
  const tags = [
    skips && "skips a turn",
    owed && `${owed > 0 ? "+" : "−"}${Math.abs(owed)} next turn`,
    gagged && "no next proposal",
    reserve && `${reserve} in reserve`,
    tokens && counted(tokens, "token"),
  ];
  return html`${points}<span class="muted" aria-hidden="true">/</span><span class="sr-only"> points of </span><span class="muted">${view.targets[seat]}</span>
    ${tags.filter(Boolean).map((tag) => html`<span class="seat-tag"> ${tag}</span>`)}`;
}

export default {
  Table,
  places: ["prompt"],
  forms: { move: null, vote: VoteForm, propose: NoteComposer, rewrite: NoteComposer, punish: PunishmentComposer },
  status: ({ view }) => `Round ${view.position.round}`,
  seatDetail,
  line: ({ type }) => (NOT_WORTH_A_LINE.includes(type) ? null : undefined),
};
