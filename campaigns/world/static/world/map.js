// A page's picture with its pins, which can be zoomed. Players place, drag and delete the pins.
import { api } from "../campaigns/table/api.js";
import { Icon, Trouble } from "../campaigns/table/marks.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../campaigns/table/ui.js";
import { PinTarget } from "./pin-target.js";

/**
 * @typedef {{x: number, y: number}} Spot
 * @typedef {Spot & {id: number, target: number, title: string, secret: boolean}} Pin
 */

const MOST_ZOOM = 8;
const STEP = 0.01;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const share = (/** @type {number} */ value) => Math.round(Math.min(1, Math.max(0, value)) * 1e4) / 1e4;
const placed = (/** @type {Spot} */ { x, y }) => ({ left: `${x * 100}%`, top: `${y * 100}%` });
const classOf = (/** @type {Pin} */ { x, y, secret }) =>
  `pin ${secret ? "secret" : ""} ${x > 0.7 ? "leftward" : ""} ${y < 0.08 ? "high" : ""}`;

/** @param {{pin: Pin, spotOf: (event: MouseEvent) => Spot, onMove: (spot: Spot) => void, onDrop: () => void, onDelete: () => void}} props */
function LoosePin({ pin, spotOf, onMove, onDrop, onDelete }) {
  /** @param {KeyboardEvent} event */
  function nudge(event) {
    const [across, down] = ARROWS[event.key] ?? [];
    if (across === undefined) return;
    event.preventDefault();
    onMove({ x: share(pin.x + across * STEP), y: share(pin.y + down * STEP) });
  }
  return html`<span class=${classOf(pin)} style=${placed(pin)}>
    <button type="button" class="pin-head" aria-label="Move ${pin.title} with the arrow keys"
      onPointerDown=${(/** @type {any} */ { target, pointerId }) => target.setPointerCapture(pointerId)}
      onPointerMove=${(/** @type {any} */ event) => event.target.hasPointerCapture(event.pointerId) && onMove(spotOf(event))}
      onPointerUp=${onDrop} onKeyDown=${nudge} onKeyUp=${(/** @type {KeyboardEvent} */ { key }) => key in ARROWS && onDrop()} />
    <span class="pin-label">${pin.title}<button type="button" class="quiet" aria-label="Delete the pin for ${pin.title}" onClick=${onDelete}><${Icon} name="close" /></button></span>
  </span>`;
}

/**
 * @param {object} props
 * @param {string} props.picture Its id.
 * @param {string} props.alt
 * @param {number} [props.page] The page whose pins it shows.
 * @param {string} [props.campaign] Given only to somebody who may change the pins.
 * @param {boolean} [props.folded] Hides the picture until it has pins.
 */
export function PinnedPicture({ picture, alt, page, campaign, folded }) {
  const [frame, image] = [useRef(), useRef()];
  const [pins, setPins] = useState([]);
  const [{ zoom, width, centre }, setView] = useState({ zoom: 1 });
  const [editing, setEditing] = useState(false);
  const [spot, setSpot] = useState(null);
  const [problem, setProblem] = useState(null);
  const load = () => api.all("pins/", { page, limit: 500 }).then(setPins, setProblem);
  const change = (/** @type {Promise<unknown>} */ request) => (
    setProblem(null),
    request.then(load, (failure) => (setProblem(failure), load()))
  );
  useEffect(() => void (page && load()), [page]);
  useLayoutEffect(() => {
    const box = frame.current;
    if (centre)
      box.scrollTo(
        centre.x * box.scrollWidth - box.clientWidth / 2,
        centre.y * box.scrollHeight - box.clientHeight / 2,
      );
  }, [centre]);

  /** @param {number} factor */
  function zoomBy(factor) {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = frame.current;
    const next = Math.min(MOST_ZOOM, Math.max(1, zoom * factor));
    const middle = {
      x: (scrollLeft + clientWidth / 2) / scrollWidth,
      y: (scrollTop + clientHeight / 2) / scrollHeight,
    };
    setView({ zoom: next, width: (image.current.width * next) / zoom, centre: middle });
  }

  /** @param {{clientX: number, clientY: number}} event */
  function spotOf({ clientX, clientY }) {
    const box = image.current.getBoundingClientRect();
    return { x: share((clientX - box.left) / box.width), y: share((clientY - box.top) / box.height) };
  }

  /** @param {Pin} pin */
  const loose = (pin) => html`<${LoosePin} key=${pin.id} pin=${pin} spotOf=${spotOf}
    onMove=${(/** @type {Spot} */ to) => setPins(pins.map((/** @type {Pin} */ each) => (each === pin ? { ...pin, ...to } : each)))}
    onDrop=${() => api.patch(`pins/${pin.id}/`, { x: pin.x, y: pin.y }).catch(setProblem)} onDelete=${() => change(api.delete(`pins/${pin.id}/`))} />`;
  /** @param {Pin} pin */
  const fixed = (
    pin,
  ) => html`<a key=${pin.id} class=${classOf(pin)} style=${placed(pin)} href="/pages/${pin.target}/" data-page=${pin.target}>
    <span class="pin-head" /><span class="pin-label">${pin.secret && html`<${Icon} name="lock" />`}${pin.title}</span>
  </a>`;
  const pinTo = (/** @type {number} */ target) => (
    setSpot(null),
    change(api.post("pins/", { page, target, ...spot }))
  );
  const shown = !folded || editing || pins.length > 0;
  const zoomed = zoom > 1;

  return html`<div class="map stack tight">
    <div class="map-frame ${zoomed ? "zoomed" : ""} ${editing ? "editing" : ""} ${pins.length > 12 * zoom ? "crowded" : ""}" ref=${frame} hidden=${!shown} tabindex=${zoomed ? 0 : undefined}>
      <div class="map-sheet" style=${{ width: zoomed ? `${width}px` : "" }}>
        <img ref=${image} src="/api/v1/images/${picture}/${zoomed ? "full" : "medium"}/" alt=${alt} draggable=${false} onClick=${(/** @type {MouseEvent} */ event) => editing && setSpot(spotOf(event))} />
        ${pins.map(editing ? loose : fixed)}
      </div>
    </div>
    <div class="cluster map-tools">
      ${
        shown &&
        html`<button type="button" class="small" aria-label="Zoom in" aria-disabled=${zoom === MOST_ZOOM} onClick=${() => zoomBy(2)}><${Icon} name="plus" /></button>
        <button type="button" class="small" aria-label="Zoom out" aria-disabled=${!zoomed} onClick=${() => zoomBy(0.5)}><${Icon} name="minus" /></button>`
      }
      ${campaign && html`<button type="button" class="small ${editing ? "primary" : ""}" onClick=${() => setEditing(!editing)}><${Icon} name=${editing ? "check" : "flag"} />${editing ? "Done" : pins.length ? "Change the pins" : "Add pins"}</button>`}
      ${
        editing &&
        html`<button type="button" class="small quiet" onClick=${() => setSpot({ x: 0.5, y: 0.5 })}>Pin the middle</button>
        <span class="small muted" role="status">Tap the picture to place a pin. Drag one to move it.</span>`
      }
    </div>
    <${Trouble} problem=${problem} />
    ${spot && html`<${PinTarget} campaign=${campaign} map=${page} onChoose=${pinTo} onClose=${() => setSpot(null)} />`}
  </div>`;
}
