// An interlude as the story shows it: the bill, the vote, and what the heroes bring back.
import {
  Actions,
  api,
  Face,
  html,
  Icon,
  listed,
  OfferButton,
  Pane,
  useEffect,
  useState,
  useTable,
} from "../../campaigns/table/kit.js";
import { NpcFace } from "./npcs.js";

/** @typedef {import("./types.js").StoryEvent} StoryEvent */

/** @type {Record<string, string>} */
const CONTESTS = { combat: "fight", board: "race" };

/**
 * What follows the name of whoever called for it.
 * @param {Record<string, any>} call
 * @param {(seat: number) => string} name
 */
export function wish({ game, foes, against }, name) {
  const others = listed([...foes, ...against.map(name)]).join("");
  return `${game === "combat" ? "would settle it with cards" : "would race for it"}${others && `, against ${others}`}`;
}

/**
 * Heads the stage from the call until there is an outcome: who is against whom, and for what.
 * @param {{ call: Record<string, any> }} props
 */
export function Bill({ call }) {
  const { view, name } = useTable();
  const { game, text, portrait } = call;
  /** @type {string[]} */
  const foes = call.foes;
  /** @type {number[]} */
  const against = call.against;
  /** @type {{ seat: number, attendance: string }[]} */
  const players = view.players;
  const heroes = players.filter(({ seat, attendance }) => attendance === "in" && !against.includes(seat));
  const votes = view.interlude?.stage === "vote" ? view.interlude.votes : {};
  const voter = (/** @type {number} */ seat) => html`<span class="bill-voter" key=${seat}>
    <${Face} seat=${seat} />${seat in votes && html`<span class="bill-vote ${votes[seat] ? "good" : "bad"}"><${Icon} name=${votes[seat] ? "check" : "close"} /></span>`}
  </span>`;
  const foe = (/** @type {string} */ foe) =>
    portrait ? html`<${Face} portrait=${portrait} name=${foe} />` : html`<${NpcFace} name=${foe} />`;
  const others = [...foes, ...against.map(name)];
  return html`<${Pane} class="stage-bill ${view.interlude?.stage === "vote" ? "voting" : ""}">
    <div class="bill-sides">
      <span>${heroes.map(({ seat }) => voter(seat))}</span>
      <span class="medallion"><${Icon} name=${game} /></span>
      ${others.length > 0 && html`<span class="bill-foes">${foes.map(foe)}${against.map(voter)}</span>`}
    </div>
    <p>
      <span class="eyebrow">A ${CONTESTS[game]}${others.length > 0 && html` against ${listed(others)}`}</span>${" "}
      <q class="written">${text}</q>
    </p>
  <//>`;
}

/** @param {{ offer: import("./types.js").Offer }} props */
export function AgreeForm({ offer }) {
  const { game } = useTable().view.interlude;
  return html`<${Actions}>
    <${OfferButton} offer=${offer} args=${{ agree: true }} class="primary"><${Icon} name=${game} /> Let's ${CONTESTS[game]}<//>
    <${OfferButton} offer=${offer} args=${{ agree: false }}>On with the story<//>
  <//>`;
}

/** @param {{ number: number, game: string }} props */
function Replay({ number, game }) {
  const { snapshot } = useTable();
  const [child, setChild] = useState(null);
  useEffect(() => {
    const found = (/** @type {{ parent: string, child_number: number }[]} */ sessions) =>
      setChild(sessions.find((each) => each.parent === snapshot.id && each.child_number === number));
    // Without it there is only no link.
    if (snapshot.me)
      api.all(`campaigns/${snapshot.campaign}/sessions/`, { game, status: "finished" }).then(found, () => {});
  }, [number]);
  return child && html` <a href="/sessions/${child.id}/replay/">Watch the ${CONTESTS[game]}</a>`;
}

/**
 * The lasting fact, then a Thingie for each winner and a wicked die for each who was beaten.
 * @param {{ event: StoryEvent }} props
 */
export function Homecoming({ event }) {
  const { name } = useTable();
  const { number, game, text, winners, beaten } = event.data;
  /** @type {(seats: number[], prize: unknown, words: string) => unknown} */
  const bring = (seats, prize, words) =>
    seats.length > 0 &&
    html`<p>
      ${seats.map((seat) => html`<${Face} seat=${seat} />`)}${prize}
      <span class="sr-only">${listed(seats.map(name))}: </span>${words}${seats.length > 1 && " each"}
    </p>`;
  return html`<div class="homecoming">
    <p class="eyebrow"><${Icon} name="lock" /> A lasting fact<${Replay} number=${number} game=${game} /></p>
    <p class="homecoming-fact written">${text}</p>
    <div class="homecoming-spoils">
      ${bring(winners, html`<span class="badge praise">+1 <${Icon} name="thingie" /></span>`, "a Thingie")}
      ${bring(beaten, html`<span class="die wicked" aria-hidden="true">!</span>`, "a wicked die")}
    </div>
  </div>`;
}
