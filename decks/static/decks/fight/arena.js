// The map: its squares, who stands where, what is aimed at whom, and the squares to tap.
import { counted, Face, html, Icon, percent, seatClass, useState, useTable } from "../../campaigns/table/kit.js";
import { ARROWS, columnName, squareName } from "../squares.js";
import { BeatOnMap } from "./beats.js";
import { IntentBadge, intentOf, intentWords, isThreatened, threatArrows } from "./intent.js";
import { conditionsOf, handSize, luckOf, placed, TEAMS } from "./names.js";
import { useInspected } from "./shared.js";

const GROUND = { "#": "wall", O: "pit" };

const same = (one, other) => one[0] === other[0] && one[1] === other[1];

/** A tap is a short cut to what the list of the teams offers to the keyboard. */
function Token({ character, beat }) {
  const table = useTable();
  const { view, mine } = table;
  const [, inspect] = useInspected();
  const { seat, team, at, luck } = character;
  const intent = intentOf(view, seat);
  const marks = [
    `team-${team}`,
    seatClass(seat),
    ...conditionsOf(character).map((each) => `is-${each}`),
    view.scene.asking.includes(seat) && "is-awaited",
    seat === table.seat && "is-you",
    isThreatened(view, seat) && "is-threatened",
    beat?.seat === seat && `at-${beat.kind}`,
  ];
  const about = [
    `${table.name(seat)} of ${TEAMS[team]} on ${squareName(at)}`, luckOf(character), counted(handSize(character), "card"), ...conditionsOf(character), ...intentWords(intent, table.name),
  ].join(", ");
  const tap = () => (mine.includes(seat) && seat !== table.seat && !table.replay ? table.choose(seat) : inspect(seat));
  return html`<div class="fight-token on-square ${marks.filter(Boolean).join(" ")}" style=${placed(at)} role="img" aria-label=${about} title=${about} onClick=${tap}>
    <span class="token-body"><${Face} seat=${seat} size="0.8em" /></span>
    <span class="token-cards">${Array.from({ length: Math.min(6, handSize(character)) }, () => html`<i />`)}</span>
    <span class="token-luck number ${luck ? "" : "none"}">${luck}</span>
    ${intent && html`<${IntentBadge} intent=${intent} />`}
    ${character.planned && !view.scene.asking.includes(seat) && html`<span class="token-planned"><${Icon} name="check" /></span>`}
  </div>`;
}

/** Arrows for the cards on the stack, the viewer's plan, and between stacks what the monsters threaten. */
function Intentions({ choice }) {
  const { view } = useTable();
  const { scene } = view;
  const at = (each) => scene.characters[each].at;
  const arrows = [
    ...(scene.stack.length ? [] : threatArrows(view)).map((each) => ({ ...each, from: at(each.seat), end: at(each.target) })),
    ...(choice.steps ?? []).map((step) => ({ ...step, kind: step.moves ? "planned moving" : "planned" })),
    ...scene.stack.map((play) => ({ seat: play.seat, from: at(play.seat), end: play.to ?? at(play.target ?? play.seat), moves: play.to, kind: play.to ? "moving" : "" })),
  ];
  return html`<svg class="fight-intentions" viewBox="-0.5 -0.5 ${scene.map.rows[0].length} ${scene.map.rows.length}" aria-hidden="true">
    ${arrows.map(({ seat, from: [x, y], end: [toX, toY], moves, kind }) => {
      const length = Math.hypot(toX - x, toY - y) - (moves ? 0 : 0.3);
      const turn = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
      return length > 0 && html`<g class="${seatClass(seat)} ${kind}" transform="translate(${x} ${y}) rotate(${turn})">
        <path class="shaft" d="M0.4 0H${length - 0.2}" /><path class="head" d="M${length} 0l-0.28 -0.17v0.34z" />
      </g>`;
    })}
  </svg>`;
}

/** One tab stop for all the squares, with the arrow keys between them. */
function Spots({ spots, from }) {
  const [cursor, setCursor] = useState(null);
  const nearest = (cost) => spots.reduce((best, spot) => (cost(spot.at) < (best ? cost(best.at) : Infinity) ? spot : best), null);
  const start = cursor ?? from;
  const current = nearest(([x, y]) => Math.hypot(x - start[0], y - start[1]));
  function onKeyDown(event) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key];
    const next = nearest(([x, y]) => {
      const [offX, offY] = [x - current.at[0], y - current.at[1]];
      const ahead = offX * dx + offY * dy;
      return ahead > 0 ? ahead + 3 * Math.abs(offX * dy + offY * dx) : Infinity;
    });
    event.currentTarget.children[spots.indexOf(next)]?.focus();
  }
  return html`<div role="group" aria-label="Squares to pick. The arrow keys move between them." onKeyDown=${onKeyDown}>
    ${spots.map((spot) => html`<button type="button" key=${spot.label} class="fight-spot on-square ${spot.kind}" style=${placed(spot.at)} data-play=${spot.value}
      tabindex=${spot === current ? 0 : -1} aria-label=${spot.label} title=${spot.label} onFocus=${() => setCursor(spot.at)} onClick=${spot.act}>
      ${spot.chance !== undefined && html`<span class="spot-chance">${percent(spot.chance)}</span>`}
    </button>`)}
  </div>`;
}

export function Arena({ choice, beats }) {
  const table = useTable();
  const { scene } = table.view;
  const { rows } = scene.map;
  const range = choice.use?.range ?? [];
  const characters = scene.characters.map(beats.soFar);
  return html`<div class="fight-ground">
    <div class="fight-arena" role="group" aria-label="The map">
      <div class="fight-squares" aria-hidden="true">
        ${rows.flatMap((row, y) => [...row].map((mark, x) => html`<i
          class="${GROUND[mark] ?? "floor"} ${(x + y) % 2 ? "odd" : ""} ${range.some((at) => same(at, [x, y])) ? "in-range" : ""}"
          data-row=${x ? undefined : y + 1} data-column=${y < rows.length - 1 ? undefined : columnName(x)}
        />`))}
      </div>
      ${characters.filter((each) => each.out).map((each) => html`<div key=${`out/${each.seat}`} class="fight-fallen on-square" style=${placed(each.at)} aria-hidden="true"><${Face} seat=${each.seat} size="0.6em" /></div>`)}
      ${characters.filter((each) => !each.out).map((each) => html`<${Token} key=${each.seat} character=${each} beat=${beats.now} />`)}
      ${(!beats.now || beats.now.kind === "card") && html`<${Intentions} choice=${choice} />`}
      ${choice.spots.length > 0 && html`<${Spots} spots=${choice.spots} from=${scene.characters[table.seat].at} />`}
      ${beats.now && html`<${BeatOnMap} key=${beats.now.id} beat=${beats.now} at=${(seat) => characters[seat].at} />`}
    </div>
  </div>`;
}
