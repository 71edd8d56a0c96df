// Calling for an interlude: a fight or a race, what is at stake, and against whom.
import {
  choices,
  Dialog,
  Face,
  html,
  Icon,
  OfferForm,
  RuleLink,
  useDraft,
  useState,
  useTable,
} from "../../campaigns/table/kit.js";
import { FacePicks, NpcFace } from "./npcs.js";
import { Speaker } from "./speech.js";

/** @typedef {import("./types.js").Offer} Offer */
/** @typedef {{ value: any, title: string }} Choice */
/** @typedef {{ key: string, name: string, portrait?: string }} Foe */

/** By the offer's fields, of which a fight takes one. */
const FOES = { npcs: "The cast", encounter: "Monsters", against: "Each other" };

/**
 * @param {unknown[]} items
 * @param {unknown} item
 * @param {number} most The earliest makes way.
 */
const toggled = (items, item, most) =>
  items.includes(item) ? items.filter((each) => each !== item) : [...items, item].slice(-most);

/** @param {string} text */
const wordsOf = (text) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;

/**
 * Whoever the story has named most lately comes first.
 * @param {Choice[]} cast
 * @param {import("./types.js").StoryEvent[]} events
 */
function byMention(cast, events) {
  const lines = events.map((event) => wordsOf(event.text));
  const mentioned = cast.map((npc) => {
    const name = wordsOf(npc.title);
    return { npc, latest: lines.findLastIndex((line) => line.includes(name)) };
  });
  return mentioned.sort((one, other) => other.latest - one.latest).map(({ npc }) => npc);
}

/** @param {{ offer: Offer, fight: boolean }} props */
function Rivals({ offer, fight }) {
  const { events } = useTable();
  const [{ npcs = [], deckOf = {} }, change] = useDraft(offer);
  const cast = byMention(choices(offer, "npcs"), events);
  const options = cast.map((npc) => ({ ...npc, face: html`<${NpcFace} name=${npc.title} />` }));
  const pick = (/** @type {string} */ key) =>
    change({ npcs: toggled(npcs, key, offer.schema.properties.npcs.maxItems) });
  /** @type {Choice[]} */
  const decks = choices(offer, "decks");
  const deck = (/** @type {Choice} */ { value, title }) => html`<label class="fights-as" key=${value}>
    <span><bdi>${title}</bdi> fights as</span>
    <select value=${deckOf[value] ?? ""} onChange=${(/** @type {any} */ { target }) => change({ deckOf: { ...deckOf, [value]: target.value } })}>
      <option value="">whatever comes naturally</option>
      ${decks.map((each) => html`<option value=${each.value}>${each.title}</option>`)}
    </select>
  </label>`;
  return html`<${FacePicks} label="The cast" options=${options} isOn=${(/** @type {string} */ key) => npcs.includes(key)} onPick=${pick} />
    ${fight && cast.filter((npc) => npcs.includes(npc.value)).map(deck)}`;
}

/** @param {{ offer: Offer }} props */
function Encounters({ offer }) {
  const [{ encounter }, change] = useDraft(offer);
  /** @type {Foe[]} */
  const encounters = useTable().view.interlude_choices.encounters;
  const options = encounters.map(({ key, name, portrait }) => ({
    value: key,
    title: name,
    face: html`<${Face} portrait=${portrait || undefined} name=${name} />`,
  }));
  return html`<${FacePicks} label="Monsters" options=${options} isOn=${(/** @type {string} */ key) => key === encounter}
    onPick=${(/** @type {string} */ key) => change({ encounter: key === encounter ? undefined : key })} />`;
}

/** @param {{ offer: Offer }} props */
function Sides({ offer }) {
  const [{ against = [] }, change] = useDraft(offer);
  const options = choices(offer, "against").map((/** @type {Choice} */ { value }) => ({
    value,
    title: html`<${Speaker} seat=${value} />`,
    face: html`<${Face} seat=${value} />`,
  }));
  return html`<${FacePicks} label="The other side" options=${options} isOn=${(/** @type {number} */ seat) => against.includes(seat)}
    onPick=${(/** @type {number} */ seat) => change({ against: toggled(against, seat, options.length) })} />`;
}

/**
 * The arguments for the one kind of foe that is on show. Decks go by position, so NPCs who have one come first.
 * @param {Record<string, any>} draft
 * @param {string} kind
 * @param {boolean} fight
 */
function foesIn(draft, kind, fight) {
  const none = { npcs: undefined, decks: undefined, encounter: undefined, against: undefined };
  if (!draft[kind]?.length) return none;
  if (kind !== "npcs" || !fight) return { ...none, [kind]: draft[kind] };
  const deckOf = (/** @type {string} */ key) => draft.deckOf?.[key];
  const dealt = draft.npcs.filter(deckOf);
  return { ...none, npcs: [...new Set([...dealt, ...draft.npcs])], decks: dealt.map(deckOf) };
}

/** @param {{ offer: Offer, game: Choice, onClose: () => void }} props */
function Call({ offer, game, onClose }) {
  const [draft, change] = useDraft(offer);
  const fight = game.value === "combat";
  const kinds = Object.entries(FOES).filter(
    ([field]) => field in offer.schema.properties && (fight || field === "npcs"),
  );
  const kind = kinds.find(([field]) => field === draft.kind)?.[0] ?? kinds[0]?.[0];
  const foes = foesIn(draft, kind, fight);
  const Picks = { npcs: Rivals, encounter: Encounters, against: Sides }[kind];
  const tab = (/** @type {string[]} */ [field, title]) =>
    html`<button type="button" class="small" aria-pressed=${field === kind} onClick=${() => change({ kind: field })}>${title}</button>`;
  return html`<${Dialog} title=${game.title} onClose=${onClose}>
    <${OfferForm} offer=${offer} fixed=${{ game: game.value, ...foes }} submit="Put it to the table" onSent=${onClose}>
      ${
        Picks &&
        html`<div class="foe-kinds" role="group" aria-label="Against whom">
            <span class="ask-title">${fight ? "Against" : "Does anybody else run?"}</span>${fight && kinds.map(tab)}
          </div>
          <${Picks} offer=${offer} fight=${fight} />`
      }
      <p class="ask-help">
        ${fight && !Object.values(foes).some(Boolean) && "Pick nobody, and some monsters will turn up. "}${offer.help}${" "}
        <${RuleLink} rule="interludes" />
      </p>
    <//>
  <//>`;
}

/** A button for each game that the story can turn into. */
export function InterludeCalls() {
  const offer = useTable().offer("interlude");
  const [chosen, choose] = useState(null);
  /** @type {Choice[]} */
  const games = choices(offer, "game");
  const game = games.find(({ value }) => value === chosen?.game && offer.subject === chosen.subject);
  return html`${games.map(
    ({ value, title }) =>
      html`<button type="button" class="small" onClick=${() => choose({ game: value, subject: offer.subject })}><${Icon} name=${value} /> ${title}</button>`,
  )}${game && html`<${Call} offer=${offer} game=${game} onClose=${() => choose(null)} />`}`;
}
