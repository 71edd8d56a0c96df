// The table of Development Build #87.
import { html, Icon, Prompt, useState, useTable } from "../campaigns/table/kit.js";
import { NoteComposer, PunishmentComposer } from "./composer.js";
import { Playing, TypedPath } from "./moving.js";
import { Notes } from "./notes.js";
import { Motion, Verdict, VoteForm } from "./voting.js";

function Waiting() {
  const { view, name } = useTable();
  if (!view.agenda.length) return null;
  const item = (motion) => (motion.kind === "proposal" ? `${name(motion.author)}’s proposal` : `the case against ${name(motion.offender)}`);
  return html`<p class="small muted"><${Icon} name="gavel" /> Still to come: ${view.agenda.map(item).join(", ")}.</p>`;
}

function Table() {
  const { view, replay } = useTable();
  const [pointed, point] = useState([]);
  return html`<div class="race ${view.motion ? "in-session" : ""}">
    <div class="race-prompt">
      <${Prompt}><${Verdict} /><${Motion} /><${Waiting} /><${TypedPath} /><//>
      ${replay && html`<${Motion} />`}
    </div>
    <${Playing} marked=${[...new Set([...pointed, ...(view.motion?.hexes ?? [])])]} />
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
    tokens && `${tokens} ${tokens === 1 ? "token" : "tokens"}`,
  ];
  return html`<span class="score" role="img" aria-label="${points} of ${view.targets[seat]} points" title="${points} of ${view.targets[seat]} points">
      ${Array.from({ length: Math.max(points, view.targets[seat]) }, (_, index) => html`<i class=${index < points ? "won" : ""} />`)}
    </span>
    ${tags.filter(Boolean).map((tag) => html`<span class="seat-tag"> ${tag}</span>`)}`;
}

const NOT_WORTH_A_LINE = ["board_ballot_cast"];

export default {
  Table,
  places: ["prompt"],
  forms: { move: null, vote: VoteForm, propose: NoteComposer, rewrite: NoteComposer, punish: PunishmentComposer },
  status: ({ view }) => `Round ${view.position.round}`,
  seatDetail,
  line: ({ type }) => (NOT_WORTH_A_LINE.includes(type) ? null : undefined),
};
