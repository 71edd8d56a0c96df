// The pool, its odds, and dice that roll and explode.
import { counted, Dialog, html, Icon, percent, RuleLink, seatClass, useState, useTable } from "../../campaigns/table/kit.js";

const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MEANINGS = { safe: "safe", wicked: "wicked", explodes: "wicked, and explodes" };
const SECONDS_OF_WAVES = 0.6;
const MOST_DRAWN = 12;
const MOST_BARS = 12;

function Face({ face, sides }) {
  if (sides !== 6) return face;
  return html`<svg viewBox="0 0 12 12" aria-hidden="true">
    ${PIPS[face - 1].map((pip) => html`<circle cx=${3 + 3 * (pip % 3)} cy=${3 + 3 * Math.floor(pip / 3)} r=${face === 1 ? 1.7 : 1.1} />`)}
  </svg>`;
}

export const BlankDie = ({ class: classes = "" }) => html`<span class="die blank ${classes}" aria-hidden="true" />`;

export function Roll({ roll, rolling = false }) {
  const secondsAWave = SECONDS_OF_WAVES / roll.waves.length;
  return html`<span class="dice ${rolling ? "rolling" : ""}">
    ${roll.waves.map(
      (wave, number) => html`${number > 0 && html`<span class="dice-then" style=${{ "--wait": `${number * secondsAWave}s` }}><${Icon} name="plus" /></span>`}
      ${wave.map((face, index) => {
        const outcome = roll.outcomes[number][index];
        const wait = `${(number + index / wave.length / 2) * secondsAWave}s`;
        return html`<span class="die ${outcome}" role="img" aria-label="${face}, ${MEANINGS[outcome]}" style=${{ "--wait": wait }}>
          <${Face} face=${face} sides=${roll.sides} />
        </span>`;
      })}`,
    )}
  </span>`;
}

export const verdict = (roll) => (roll.wicked ? counted(roll.wicked, "wicked die", "wicked dice") : "Nothing wicked");

function Odds({ odds }) {
  const likeliest = Math.max(...odds.chances.map((row) => row.chance));
  const peak = odds.chances.findIndex((row) => row.chance === likeliest);
  const from = Math.max(0, peak - MOST_BARS / 2);
  const bars = odds.chances.slice(from, from + MOST_BARS);
  return html`<figure class="odds">
    <figcaption class="small muted">Chance of each number of wicked dice; ${odds.mean.toFixed(1)} on average</figcaption>
    <ol class="plain">
      ${bars.map(
        (row) => html`<li title=${row.exact && `Exactly ${row.exact}`} class=${row.wicked ? "" : "safe"}>
          <span class="odds-count">${row.wicked}<span class="sr-only"> wicked:</span></span>
          <span class="odds-bar" style=${{ "--share": row.chance / likeliest }} />
          <span class="odds-chance">${percent(row.chance)}</span>
        </li>`,
      )}
    </ol>
    <details class="small">
      <summary>Exact odds</summary>
      <p class="odds-exact">${odds.chances.map((row) => html`<span><b>${row.wicked}:</b> ${row.exact ?? row.chance.toPrecision(6)}</span> `)}</p>
    </details>
  </figure>`;
}

function Gathering({ view }) {
  const { turn } = view;
  const blanks = (count, classes) => Array.from({ length: Math.min(count, view.odds.pool) }, () => html`<${BlankDie} class=${classes} />`);
  const rank = view.players[turn.action.seat].ranks.find((each) => each.inability === turn.inability);
  const part = (dice, label) => html`<li><span class="dice">${dice}</span><span class="small muted">${label}</span></li>`;
  const struck = turn.added.filter((die) => die.struck_by !== null).length;
  const added = turn.added.map((die) => html`<${BlankDie} key=${die.fact} class="${seatClass(die.seat)} ${die.struck_by === null ? "" : "struck"}" />`);
  return html`<ul class="pool-parts plain">
    ${part(blanks(turn.rank), `${rank.word} ${rank.name.toLowerCase()}`)}
    ${turn.summons && part(blanks(turn.summons.rank, seatClass(turn.summons.seat)), turn.summons.name)}
    ${added.length > 0 && part(added, `${counted(added.length, "fact")}${struck ? `, ${struck} struck` : ""}`)}
  </ul>`;
}

/** The dice so far, each in the colour of whoever added it. A tap shows where they came from, and the odds. */
export function Pool() {
  const { view } = useTable();
  const [open, setOpen] = useState(false);
  const { turn, odds } = view;
  const sides = view.options.die_sides;
  const many = (count, seat) => Array(Math.min(count, MOST_DRAWN)).fill(seat);
  const owners = [...many(turn.rank, null), ...many(turn.summons?.rank ?? 0, turn.summons?.seat), ...turn.added.filter((die) => die.struck_by === null).map((die) => die.seat)];
  const title = `The pool: ${counted(odds.pool, "die", "dice")}${sides === 6 ? "" : ` of ${sides} sides`}`;
  return html`<button type="button" class="stage-dice quiet small" onClick=${() => setOpen(true)}>
      <span class="dice">${owners.slice(0, MOST_DRAWN).map((seat) => html`<${BlankDie} class=${seatClass(seat)} />`)}</span><b>${title}</b>
    </button>
    ${open &&
    html`<${Dialog} title="${title}${turn.frozen ? ", frozen" : ""}" onClose=${() => setOpen(false)}>
      <${Gathering} view=${view} />
      <${Odds} odds=${odds} />
      <p class="small"><${RuleLink} rule="consequences" /></p>
    <//>`}`;
}
