// The deck builder. The server judges the deck after each change; this only shows what it says.
import { api } from "../../campaigns/table/api.js";
import { Icon } from "../../campaigns/table/marks.js";
import { html, useState } from "../../campaigns/table/ui.js";
import { counted, humanize } from "../../campaigns/table/words.js";
import { Card } from "../card.js";
import { Check, Remarks, Select, Tabs, Words, useTab } from "./controls.js";
import { EditorHead, Name, SaveBar, Uses, useAnswer, useEditor } from "./editing.js";
import { History } from "./history.js";
import { Odds, SampleHand, Stats } from "./insights.js";
import { Lists } from "./lists.js";
import { handedOver, ONWARD } from "./onward.js";
import { CardLine, CardPicker, ChosenCards, TrackPicker } from "./pickers.js";
import { allOf, byId, cardLines, here, pageOf, thisRow } from "./place.js";
import { Trials } from "./trials.js";

const MOST_LOOSE_COPIES = 30;

export async function load() {
  // The first list brings the box's rows into a new campaign; the others need not wait for that twice.
  const cards = await allOf("cards");
  const [row, tracks, characters, rules, design] = await Promise.all([
    thisRow("decks"), allOf("tracks"), allOf("characters"), api.get(`campaigns/${here.campaign}/deck-rules/`), api.get("cards/design/"),
  ]);
  return { row, cards: byId(cards), tracks: byId(tracks), characters, rules, design };
}

const mayLink = (character) => !character.retired && (here.owns || character.player === here.member);

function fieldsOf({ name = "", description = "", character = null, tracks = [], loose_cards = [], monster = false, luck = null, armor = null, hold = 1 }) {
  return { name, description, character, tracks, loose_cards: loose_cards.map(({ card, copies }) => ({ card, copies })), monster, luck, armor, hold };
}

function Contents({ editor, cards, tracks, review }) {
  const { draft, change } = editor;
  return html`<section class="card stack">
    <div class="cluster spread">
      <h2>In the deck</h2>
      ${review && html`<span class="badge ${review.legal ? "good" : "warn"}">${counted(review.size, "card")}</span>`}
    </div>
    ${!draft.tracks.length && !draft.loose_cards.length && html`<p class="muted">Nothing yet. Take a track, or paste a list.</p>`}
    ${draft.tracks.map((id, at) => html`<div key="${id}-${at}">
      <div class="cluster spread">
        <h3 class="eyebrow">${tracks.get(id).name}</h3>
        <button class="quiet small" aria-label="Drop ${tracks.get(id).name}" onClick=${() => change({ tracks: draft.tracks.toSpliced(at, 1) })}><${Icon} name="close" /></button>
      </div>
      <ul class="plain card-lines">${tracks.get(id).cards.map(({ card, copies }) => html`<${CardLine} card=${cards.get(card)} copies=${copies} brief />`)}</ul>
    </div>`)}
    ${draft.loose_cards.length > 0 && html`<div>
      <h3 class="eyebrow">Loose cards</h3>
      <${ChosenCards} cards=${cards} chosen=${draft.loose_cards} most=${MOST_LOOSE_COPIES} onChange=${(loose_cards) => change({ loose_cards })} />
    </div>`}
    ${review?.size > 0 && html`<${Remarks} tone="warn" title="It cannot be played yet" items=${review.problems} />`}
    ${review?.legal && html`<${Remarks} tone="info" title="Worth knowing" items=${review.warnings} />`}
  </section>`;
}

function Details({ editor, unnamed, characters, design, note, setNote }) {
  const { draft, change, row } = editor;
  const own = characters.filter((each) => each.id === draft.character || mayLink(each));
  const numbers = (name) => {
    const [least, most] = design.ranges[name];
    const options = Array.from({ length: most - least + 1 }, (_, at) => [least + at, least + at]);
    return html`<${Select} label=${humanize(name)} value=${draft[name]} options=${name === "hold" ? options : [[null, "Usual"], ...options]} onChange=${(value) => change({ [name]: value })} />`;
  };
  return html`<section class="card stack">
    <h2 class="sr-only">Details</h2>
    <${Name} editor=${editor} placeholder=${unnamed} />
    ${own.length > 0 && html`<div class="stack tight">
      <${Select} label="Character" value=${draft.character} options=${[[null, "Nobody in particular"], ...own.map((each) => [each.id, each.name])]} onChange=${(character) => change({ character })} />
      ${draft.character && html`<a class="small" href="/characters/${draft.character}/">Open the character sheet</a>`}
    </div>`}
    <${Check} label="This is a monster" value=${draft.monster} onChange=${(monster) => change({ monster, luck: null, armor: null, hold: 1 })} />
    ${draft.monster && html`<div class="field-row trio">${["luck", "armor", "hold"].map(numbers)}</div>`}
    <${Words} label="Notes" lines="2" value=${draft.description} placeholder="How to play it" onChange=${(description) => change({ description })} />
    ${row?.may_edit && editor.dirty && html`<${Words} label="Why this change?" value=${note} placeholder="Optional, for the history" onChange=${setNote} />`}
    <${Uses} kind="decks" row=${row} />
  </section>`;
}

export function Page({ row: first, cards, tracks, characters, rules, design }) {
  const editor = useEditor("decks", first, fieldsOf, (draft) => {
    const { character: wanted, track } = first ? {} : handedOver();
    return {
      ...draft,
      character: characters.find((each) => (wanted ? each.id === wanted && mayLink(each) : each.id === draft.character))?.id ?? null,
      monster: draft.monster || Boolean(tracks.get(track)?.reserved),
      tracks: (draft.tracks.includes(track) ? draft.tracks : [...draft.tracks, track]).filter((id) => tracks.has(id)),
      loose_cards: draft.loose_cards.filter((entry) => cards.has(entry.card)),
    };
  }, (name, value) => {
    if (name === "character") return characters.find((each) => each.id === value)?.name;
    if (name === "tracks") return value.map((id) => tracks.get(id)?.name);
    return name === "loose_cards" ? cardLines(cards, value) : value;
  });
  const { row, draft, change } = editor;
  const [note, setNote] = useState("");
  const [shuffles, setShuffles] = useState(0);
  const { name, description, character, ...contents } = draft;
  const unnamed = draft.tracks.map((id) => tracks.get(id).name).join(" + ").slice(0, 100) || "Untitled deck";
  const untouched = row && !editor.dirty;
  const { answer: review, problem } = useAnswer(
    () => (untouched ? api.get(`decks/${row.id}/review/`) : api.post("decks/review/", { ...contents, campaign: here.campaign, expedition_tracks: row?.expedition_tracks })),
    [contents, shuffles, row?.id],
  );

  const tabs = {
    deck: "Deck", tracks: "Tracks", ...((rules.card_by_card || draft.monster) && { cards: "Cards" }),
    odds: "Odds", hand: "Sample hand", test: "Test", ...(row?.version && { history: "History" }), lists: "Import/export",
  };
  const [tab, openTab] = useTab(Object.keys(tabs), first ? "deck" : "tracks");

  async function save() {
    const saved = await editor.save({ draft: true, note, name: name.trim() || unnamed });
    if (saved) setNote("");
    return saved;
  }

  const withCards = (panel) => {
    if (!review) return html`<p class="muted">Looking at the deck…</p>`;
    return review.size ? panel() : html`<div class="empty"><${Icon} name="cards" /><p>The deck is empty.</p><button onClick=${() => openTab("tracks")}>Choose tracks</button></div>`;
  };
  const panels = {
    deck: () => withCards(() => html`
      <ul class="card-spread gallery">${review.cards.map(({ card, copies }) => html`<li><${Card} card=${card} tag="×${copies}" /></li>`)}</ul>
      <${Stats} review=${review} />`),
    tracks: () => html`<${TrackPicker} tracks=${tracks} cards=${cards} chosen=${draft.tracks} monster=${draft.monster} onChange=${(chosen) => change({ tracks: chosen })} />`,
    cards: () => html`<${CardPicker} cards=${[...cards.values()].filter((card) => draft.monster || !card.monsters_only)} chosen=${draft.loose_cards}
      most=${MOST_LOOSE_COPIES} onChange=${(loose_cards) => change({ loose_cards })} />`,
    odds: () => withCards(() => html`<${Odds} review=${review} />`),
    hand: () => withCards(() => html`<${SampleHand} review=${review} onShuffle=${() => setShuffles(shuffles + 1)} />`),
    test: () => withCards(() => html`<${Trials} editor=${editor} legal=${review.legal} save=${save} design=${design} />`),
    history: () => html`<${History} editor=${editor} />`,
    lists: () => html`<${Lists} editor=${editor} tracks=${tracks} onUsed=${() => openTab("deck")} />`,
  };

  return html`
    <${EditorHead} editor=${editor} noun="deck" extra=${{ draft: true }}>
      ${row && html`<a class="button small" href=${pageOf(`decks/${row.id}/print/`)}><${Icon} name="scroll" />Print</a>`}
    <//>
    <div class="with-aside workbench">
      <${Tabs} label="The deck" tabs=${tabs} tab=${tab} onChange=${openTab}>${panels[tab]()}<//>
      <div class="stack">
        <${Details} editor=${editor} unnamed=${unnamed} characters=${characters} design=${design} note=${note} setNote=${setNote} />
        <${Contents} editor=${editor} cards=${cards} tracks=${tracks} review=${review} />
      </div>
    </div>
    <${SaveBar} editor=${editor} problems=${review?.problems} trouble=${problem} onSave=${save} next=${ONWARD.deck} label=${review?.legal === false ? "Save draft" : "Save"}
      ready=${review && `Ready to play: ${counted(review.size, "card")}, draws ${review.draw} a round.${review.warnings.length ? ` ${review.warnings[0]}` : ""}`} />`;
}
