// How a story ends: a curtain call on the stage, and the evening retold in the result.
import {
  api,
  counted,
  Face,
  html,
  Icon,
  Pane,
  Scores,
  useEffect,
  useState,
  useTable,
} from "../../campaigns/table/kit.js";
import { Encore } from "./coach.js";
import { isPractice } from "./curtain.js";
import { Bubble, Speaker } from "./speech.js";

/** @typedef {{ id: number, kind: string, scene: number, turn: number | null, seat: number, speaker: string, text: string, interlude: number | null }} Entry */
/** @typedef {{ entry: number | null, thingies: number }} Award */
/** @typedef {{ label: string, points: number }} ScoreLine */
/** @typedef {{ lead: Entry, sequel?: Entry, praise: number }} Passage */

const MOST_PASSAGES = 8;
/** @type {Record<string, string>} By the labels of a score's lines. */
const HONOURS = {
  "Opening proclamations": "Set the scene",
  Questions: "Asked too much",
  Consequences: "Made things worse",
  "Own Drawbacks": "Was flawed throughout",
  "NPCs' Drawbacks": "Found fault with others",
  "NPCs summoned": "Knew the wrong people",
  "Places on the map": "Laid waste to the map",
  "The final seven": "Had all the answers",
  "Interludes won": "Settled it outside",
};

/**
 * What a seat did best: the kind of Thingie of which it took the largest share.
 * @param {ScoreLine[][]} breakdown
 * @param {number} seat
 */
function honourOf(breakdown, seat) {
  const total = (/** @type {string} */ label) =>
    breakdown.flat().reduce((sum, line) => sum + (line.label === label ? line.points : 0), 0);
  const share = (/** @type {ScoreLine} */ line) => line.points / total(line.label);
  const [best] = (breakdown[seat] ?? []).toSorted((a, b) => share(b) - share(a) || b.points - a.points);
  return best ? (HONOURS[best.label] ?? best.label) : "Was also there";
}

export function CurtainCall() {
  const { result } = useTable().snapshot;
  /** @type {number[]} */
  const scores = result.scores;
  const seats = [...scores.keys()].sort((one, other) => scores[other] - scores[one]);
  return html`<${Pane} class="curtain-call">
    <ul class="plain" aria-label="The curtain call">
      ${seats.map(
        (
          seat,
          place,
        ) => html`<li key=${seat} class=${result.winners.includes(seat) ? "rocks" : ""} style=${{ "--place": place }}>
          <${Face} seat=${seat} /><span><${Speaker} seat=${seat} /> <i>${honourOf(result.breakdown ?? [], seat)}</i></span>
        </li>`,
      )}
    </ul>
  <//>`;
}

/**
 * Each scene's first line, and each action or interlude with its best-loved consequence.
 * @param {Entry[]} entries
 * @param {Award[]} awards
 */
function passagesOf(entries, awards) {
  const praise = new Map();
  for (const { entry, thingies } of awards) praise.set(entry, (praise.get(entry) ?? 0) + thingies);
  /** @type {Passage[]} */
  const passages = [];
  for (const entry of entries) {
    const last = passages.at(-1);
    const points = praise.get(entry.id) ?? 0;
    if (entry.kind !== "consequence") {
      // An interlude is told by its outcome, which names the stakes.
      const told = entry.interlude
        ? entry.kind === "proclamation"
        : entry.kind === "action" || last?.lead.scene !== entry.scene;
      if (told) passages.push({ lead: entry, praise: 0 });
    } else if (last && (!last.sequel || points > last.praise))
      Object.assign(last, { sequel: entry, praise: points });
  }
  return passages;
}

/**
 * A long evening keeps its beginning, its end, its interludes, and the best of the rest.
 * @param {Passage[]} passages
 */
function abridged(passages) {
  const worth = (/** @type {Passage} */ { lead, praise }) => (lead.interlude ? 100 : praise);
  const between = passages.slice(1, -1).toSorted((one, other) => worth(other) - worth(one));
  const dropped = new Set(between.slice(MOST_PASSAGES - 2));
  return passages.filter((passage) => !dropped.has(passage));
}

/** The view holds only the last scene, so the evening is read from the play records. */
function usePassages() {
  const { snapshot } = useTable();
  const [passages, setPassages] = useState([]);
  useEffect(() => {
    const query = { session: snapshot.id, withdrawn: false, limit: 500 };
    const read = (/** @type {string} */ kind) => api.all("entries/", { ...query, kind });
    const asked = [
      api.all("awards/", { ...query, kind: "consequence" }),
      ...["proclamation", "action", "consequence"].map(read),
    ];
    Promise.all(asked).then(
      ([awards, ...kinds]) => {
        const entries = kinds.flat().sort((one, other) => one.id - other.id);
        setPassages(abridged(passagesOf(entries, awards)));
      },
      // The link to the script is still there.
      () => {},
    );
  }, [snapshot.id]);
  return /** @type {Passage[]} */ (passages);
}

/** @param {{ passage: Passage, first: boolean, last: boolean }} props */
function Retold({ passage: { lead, sequel }, first, last }) {
  const opening = lead.kind === "proclamation" && !lead.interlude;
  const turning = first ? "It began like this" : opening ? "Later" : last ? "And in the end" : "Then";
  const said = (/** @type {Entry} */ entry, /** @type {string} */ kind, cue = "") =>
    html`<${Bubble} seat=${entry.seat} player=${entry.speaker} kind=${kind} cue=${cue} words=${entry.text} />`;
  return html`<li>
    <p class="eyebrow">${turning}</p>
    ${lead.interlude ? html`<p class="homecoming homecoming-fact written">${lead.text}</p>` : said(lead, opening ? "" : "action")}
    ${sequel ? said(sequel, "consequence", "yes, but...") : lead.kind === "action" && html`<p class="small muted">For once, nothing went wrong.</p>`}
  </li>`;
}

function Evening() {
  const { snapshot, view, replay } = useTable();
  const passages = usePassages();
  return html`<ol class="evening plain" aria-label="The story of the evening">
      ${passages.map((passage, index) => html`<${Retold} key=${passage.lead.id} passage=${passage} first=${index === 0} last=${index === passages.length - 1} />`)}
    </ol>
    <p class="small">
      ${counted(view.turns, "turn")} in ${counted(view.scene, "scene")}.${" "}
      <a href="/sessions/${snapshot.id}/scenes/"><${Icon} name="book" /> Read it as a script</a>
    </p>
    ${isPractice(snapshot) && !replay && html`<${Encore} />`}
    <details class="offer-more"><summary>How the Thingies were earned</summary><${Scores} /></details>`;
}

/** Somebody who came by a public link cannot read the play records. */
export const Outcome = () => (useTable().snapshot.me ? html`<${Evening} />` : html`<${Scores} />`);
