// Painting a map, and putting foes and obstacles on it.
import { api } from "../../campaigns/table/api.js";
import { Icon } from "../../campaigns/table/marks.js";
import { html, useState } from "../../campaigns/table/ui.js";
import { squareName } from "../squares.js";
import { Amount, Check, Remarks, Select, Words, wordOptions } from "./controls.js";
import { EditorHead, Name, SaveBar, useAnswer, useEditor } from "./editing.js";
import { FoeToken, GROUND, MapGrid, TITLES } from "./map.js";
import { ONWARD } from "./onward.js";
import { allOf, byId, here, pageOf, thisRow } from "./place.js";

const BLANK = [".........", ".........", ".A.....B.", ".A.....B.", ".A.....B.", ".........", "........."];
const AMBUSHES = [["none", "Nobody is surprised"], ["party", "The party springs one"], ["foes", "The foes spring one"]];

export async function load() {
  const [row, decks, design] = await Promise.all([thisRow("encounters"), allOf("decks"), api.get("cards/design/")]);
  return { row, decks: byId(decks), design };
}

function fieldsOf({ name = "", description = "", rows = BLANK, foes = [], obstacles = [], ambush = "none", party = 2 }) {
  return { name, description, rows, foes: foes.map(({ deck, x, y }) => ({ deck, x, y })), obstacles, ambush, party };
}

function resized({ rows, foes }, width, height) {
  return {
    rows: Array.from({ length: height }, (_, y) => (rows[y] ?? "").padEnd(width, ".").slice(0, width)),
    foes: foes.filter(({ x, y }) => x < width && y < height),
  };
}

/** The foe brush puts a foe on bare floor, or takes away one of the same kind. Any other clears the square. */
function painted({ rows, foes }, x, y, brush, deck) {
  const there = foes.find((foe) => foe.x === x && foe.y === y);
  const others = foes.filter((foe) => foe !== there);
  const mark = brush === "foe" ? "." : brush;
  return {
    rows: rows.with(y, rows[y].slice(0, x) + mark + rows[y].slice(x + 1)),
    foes: brush === "foe" && there?.deck !== deck ? [...others, { deck, x, y }] : others,
  };
}

function Painter({ editor, decks, design }) {
  const { draft, change } = editor;
  const playable = [...decks.values()].filter((deck) => !deck.problems.length).sort((one, other) => other.monster - one.monster);
  const [brush, setBrush] = useState("#");
  const [deck, setDeck] = useState(playable[0].id);
  const [past, setPast] = useState([]);
  const [width, height] = [draft.rows[0].length, draft.rows.length];
  const remember = () => setPast([...past, { rows: draft.rows, foes: draft.foes }]);

  function paint(x, y, dragged) {
    if (dragged && brush === "foe") return;
    if (!dragged) remember();
    change((now) => painted(now, x, y, brush, deck));
  }
  function resize(...size) {
    remember();
    change(resized(draft, ...size));
  }
  function undo() {
    if (past.length) change(past.at(-1));
    setPast(past.slice(0, -1));
  }

  const tool = (mark, title, look) => html`<button class="small" aria-pressed=${brush === mark} onClick=${() => setBrush(mark)}>
    <span class="ground swatch ground-${look}" aria-hidden="true">${mark === "foe" ? html`<${FoeToken} foe=${decks.get(deck)} />` : "AB".includes(mark) && mark}</span>${title}
  </button>`;
  return html`<section class="card stack">
    <div class="cluster tags" role="group" aria-label="Paint with">
      ${Object.entries(GROUND).map(([mark, look]) => tool(mark, TITLES[look], look))}
      <button class="small quiet" aria-disabled=${!past.length} onClick=${undo}><${Icon} name="undo" />Undo</button>
    </div>
    <div class="filters foe-tool">
      ${tool("foe", "Foe", "floor")}
      <${Select} label="Which" value=${deck} options=${playable.map((each) => [each.id, each.name, each.monster ? "Monsters" : "Heroes"])} onChange=${(id) => (setDeck(id), setBrush("foe"))} />
    </div>
    <${MapGrid} rows=${draft.rows} foes=${draft.foes.map((foe) => ({ ...foe, portrait: decks.get(foe.deck).portrait }))} nameOf=${(foe) => decks.get(foe.deck).name} onPaint=${paint} />
    <div class="field-row">
      <${Amount} label="Width" value=${width} range=${design.ranges.sides} onChange=${(to) => resize(to, height)} />
      <${Amount} label="Height" value=${height} range=${design.ranges.sides} onChange=${(to) => resize(width, to)} />
    </div>
    <p class="help">Tap or drag to paint. The party begins on A, and rival players on B. Walls block movement and sight, and a jump clears a pit. With no foes, this is a map for players against players.</p>
  </section>`;
}

function Obstacles({ obstacles, design, onChange }) {
  const added = { name: "A locked door", stat: "muscle", difficulty: 1, sudden: false };
  return html`<section class="card stack">
    <h2>Obstacles on the way in</h2>
    <p class="help">Before the fight, each hero rolls against each obstacle, and loses 1 luck for failing.</p>
    ${obstacles.map((obstacle, at) => {
      const set = (name) => (value) => onChange(obstacles.with(at, { ...obstacle, [name]: value }));
      return html`<fieldset class="stack tight obstacle" aria-label="Obstacle ${at + 1}">
        <div class="field-row">
          <${Words} label="Obstacle" value=${obstacle.name} onChange=${set("name")} />
          <${Select} label="Calls for" value=${obstacle.stat} options=${wordOptions(Object.keys(design.guide))} onChange=${set("stat")} />
          <${Amount} label="Difficulty" help="Added to the obstacle’s die." value=${obstacle.difficulty} range=${design.ranges.difficulty} onChange=${set("difficulty")} />
        </div>
        <div class="cluster spread">
          <${Check} label="Sudden: no time to pick the best card" value=${obstacle.sudden} onChange=${set("sudden")} />
          <button class="quiet small" onClick=${() => onChange(obstacles.toSpliced(at, 1))}><${Icon} name="close" />Remove</button>
        </div>
      </fieldset>`;
    })}
    ${obstacles.length < design.ranges.obstacles[1] && html`<button onClick=${() => onChange([...obstacles, added])}><${Icon} name="plus" />Add an obstacle</button>`}
  </section>`;
}

export function Page({ row: first, decks, design }) {
  const editor = useEditor("encounters", first, fieldsOf, (draft) => ({ ...draft, foes: draft.foes.filter((foe) => decks.has(foe.deck)) }),
    (name, value) => (name === "foes" ? value.map((foe) => `${decks.get(foe.deck)?.name} at ${squareName([foe.x, foe.y])}`) : value));
  const { draft, change } = editor;
  const { description, ...sketch } = draft;
  const { answer: review, problem } = useAnswer(() => api.post("encounters/review/", { ...sketch, campaign: here.campaign }), sketch);
  return html`
    <${EditorHead} editor=${editor} noun="encounter" />
    <div class="with-aside workbench">
      <div class="stack">
        <${Painter} editor=${editor} decks=${decks} design=${design} />
        <${Obstacles} obstacles=${draft.obstacles} design=${design} onChange=${(obstacles) => change({ obstacles })} />
      </div>
      <div class="stack">
        <section class="card stack">
          <${Name} editor=${editor} />
          <${Words} label="What the party sees" lines="3" placeholder="It opens the fight’s log" value=${description} onChange=${(value) => change({ description: value })} />
          <${Select} label="Ambush" value=${draft.ambush} options=${AMBUSHES} onChange=${(ambush) => change({ ambush })} />
          <${Amount} label="Heroes it is made for" value=${draft.party} range=${design.ranges.party} onChange=${(party) => change({ party })} />
        </section>
        <section class="card stack tight">
          <h2>Foes</h2>
          ${!draft.foes.length && html`<p class="muted">None yet. Choose Foe above the map, then tap a square.</p>`}
          <ol class="plain card-lines">
            ${draft.foes.map((foe, at) => html`<li class="card-line">
              <span class="ground swatch" aria-hidden="true"><${FoeToken} foe=${decks.get(foe.deck)} /></span>
              <span class="grow"><a href=${pageOf(`decks/${foe.deck}/`)}>${decks.get(foe.deck).name}</a> <span class="muted">at ${squareName([foe.x, foe.y])}</span></span>
              <button class="quiet small" aria-label="Remove the foe at ${squareName([foe.x, foe.y])}" onClick=${() => change({ foes: draft.foes.toSpliced(at, 1) })}><${Icon} name="close" /></button>
            </li>`)}
          </ol>
        </section>
        ${review?.problems.length > 1 && html`<${Remarks} tone="warn" title="It cannot be saved yet" items=${review.problems} />`}
      </div>
    </div>
    <${SaveBar} editor=${editor} problems=${review?.problems} trouble=${problem} ready="Ready to fight." next=${ONWARD.encounter} />`;
}
