// The pieces and unusual pieces, and how they travel when the position changes.
import { holdsStill, html, seatClass, useLayoutEffect, useRef, useTable } from "../campaigns/table/kit.js";
import { at } from "./geometry.js";

const SPRITE = new URL("../campaigns/img/icons.svg", import.meta.url).pathname;
const FIXTURES = new URL("fixtures.svg", import.meta.url).pathname;
const PIECES = 8;
const FIRST_ASSASSIN = 48;
const STEP_MS = 130;
const FLIGHT_MS = 420;

export const glyph = (name, size, classes) =>
  html`<use class=${classes} href="${SPRITE}#${name}" x=${-size / 2} y=${-size / 2} width=${size} height=${size} />`;

/** Every piece, by the number that events call it. `hex` is null while it is off the board. */
export function piecesOf({ players, assassins }) {
  return [
    ...players.flatMap((player, seat) => player.pieces.map((hex, index) => ({ number: seat * PIECES + index, seat, hex }))),
    ...assassins.map((hex, index) => ({ number: FIRST_ASSASSIN + index, seat: null, hex })),
  ];
}

export const Fixture = ({ hex, kind }) => html`<g class="fixture" style=${{ transform: at(hex) }}><use href="${FIXTURES}#${kind}" /></g>`;

/** The seat's shape stays beside its face, for whoever cannot tell the colours apart. */
function pieceFace(seat, portrait) {
  if (!portrait) return glyph(seatClass(seat), 0.74, "piece-glyph");
  return html`<g class="piece-face">
    <image href=${portrait} x="-.57" y="-.57" width="1.14" height="1.14" />
    <g transform="translate(.46 .46)"><circle r=".3" />${glyph(seatClass(seat), 0.42, "piece-glyph")}</g>
  </g>`;
}

/** Where each piece went in the latest step, as the events tell it. */
function journeys(events) {
  const found = new Map();
  let clock = 0;
  for (const { type, data } of events) {
    const hexes = { piece_moved: data?.path, piece_displaced: data && [data.at ?? data.to, data.to ?? data.at] }[type];
    if (!hexes) continue;
    const pace = type === "piece_moved" ? STEP_MS : FLIGHT_MS;
    const stops = hexes.map((hex, index) => ({ hex, time: clock + index * pace }));
    if (type === "piece_moved" || found.has(data.piece)) clock = stops.at(-1).time;
    found.set(data.piece, [...(found.get(data.piece) ?? []), ...stops]);
  }
  return found;
}

function travel(element, stops, leaves) {
  const frames = stops.map(({ hex, time }) => ({ transform: at(hex), opacity: 1, time }));
  if (leaves) frames.push({ transform: `${frames.at(-1).transform} scale(2.2)`, opacity: 0, time: frames.at(-1).time + FLIGHT_MS });
  const duration = frames.at(-1).time;
  const keyframes = [{ ...frames[0], time: 0 }, ...frames].map(({ time, ...frame }) => ({ ...frame, offset: time / duration }));
  for (const running of element.getAnimations()) running.cancel();
  element.animate(keyframes, { duration, easing: "ease-in-out" });
}

/** `news` is the events of the step that led to this position. Without it, nothing is animated. */
export function Pieces({ pieces, lit, chosen, news }) {
  const { seats } = useTable().snapshot;
  const group = useRef();
  const before = useRef(null);
  useLayoutEffect(() => {
    const was = before.current;
    before.current = new Map(pieces.map(({ number, hex }) => [number, hex]));
    if (!was || !news || holdsStill()) return;
    const told = journeys(news);
    for (const { number, hex } of pieces) {
      const from = was.get(number);
      const straight = from && from !== hex && [{ hex: from, time: 0 }, { hex: hex ?? from, time: FLIGHT_MS }];
      const stops = told.get(number) ?? straight;
      if (stops) travel(group.current.querySelector(`[data-piece="${number}"]`), stops, !hex);
    }
  }, [pieces.map(({ hex }) => hex).join(" "), news?.at(-1)?.seq]);

  return html`<g class="pieces" ref=${group}>
    ${pieces.map(({ number, seat, hex }) => {
      const classes = [seat === null ? "assassin" : seatClass(seat), !hex && "gone", lit?.has(hex) && "lit", hex && hex === chosen && "chosen"];
      return html`<g key=${number} class="piece ${classes.filter(Boolean).join(" ")}" data-piece=${number} data-at=${hex} style=${{ transform: at(hex ?? "0,0") }}>
        <circle class="piece-shadow" r=".76" cy=".1" />
        <circle class="piece-body" r=".76" />
        ${seat === null ? glyph("skull", 1.1, "piece-glyph") : pieceFace(seat, seats[seat]?.portrait)}
      </g>`;
    })}
  </g>`;
}
