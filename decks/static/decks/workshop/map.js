// A map as a picture, and as a grid to paint on by pointer or keyboard.
import { html, useRef, useState } from "../../campaigns/table/ui.js";
import { ARROWS, columnName, squareName } from "../squares.js";

export const GROUND = { ".": "floor", "#": "wall", O: "pit", A: "party", B: "rivals" };
export const TITLES = { floor: "Floor", wall: "Wall", pit: "Pit", party: "Party", rivals: "Rivals" };

export const FoeToken = ({ foe }) => html`<img class="foe-token" src=${foe.portrait} alt="" draggable=${false} />`;

function Contents({ mark, foes, x, y }) {
  const at = foes.findIndex((foe) => foe.x === x && foe.y === y);
  return at >= 0 ? html`<${FoeToken} foe=${foes[at]} />` : "AB".includes(mark) && mark;
}

export function MapPicture({ rows, foes }) {
  return html`<div class="map-frame" aria-hidden="true">
    <div class="map-picture" style=${{ "--columns": rows[0].length, "--rows": rows.length }}>
      ${rows.map((row, y) => [...row].map((mark, x) => html`<span class="ground ground-${GROUND[mark]}"><${Contents} mark=${mark} foes=${foes} x=${x} y=${y} /></span>`))}
    </div>
  </div>`;
}

/** `onPaint(x, y, dragged)` is called for a tap or a key, and for each square that a drag enters. */
export function MapGrid({ rows, foes, nameOf, onPaint }) {
  const [[focusX, focusY], setFocus] = useState([0, 0]);
  const grid = useRef();
  const last = useRef(null);
  const [width, height] = [rows[0].length, rows.length];
  const within = (x, y) => [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1))];
  const focus = within(focusX, focusY);

  function paintUnder(event) {
    const square = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-x]");
    if (!square || square === last.current) return;
    const dragged = Boolean(last.current);
    last.current = square;
    onPaint(Number(square.dataset.x), Number(square.dataset.y), dragged);
  }
  function onPointerDown(event) {
    last.current = null;
    if (event.button === 0) paintUnder(event);
  }
  function onKeyDown(event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [x, y] = within(focus[0] + ARROWS[event.key][0], focus[1] + ARROWS[event.key][1]);
    grid.current.querySelector(`[data-x="${x}"][data-y="${y}"]`).focus();
  }

  return html`<div ref=${grid} class="map-grid" role="grid" aria-label="The map. Arrow keys move, and Enter paints." style=${{ "--columns": width }}
    onPointerDown=${onPointerDown} onPointerMove=${(event) => event.buttons === 1 && last.current && paintUnder(event)} onKeyDown=${onKeyDown}>
    <div class="map-row" aria-hidden="true"><span></span>${[...rows[0]].map((_, x) => html`<span class="map-label">${columnName(x)}</span>`)}</div>
    ${rows.map((row, y) => html`<div class="map-row" role="row">
      <span class="map-label" aria-hidden="true">${y + 1}</span>
      ${[...row].map((mark, x) => {
        const foe = foes.find((each) => each.x === x && each.y === y);
        const label = `${squareName([x, y])}: ${foe ? nameOf(foe) : TITLES[GROUND[mark]]}`;
        // A click with no pointer behind it comes from the keyboard or a screen reader.
        const onClick = (event) => event.detail === 0 && onPaint(x, y, false);
        return html`<button role="gridcell" class="ground ground-${GROUND[mark]}" data-x=${x} data-y=${y} aria-label=${label} title=${label}
          tabindex=${x === focus[0] && y === focus[1] ? 0 : -1} onFocus=${() => setFocus([x, y])} onClick=${onClick}>
          <${Contents} mark=${mark} foes=${foes} x=${x} y=${y} />
        </button>`;
      })}
    </div>`)}
  </div>`;
}
