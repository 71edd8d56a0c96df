// The race's moments, and the story that its result card tells.
import { counted, html, listed, Moment, SeatName, useTable } from "../campaigns/table/kit.js";
import { Sticky } from "./notes.js";

/** @type {Record<string, [string, string]>} */
const VERDICTS = {
  proposal: ["", "Voted down"],
  punishment: ["Guilty!", "Not guilty"],
  clear: ["The board is cleared!", "The notes stay"],
};

/** @type {(tally: any) => string} */
const countOf = ({ yea, nay, die }) =>
  `${yea.length} Yea, ${nay.length} Nay${die ? `, and the die shows ${die}` : ""}`;

/** @type {(event: any, table: any) => unknown} */
export function moment({ type, data }, { view, name, mine }) {
  if (type === "point_scored") {
    return html`<${Moment} seat=${data.seat} icon="star" title=${html`<bdi>${name(data.seat)}</bdi> scores!`}>
      ${data.points} of ${counted(view.targets[data.seat], "point")}
    <//>`;
  }
  if (type === "note_posted" && data.motion !== null) {
    const note = view.position.notes.find((/** @type {any} */ each) => each.number === data.note);
    return html`<${Moment} icon="gavel" tone="good" title="A new rule!">
      <${Sticky} author=${note?.author} heading=${data.text} wording=${[]} />
    <//>`;
  }
  if (type === "board_vote_closed") {
    // A proposal that passes has its moment when its note goes up.
    const title = VERDICTS[data.kind][data.tally.passed ? 0 : 1];
    const tone = data.tally.passed ? "good" : "bad";
    return title && html`<${Moment} icon="gavel" tone=${tone} title=${title}>${countOf(data.tally)}<//>`;
  }
  if (type === "piece_displaced" && data.why === "captured" && mine.includes(data.owner))
    return html`<${Moment} seat=${data.owner} icon="skull" tone="bad" title="Sent home!" />`;
  return undefined;
}

export function Outcome() {
  const { view } = useTable();
  /** @type {{ round: number, players: { points?: number }[], notes: any[] }} */
  const { round, players, notes } = view.position;
  const chasers = players
    .map(({ points = 0 }, seat) => ({ points, seat }))
    .filter(({ seat }) => !view.result.winners.includes(seat));
  const best = Math.max(0, ...chasers.map(({ points }) => points));
  const closest = chasers
    .filter(({ points }) => points === best)
    .map(({ seat }) => html`<${SeatName} seat=${seat} />`);
  const margin = (players[view.result.winners[0]]?.points ?? 0) - best;
  const chase =
    best > 0 && margin > 0
      ? html`${listed(closest)} finished ${counted(margin, "point")} behind.`
      : chasers.length > 0 && margin > 0 && "Nobody else scored.";
  return html`<p class="story">The race ran for ${counted(round, "round")}. ${chase}</p>
    ${
      notes.length > 0 &&
      html`<h3 class="eyebrow">The rules by the end</h3>
      <ol class="stickies plain">
        ${notes.map(
          (note) =>
            html`<li key=${note.number}><${Sticky} author=${note.author} heading=${note.rule.text} wording=${[]}>
              ${note.author !== null && html`<p class="sticky-foot"><${SeatName} seat=${note.author} /></p>`}
            <//></li>`,
        )}
      </ol>`
    }`;
}
