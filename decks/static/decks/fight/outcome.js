// The result: how each hero did, and who put out whom.
import { counted, Face, html, SeatName, useTable } from "../../campaigns/table/kit.js";
import { useWholeLog } from "./whole-log.js";

/** @import { Character, FightEvent } from "./types.js" */
/** @typedef {{ seat: number, round: number, by?: number | null, card?: string, gaveUp?: boolean }} Fall */

/** @type {(table: any, character: Character & { open_hand?: boolean, defers?: boolean }) => boolean} */
const isMonster = ({ snapshot }, { team, open_hand, defers }) =>
  Boolean(open_hand || (team === 1 && defers && snapshot.options.encounter !== "none"));

/** @param {any} table */
export function verdict(table) {
  /** @type {{ characters: Character[], winner: number | null }} */
  const { characters, winner } = table.view.scene;
  const winners = characters.filter((each) => each.team === winner);
  if (winners.length < 2) return undefined;
  if (winners.every((each) => isMonster(table, each))) return "The monsters win";
  return winners.length > 2 && characters.some((each) => isMonster(table, each))
    ? "The party wins!"
    : undefined;
}

/** @param {FightEvent[]} events */
function fallsIn(events) {
  let round = 0;
  return events.flatMap(({ type, data }) => {
    if (type === "round_began") round = data.round;
    const falls = type === "conceded" || (type === "luck_changed" && data.luck < 0);
    return falls ? [/** @type {Fall} */ ({ ...data, round, gaveUp: type === "conceded" })] : [];
  });
}

/** @param {{ fall: Fall, last: boolean }} props */
function FallLine({ fall: { seat, round, by = null, card, gaveUp }, last }) {
  const fallen = html`<${SeatName} seat=${seat} />`;
  return html`<li>
    <span class="fall-round">${round ? `Round ${round}` : "On the way"}</span>
    <${Face} seat=${by ?? seat} />
    <span>${
      by === null
        ? html`${fallen} ${gaveUp ? "gave up" : "came to grief"}.`
        : html`<${SeatName} seat=${by} /> ${last ? "ended it, and put" : "put"} out ${fallen} with <b>${card}</b>.`
    }</span>
  </li>`;
}

/** @param {{ hero: Character, falls: Fall[] }} props */
function Hero({ hero: { seat, out, luck, full_luck, damage_dealt }, falls }) {
  const { result, seats } = useTable().snapshot;
  const { name, player } = seats[seat];
  const felled = falls.filter((fall) => fall.by === seat).length;
  const state = luck === full_luck ? "unhurt" : luck ? "bruised" : "one hit from out";
  const deeds = [
    `dealt ${damage_dealt} damage`,
    felled && `put out ${felled}`,
    out ? "was put out" : `ended ${state}`,
  ];
  return html`<li class=${out ? "is-out" : ""}>
    <${Face} seat=${seat} size="2.6rem" />
    <span>
      <b><bdi>${name}</bdi></b> ${player && player !== name && html`<bdi class="muted">${player}</bdi>`}
      <span class="hero-deeds muted">${deeds.filter(Boolean).join(", ")}</span>
    </span>
    <span class="badge ${result.winners.includes(seat) ? "accent" : ""}">${counted(result.scores[seat], "point")}</span>
  </li>`;
}

export function Outcome() {
  const table = useTable();
  const { round, winner } = table.view.scene;
  /** @type {Character[]} */
  const characters = table.view.scene.characters;
  const events = useWholeLog();
  const falls = fallsIn(events);
  const heroes = characters.filter((each) => !isMonster(table, each));
  const place = events.find((event) => event.type === "encounter_met")?.data.name;
  const ending = events.findLast((event) => event.type === "fight_ended");
  const length = round ? `It was settled in ${counted(round, "round")}.` : "It never came to blows.";
  return html`<div class="fight-outcome">
    <p class="fight-place">${place && html`<b>${place}.</b> `}${winner === null ? ending?.text : length}</p>
    <ul class="fight-heroes plain" aria-label="The heroes">
      ${heroes
        .toSorted((one, other) => Number(other.team === winner) - Number(one.team === winner))
        .map((hero) => html`<${Hero} key=${hero.seat} hero=${hero} falls=${falls} />`)}
    </ul>
    <ol class="fight-falls plain" aria-label="How it went">
      ${falls.map((fall) => html`<${FallLine} fall=${fall} last=${winner !== null && fall === falls.at(-1)} />`)}
    </ol>
  </div>`;
}
