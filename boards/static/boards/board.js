// The board itself. It draws what it is given and reports which hex was chosen, by pointer, touch or keyboard.
import { isolated } from "../campaigns/table/direction.js";
import { counted, html, seatClass, useMemo, useRef, useState, useTable } from "../campaigns/table/kit.js";
import { angleOf, AREA_OF, arrowed, at, corners, flagPost, HASHED, HEXES, line, opposite } from "./geometry.js";
import { tapped, useFoot } from "./phone.js";
import { Fixture, glyph, Pieces, piecesOf } from "./pieces.js";

const CELL = corners(0.95);
const INSET = corners(0.8);
const FRAME = corners(11.4, 0.5);
const BOX = { lying: "-12.6 -11 25.2 22", upright: "-10.2 -12.55 20.4 25.1" };
const NOTHING = new Map();

const startingIn = (players, area) => players.findIndex((player) => player.area === area);

function Cells({ players, numbered }) {
  const areas = players.map((player) => player.area).join();
  return useMemo(
    () => html`<g>
      ${HEXES.map((hex) => {
        const area = AREA_OF.get(hex);
        const [starts, scores] = area === undefined ? [-1, -1] : [area, opposite(area)].map((each) => startingIn(players, each));
        const kind = starts >= 0 ? `start ${seatClass(starts)}` : scores >= 0 ? `goal ${seatClass(scores)}` : area === undefined ? "" : "unused";
        return html`<g key=${hex} class="cell ${kind}" style=${{ transform: at(hex) }}>
          <polygon points=${CELL} data-hex=${hex} />
          ${HASHED.includes(hex) && html`<path class="hashing" d="M-.7 .1 .25 -.72M-.62 .5 .62 -.5M-.25 .72 .7 -.1" />`}
          ${numbered ? html`<text y=".17">${hex}</text>` : starts < 0 && scores >= 0 && glyph("flag", 0.7, "goal-flag")}
        </g>`;
      })}
    </g>`,
    [areas, numbered],
  );
}

function describe(hex, position, pieces, name) {
  const piece = pieces.find((each) => each.hex === hex);
  const fixture = position.fixtures[hex];
  const area = AREA_OF.get(hex);
  const whose = (seat, what) => seat >= 0 && `${isolated(name(seat))}’s ${what}`;
  const parts = [
    piece && (piece.seat === null ? "an assassin" : whose(piece.seat, "piece")),
    fixture && `a ${fixture.kind}${fixture.to ? ` to (${fixture.to})` : ""}`,
    area !== undefined && whose(startingIn(position.players, area), "start"),
    area !== undefined && whose(startingIn(position.players, opposite(area)), "goal"),
    ...position.notes.filter((note) => note.hexes.includes(hex)).map((note) => `under note ${note.number}`),
  ];
  return parts.filter(Boolean).join(", ") || "an empty hex";
}

function Target({ hex, path, outcome, breaks }) {
  const kind = breaks?.length ? "warned" : outcome ? "eventful" : path.length > 2 ? "far" : "near";
  return html`<g class="target ${kind}" data-target=${hex} style=${{ transform: at(hex) }}>
    ${outcome ? html`<polygon points=${INSET} />` : html`<circle r=${kind === "far" ? 0.44 : 0.3} />`}
    ${kind === "far" && html`<text y=".2">${path.length - 1}</text>`}
  </g>`;
}

export const routeWords = ({ path, outcome }) => `${counted(path.length - 1, "move")}${outcome ? `: ${outcome}` : ""}`;

/**
 * `lit` is the hexes whose pieces may be chosen; `routes` maps each hex within the chosen piece's reach to its route, and
 * `proposed` is one to show; `marked` hexes are outlined; `trails` are turns to mark. `onHex(hex, sure)` hears of each
 * choice, which is not `sure` if a finger may have meant a neighbour. Without it the board is only a picture.
 */
export function Board({ position, label, lit, chosen, routes = NOTHING, proposed, marked = [], trails = [], news, numbered, onHex, onEscape, hint, children }) {
  const { name } = useTable();
  const foot = useFoot();
  const group = useRef();
  const touching = useRef(false);
  const [cursor, setCursor] = useState(null);
  const [byKey, setByKey] = useState(false);
  const pieces = piecesOf(position);
  const route = routes.get(cursor);
  const drawn = proposed ?? route;
  const keys = `Arrow keys look around, ${lit ? "N and P go from piece to piece, " : ""}Enter chooses.`;

  function point(hex, keyed) {
    setCursor(hex ?? null);
    setByKey(keyed);
  }

  function onKeyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const others = [...(lit ?? [])];
    const from = cursor ?? chosen ?? others[0] ?? "0,0";
    const way = { n: 1, p: -1 }[event.key.toLowerCase()];
    const next = arrowed(from, event.key, foot) ?? (way && others.at((others.indexOf(cursor) + way) % others.length));
    if (next) point(next, true);
    else if (event.key === "Enter" || event.key === " ") (point(from, true), onHex(from, true));
    else if (event.key === "Escape" && chosen) onEscape?.();
    else return;
    event.preventDefault();
  }

  function onClick(event) {
    const wanted = new Set([...(lit ?? HEXES), ...routes.keys()]);
    const { hex, sure } = touching.current ? tapped(event, group.current, wanted, Boolean(chosen)) : { hex: event.target.dataset.hex, sure: true };
    // A finger cannot hover, so a tap that chooses nothing says what is there.
    if (touching.current) point(chosen || wanted.has(hex) ? null : hex, false);
    if (hex) onHex(hex, sure);
  }

  const handlers = onHex && {
    tabindex: 0,
    role: "application",
    "aria-roledescription": "board",
    "aria-label": `${label}. ${keys}`,
    onKeyDown,
    onClick,
    onPointerDown: ({ pointerType }) => (touching.current = pointerType === "touch"),
    onPointerOver: ({ target, pointerType }) => pointerType === "touch" || point(target.dataset.hex, false),
    onPointerLeave: () => byKey || point(null, false),
    onBlur: () => point(null, false),
  };
  const caption = cursor ? `${byKey || numbered ? `(${cursor}) ` : ""}${describe(cursor, position, pieces, name)}${route ? ` · ${routeWords(route)}` : ""}` : hint;
  const stance = foot === null ? "lying" : "upright";

  return html`<div class="board ${stance} ${onHex ? "playable" : ""}">
    <svg viewBox=${BOX[stance]} role="img" aria-label=${label} ...${handlers}>
      <g ref=${group} transform="rotate(${angleOf(foot)})" style=${{ "--right-way-up": `${-angleOf(foot)}deg` }}>
        <polygon class="board-frame" points=${FRAME} />
        <${Cells} players=${position.players} numbered=${numbered} />
        <g class="overlay">
          ${position.notes.flatMap((note) => note.hexes.map((hex) => html`<polygon class="ruled ${seatClass(note.author)}" points=${INSET} style=${{ transform: at(hex) }} />`))}
          ${Object.entries(position.fixtures).map(([hex, { kind }]) => html`<${Fixture} key=${hex} hex=${hex} kind=${kind} />`)}
          ${trails.map(
            ({ seat, steps }, age) => html`<g class="trail ${seatClass(seat)} ${age ? "" : "older"}">
              ${steps.map((step) => html`<polyline points=${line(step.split(">"))} /><circle r=".17" style=${{ transform: at(step.split(">")[0]) }} />`)}
            </g>`,
          )}
          ${drawn && html`<polyline class="route" points=${line(drawn.path)} />`}
          <${Pieces} pieces=${pieces} lit=${lit} chosen=${chosen} news=${news} />
          ${marked.map((hex) => html`<polygon class="marked" points=${CELL} style=${{ transform: at(hex) }} />`)}
          ${[...routes].map(([hex, each]) => html`<${Target} key=${hex} hex=${hex} ...${each} />`)}
          ${proposed && html`<polygon class="cursor proposed" points=${CELL} style=${{ transform: at(proposed.path.at(-1)) }} />`}
          ${cursor && html`<polygon class="cursor ${byKey ? "keyed" : ""}" points=${CELL} style=${{ transform: at(cursor) }} />`}
        </g>
      </g>
      ${position.players.map(
        ({ area }, seat) => html`<g class="goal-post ${seatClass(seat)}" transform="translate(${flagPost(opposite(area), foot).join()})"><circle r=".62" />${glyph("flag", 0.8)}</g>`,
      )}
    </svg>
    ${children}
    ${onHex && html`<p class="board-caption" aria-live=${byKey ? "polite" : "off"}>${caption}</p><p class="board-keys" aria-hidden="true">${keys}</p>`}
  </div>`;
}
