// The Tribal Warfare map. The server previews every push; this only draws them.
import { Actions, choices, Dialog, Face, html, Icon, listed, OfferButton, OfferForm, seatClass, SeatMark, SeatName, useDraft, useNewEvents, useState, useTable } from "../../campaigns/table/kit.js";
import { lead } from "./leading.js";

const GRID = 5;
const STEPS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };
const FROM = { up: "from below", right: "from the left", down: "from above", left: "from the right" };

const positionOf = (square) => [square.charCodeAt(0) - "a".charCodeAt(0), Number(square[1]) - 1];
const stepped = ([column, row], direction, by) => [column + by * STEPS[direction][0], row + by * STEPS[direction][1]];

/** While the map is being shaped, the whole grid; afterwards, just the part with cells. */
function frameOf(cells, whole) {
  const span = (values) => (whole ? [0, GRID] : [Math.min(...values), Math.max(...values) - Math.min(...values) + 1]);
  const [left, columns] = span(cells.map((cell) => cell.column));
  const [top, rows] = span(cells.map((cell) => cell.row));
  return { style: { "--columns": columns, "--rows": rows }, at: ([column, row]) => ({ "--x": column - left, "--y": row - top }) };
}

/** Tokens on the map slide by themselves when their cell changes. Those that enter or fall off need telling. */
function Tokens({ cells, at }) {
  const [latest, setLatest] = useState(null);
  useNewEvents((events) => events.forEach((event) => event.type === "invaded" && setLatest(event)));
  const { pushes = [], direction = "up" } = latest?.data ?? {};
  const way = { "--dx": STEPS[direction][0], "--dy": STEPS[direction][1] };
  const fallen = pushes.find((push) => push.end === null);
  const entered = pushes.find((push) => push.start === null);
  const placed = cells.filter((cell) => cell.token !== null).sort((one, other) => one.token - other.token);
  return html`<div aria-hidden="true">
    ${placed.map(
      (cell) => html`<span key=${cell.token} class="map-token ${seatClass(cell.seat)} ${cell.token === entered?.token ? "entering" : ""}" style=${{ ...at([cell.column, cell.row]), ...way }}>
        <${Face} seat=${cell.seat} />
      </span>`,
    )}
    ${fallen && html`<span key=${latest.id} class="map-token falling ${seatClass(fallen.seat)}" style=${{ ...at(positionOf(fallen.start)), ...way }}><${Face} seat=${fallen.seat} /></span>`}
  </div>`;
}

function Ghosts({ preview, at }) {
  return preview.pushes.map((push) => {
    const end = push.end ? positionOf(push.end) : stepped(positionOf(push.start), preview.direction, 0.7);
    return html`<span key="${preview.choice}${push.token}" class="map-token ghost ${seatClass(push.seat)}" style=${at(end)} aria-hidden="true"><${Face} seat=${push.seat} /></span>`;
  });
}

function Forecast({ preview, names }) {
  const moves = preview.pushes.map((push) => html`<${SeatName} seat=${push.seat} /> ${push.end ? `to ${names[push.end]}` : "off the map"}`);
  return html`${listed(moves)}.`;
}

function Shaping({ square, names, onDone }) {
  const table = useTable();
  const shape = table.offer("shape_map");
  return html`<${Dialog} title=${names[square]} onClose=${onDone}>
    <${OfferForm} offer=${table.offer("name_cell")} fixed=${{ square }} submit="Rename it" onSent=${onDone} />
    ${choices(shape, "square").some((choice) => choice.value === square) &&
    html`<${OfferButton} offer=${shape} args=${{ square }} class="small danger" onSent=${onDone}>Take it off the map<//>`}
  <//>`;
}

const namesOf = (cells) => Object.fromEntries(cells.map((cell) => [cell.square, cell.name]));

/** The way is chosen on the map, and confirmed here. */
export function MoveForm({ offer }) {
  const { cells, previews } = useTable().view.map;
  const [draft] = useDraft(offer);
  const names = namesOf(cells);
  const extra = offer.type === "extra_move";
  const picked = previews.find((each) => each.choice === draft.way);
  return html`<p class="small map-forecast" aria-live="polite">${picked ? html`<${Forecast} preview=${picked} names=${names} />` : "Tap an arrow to see who would be pushed."}</p>
    <${Actions}>
      ${picked
        ? html`<${OfferButton} offer=${offer} args=${{ way: picked.choice }} class="primary">${extra ? `Move ${picked.direction}` : `Invade ${names[picked.square]}`}<//>`
        : html`<button type="button" class="primary" disabled>${extra ? "Move" : "Invade"}</button>`}
      ${extra && html`<${OfferButton} offer=${offer} args=${{ way: "stay" }}>Stay here<//>`}
    <//>`;
}

export function TribalMap() {
  const table = useTable();
  const { cells, previews } = table.view.map;
  const [chosen, choose] = useState(null);
  const [hovered, hover] = useState(null);
  // A long name is cut short in its cell, and a touch screen shows no tooltip.
  const [reading, read] = useState(null);
  const move = [table.offer("invade"), table.offer("extra_move")].find((offer) => offer && offer === lead(table));
  const [draft, change] = useDraft(move);
  const extra = move?.type === "extra_move";
  const shape = table.offer("shape_map");
  const { style, at } = frameOf(cells, table.view.stage === "map");
  const names = namesOf(cells);
  const find = (choice) => move && previews.find((each) => each.choice === choice);
  const preview = find(hovered) ?? find(draft.way);

  function place(cell) {
    const touched = preview?.pushes.some((push) => push.end === cell.square);
    const classes = `map-cell ${seatClass(cell.seat)} ${cell.seat === null ? "" : "held"} ${cell.barren ? "barren" : ""} ${touched ? "touched" : ""}`;
    const common = { key: cell.square, class: classes, style: at([cell.column, cell.row]), title: cell.name };
    const words = html`<span class="map-name">${cell.name.replace(/^(The|An?) (?=.{9})/, "")}</span>
      <span class="sr-only">, ${cell.square}${cell.seat !== null && `, held by ${table.name(cell.seat)}`}${cell.barren && ", barren"}</span>`;
    return shape
      ? html`<button type="button" ...${common} onClick=${() => choose(cell.square)}>${words}</button>`
      : html`<div ...${common} onClick=${() => read(cell.square)}>${words}</div>`;
  }

  function arrow({ choice, square, direction }) {
    const label = extra ? `Move ${direction}` : `Invade ${names[square]} ${FROM[direction]}`;
    return html`<button type="button" key=${choice} class="map-arrow" style=${at(stepped(positionOf(square), direction, extra ? 0.55 : -0.62))}
      aria-label=${label} aria-pressed=${draft.way === choice} onClick=${() => (hover(null), change({ way: choice }))} onMouseEnter=${() => hover(choice)} onMouseLeave=${() => hover(null)}>
      <${Icon} name=${direction} />
    </button>`;
  }

  const additions = choices(shape, "square").filter((choice) => !names[choice.value]);
  const hands = html`In hand: ${table.view.players.map((player) => html`<span><${SeatMark} seat=${player.seat} /><span class="sr-only">${table.name(player.seat)}</span> ${player.tokens}</span> `)}`;
  return html`<section class="story-map" aria-label="The map">
    <div class="map-room"><div class="map ${move ? "inviting" : ""} ${preview ? "previewing" : ""}" style=${style}>
      ${cells.map(place)}
      ${additions.map(
        ({ value: square }) => html`<${OfferButton} key=${square} offer=${shape} args=${{ square }} class="map-cell spare" style=${at(positionOf(square))} aria-label="Add a place at ${square}">
          <${Icon} name="plus" />
        <//>`,
      )}
      <${Tokens} key="tokens" cells=${cells} at=${at} />
      ${preview && html`<${Ghosts} preview=${preview} at=${at} />`} ${move && previews.map(arrow)}
    </div></div>
    <p class="map-caption">${shape ? "Tap a place to rename it or take it away, or a plus to add one." : html`${names[reading] && html`<b>${names[reading]}.</b> `}${hands}`}</p>
    ${shape && names[chosen] && html`<${Shaping} square=${chosen} names=${names} onDone=${() => choose(null)} />`}
  </section>`;
}

export const MapPanel = () => html`<div class="card flat map-panel"><${TribalMap} /></div>`;
