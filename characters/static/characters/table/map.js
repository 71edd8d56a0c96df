// The Tribal Warfare map. The server previews every push; this only draws them.
import { choices, html, Icon, listed, OfferButton, OfferForm, RuleLink, seatClass, SeatMark, SeatName, useNewEvents, useState, useTable } from "../../campaigns/table/kit.js";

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
        <${SeatMark} seat=${cell.seat} />
      </span>`,
    )}
    ${fallen && html`<span key=${latest.id} class="map-token falling ${seatClass(fallen.seat)}" style=${{ ...at(positionOf(fallen.start)), ...way }}><${SeatMark} seat=${fallen.seat} /></span>`}
  </div>`;
}

function Ghosts({ preview, at }) {
  return preview.pushes.map((push) => {
    const end = push.end ? positionOf(push.end) : stepped(positionOf(push.start), preview.direction, 0.7);
    return html`<span key="${preview.choice}${push.token}" class="map-token ghost ${seatClass(push.seat)}" style=${at(end)} aria-hidden="true"><${SeatMark} seat=${push.seat} /></span>`;
  });
}

function Forecast({ preview, names }) {
  const moves = preview.pushes.map((push) => html`<${SeatName} seat=${push.seat} /> ${push.end ? `to ${names[push.end]}` : "off the map"}`);
  return html`${listed(moves)}.`;
}

function Shaping({ square, names, onDone }) {
  const table = useTable();
  const shape = table.offer("shape_map");
  if (!names[square]) return html`<p class="small muted">Tap a place to rename it or take it away, or a plus to add one.</p>`;
  return html`<div class="stack tight">
    <h3>${names[square]}</h3>
    <${OfferForm} offer=${table.offer("name_cell")} fixed=${{ square }} submit="Rename it" onSent=${onDone} />
    ${choices(shape, "square").some((choice) => choice.value === square) &&
    html`<${OfferButton} offer=${shape} args=${{ square }} class="small danger" onSent=${onDone}>Take it off the map<//>`}
  </div>`;
}

export function TribalMap() {
  const table = useTable();
  const { cells, previews } = table.view.map;
  const [chosen, choose] = useState(null);
  const [hovered, hover] = useState(null);
  // A long name is cut short in its cell, and a touch screen shows no tooltip.
  const [reading, read] = useState(null);
  const move = table.offer("invade") ?? table.offer("extra_move");
  const extra = move?.type === "extra_move";
  const shape = table.offer("shape_map");
  const { style, at } = frameOf(cells, table.view.stage === "map");
  const names = Object.fromEntries(cells.map((cell) => [cell.square, cell.name]));
  const find = (choice) => move && previews.find((each) => each.choice === choice);
  const [picked, preview] = [find(chosen), find(hovered) ?? find(chosen)];
  const clear = () => (choose(null), hover(null));

  function place(cell) {
    const touched = preview?.pushes.some((push) => push.end === cell.square);
    const classes = `map-cell ${seatClass(cell.seat)} ${cell.seat === null ? "" : "held"} ${cell.barren ? "barren" : ""} ${touched ? "touched" : ""}`;
    const common = { key: cell.square, class: classes, style: at([cell.column, cell.row]), title: cell.name };
    const words = html`<span class="map-name">${cell.name.replace(/^(The|An?) (?=.{9})/, "")}</span>
      <span class="sr-only">, ${cell.square}${cell.seat !== null && `, held by ${table.name(cell.seat)}`}${cell.barren && ", barren"}</span>`;
    return shape
      ? html`<button type="button" ...${common} aria-pressed=${chosen === cell.square} onClick=${() => choose(cell.square)}>${words}</button>`
      : html`<div ...${common} onClick=${() => read(cell.square)}>${words}</div>`;
  }

  function arrow({ choice, square, direction }) {
    const label = extra ? `Move ${direction}` : `Invade ${names[square]} ${FROM[direction]}`;
    return html`<button type="button" key=${choice} class="map-arrow" style=${at(stepped(positionOf(square), direction, extra ? 0.55 : -0.62))}
      aria-label=${label} aria-pressed=${chosen === choice} onClick=${() => choose(choice)} onMouseEnter=${() => hover(choice)} onMouseLeave=${() => hover(null)}>
      <${Icon} name=${direction} />
    </button>`;
  }

  const additions = choices(shape, "square").filter((choice) => !names[choice.value]);
  return html`<section class="card ${move ? "lit" : "flat"} story-map stack tight" aria-label="The map">
    <div class="cluster spread">
      <h2 class="eyebrow">The map</h2>
      <span class="small"><${RuleLink} rule="tribal" /></span>
    </div>
    <div class="map ${move ? "inviting" : ""} ${preview ? "previewing" : ""}" style=${style}>
      ${cells.map(place)}
      ${additions.map(
        ({ value: square }) => html`<${OfferButton} key=${square} offer=${shape} args=${{ square }} class="map-cell spare" style=${at(positionOf(square))} aria-label="Add a place at ${square}">
          <${Icon} name="plus" />
        <//>`,
      )}
      <${Tokens} key="tokens" cells=${cells} at=${at} />
      ${preview && html`<${Ghosts} preview=${preview} at=${at} />`} ${move && previews.map(arrow)}
    </div>
    ${names[reading] && !move && html`<p class="story centred">${names[reading]}</p>`}
    ${move &&
    html`<p class="small map-forecast" aria-live="polite">${preview ? html`<${Forecast} preview=${preview} names=${names} />` : "Tap an arrow to see who would be pushed."}</p>
      <div class="cluster map-confirm">
        ${picked && html`<${OfferButton} offer=${move} args=${{ way: chosen }} class="primary" onSent=${clear}>${extra ? `Move ${picked.direction}` : `Invade ${names[picked.square]}`}<//>`}
        ${extra && html`<${OfferButton} offer=${move} args=${{ way: "stay" }} onSent=${clear}>Stay here<//>`}
      </div>`}
    ${shape
      ? html`<${Shaping} square=${chosen} names=${names} onDone=${clear} />`
      : html`<p class="small muted map-hands">In hand: ${table.view.players.map((player) => html`<span><${SeatName} seat=${player.seat} /> ${player.tokens}</span> `)}</p>`}
  </section>`;
}
