// All of a campaign's cards, tracks or encounters.
import { Icon } from "../../campaigns/table/marks.js";
import { html, useState } from "../../campaigns/table/ui.js";
import { counted, humanize } from "../../campaigns/table/words.js";
import { Card } from "../card.js";
import { Search } from "./controls.js";
import { MapPicture } from "./map.js";
import { Nothing, TrackTile, trackMatches, useCardSearch } from "./pickers.js";
import { allOf, byId, here, pageOf, shelved } from "./place.js";

export async function load() {
  const rows = await allOf(here.module);
  return { rows, cards: here.module === "tracks" ? byId(await allOf("cards")) : null };
}

function Cards({ rows }) {
  const [shown, controls] = useCardSearch(rows);
  const groups = {
    Ours: shown.filter((card) => !card.builtin),
    "Heroes' cards in the box": shown.filter((card) => card.builtin && !card.monsters_only),
    "Monsters' cards in the box": shown.filter((card) => card.builtin && card.monsters_only),
  };
  return html`
    ${controls}
    ${Object.entries(groups).map(([title, cards]) => cards.length > 0 && html`<section>
      <h2>${title}</h2>
      <ul class="card-spread gallery">${cards.map((card) => html`<li key=${card.id}><a href=${pageOf(`cards/${card.id}/`)}><${Card} card=${card} /></a></li>`)}</ul>
    </section>`)}`;
}

function Tracks({ rows, cards }) {
  const [search, setSearch] = useState("");
  const shown = shelved(rows).filter((track) => trackMatches(search, track, cards));
  return html`
    <${Search} label="Search tracks and their cards" value=${search} onChange=${setSearch} />
    ${!shown.length && html`<${Nothing} noun="track" />`}
    <ul class="grid plain">${shown.map((track) => html`<${TrackTile} key=${track.id} track=${track} cards=${cards} link=${pageOf(`tracks/${track.id}/`)} />`)}</ul>`;
}

function Encounters({ rows }) {
  return html`<ul class="grid plain">
    ${shelved(rows).map((each) => html`<li key=${each.id} class="card stack tight">
      <${MapPicture} rows=${each.rows} foes=${each.foes} />
      <h2><a class="card-link" href=${pageOf(`encounters/${each.id}/`)}>${each.name}</a></h2>
      <p class="small muted written">${each.description}</p>
      <p class="cluster tags">
        <span class="badge accent">For ${each.party}</span>
        <span class="badge">${each.foes.length ? counted(each.foes.length, "foe") : "No foes"}</span>
        ${each.obstacles.length > 0 && html`<span class="badge">${counted(each.obstacles.length, "obstacle")}</span>`}
        ${each.ambush !== "none" && html`<span class="badge">Ambush</span>`}
        ${each.problems.length > 0 && html`<span class="badge warn">Needs mending</span>`}
      </p>
    </li>`)}
  </ul>`;
}

export function Page(loaded) {
  const Gallery = { cards: Cards, tracks: Tracks, encounters: Encounters }[here.module];
  return html`<div class="stack">
    <div class="page-head">
      <h1>${humanize(here.module)}</h1>
      ${here.plays && html`<a class="button primary" href=${pageOf(`${here.module}/new/`)}><${Icon} name="plus" />New ${here.module.slice(0, -1)}</a>`}
    </div>
    <${Gallery} ...${loaded} />
  </div>`;
}
