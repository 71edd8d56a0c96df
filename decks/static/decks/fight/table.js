// The fight's table page. Everything that may be done, and every chance shown, comes from the view.
import { html, Prompt, useTable } from "../../campaigns/table/kit.js";
import { Arena } from "./arena.js";
import { useChoice } from "./choice.js";
import { Controls } from "./controls.js";
import { Hand } from "./hand.js";
import { Pile } from "./pile.js";
import { Roster } from "./roster.js";
import { StaggerForm } from "./stagger.js";

function Table() {
  const table = useTable();
  const choice = useChoice();
  const playing = !table.replay && table.snapshot.status !== "finished";
  const hand = html`<${Hand} choice=${choice} />`;
  return html`<div class="fight" data-question=${table.view.scene.prompt} onKeyDown=${(event) => event.key === "Escape" && choice.pickCard(null)}>
    <${Prompt}>
      <p class="fight-situation">${table.view.situation}</p>
      ${hand}
      <${Controls} choice=${choice} />
    <//>
    <div class="fight-ground"><${Arena} choice=${choice} /><${Pile} /></div>
    ${!playing && table.replay && hand}
  </div>`;
}

function status({ view: { scene } }) {
  if (scene.obstacles.length) return "On the way";
  return scene.round ? `Round ${scene.round} of ${scene.numbers.rounds}` : "Preparing";
}

function line(event) {
  if (event.type === "round_began") return html`<strong class="fight-round">${event.text}</strong>`;
  const saidAlready = event.type === "character_moved" && event.data.how !== "slides";
  return saidAlready || (event.type === "answer_sealed" && !event.data.card) ? null : undefined;
}

export default {
  Table,
  Aside: Roster,
  places: ["prompt", "seats"],
  forms: { play: null, pass: null, reveal: null, prepare: null, show_hand: null, concede: null, stagger: StaggerForm },
  secret: true,
  wins: ["wins", "win"],
  status,
  line,
};
