// What the server's review says of a deck: its stats, its odds and a sample hand.
import { api } from "../../campaigns/table/api.js";
import { Icon } from "../../campaigns/table/marks.js";
import { html, useEffect, useState } from "../../campaigns/table/ui.js";
import { counted, percent } from "../../campaigns/table/words.js";
import { Card } from "../card.js";
import { Columns } from "./charts.js";
import { Amount } from "./controls.js";
import { useAnswer } from "./editing.js";

export function Stats({ review }) {
  return html`<div class="charts">
    ${review.charts.map(({ title, bars, best_in_a_draw: best }) => html`
      <${Columns} title=${title} noun="cards" bars=${bars.map((bar) => [bar.label, bar.cards])}
        caption=${best === null ? "Cards that have each" : `A draw's best averages ${best.toFixed(1)}`} />`)}
  </div>`;
}

function Chance({ chance }) {
  return html`<span class="chance" style=${{ "--share": `${chance.value * 100}%` }}><b>${percent(chance.value)}</b><small>${chance.fraction.replace("/", "/\u200b")}</small></span>`;
}

function Calculator({ review }) {
  const [hoped, setHoped] = useState([]);
  const [wanted, setWanted] = useState(null);
  const drawn = Math.min(wanted ?? Math.max(review.draw, 1), review.size);
  const copies = review.cards.filter(({ card }) => hoped.includes(card.name)).reduce((sum, entry) => sum + entry.copies, 0);
  const query = { size: review.size, copies, drawn };
  const { answer, problem } = useAnswer(() => (copies ? api.get("decks/odds/", query) : { at_least: [] }), query);
  const toggle = (name) => setHoped(hoped.includes(name) ? hoped.filter((each) => each !== name) : [...hoped, name]);
  return html`<section class="card stack">
    <h2>Ask your own question</h2>
    <fieldset>
      <legend>Which cards do you hope for?</legend>
      <div class="cluster tags">${review.cards.map(({ card }) => html`<button class="small" aria-pressed=${hoped.includes(card.name)} onClick=${() => toggle(card.name)}>${card.name}</button>`)}</div>
    </fieldset>
    <${Amount} label="Cards drawn" value=${drawn} range=${[1, review.size]} onChange=${setWanted} />
    <div role="status">
      ${problem ? html`<p class="notice bad">${problem.detail}</p>` : html`<dl class="facts">
        ${answer?.at_least.map((chance, at) => html`<dt>At least ${at + 1}</dt><dd><${Chance} chance=${chance} /></dd>`)}
      </dl>`}
    </div>
  </section>`;
}

export function Odds({ review }) {
  return html`
    <section class="card">
      <h2>The chance of having drawn at least one</h2>
      <table class="odds">
        <thead><tr><th scope="col">Card</th>${review.odds[0].by_round.map((_, at) => html`<th scope="col">Round ${at + 1}</th>`)}</tr></thead>
        <tbody>
          ${review.odds.map((row) => html`<tr>
            <th scope="row">${row.label} <span class="muted small">×${row.copies}</span></th>
            ${row.by_round.map((chance) => html`<td><${Chance} chance=${chance} /></td>`)}
          </tr>`)}
        </tbody>
      </table>
      <p class="help">Exact, at ${counted(Math.max(review.draw, 1), "card")} a round, with no prepared card and no extra draws.</p>
    </section>
    <${Calculator} review=${review} />`;
}

export function SampleHand({ review, onShuffle }) {
  const [rounds, setRounds] = useState(1);
  useEffect(() => setRounds(1), [review]);
  const faces = new Map(review.cards.map(({ card }) => [card.name, card]));
  const more = rounds < review.sample_hands.length;
  return html`
    <div class="cluster">
      <button aria-disabled=${!more} onClick=${() => more && setRounds(rounds + 1)}><${Icon} name="cards" />Draw the next round</button>
      <button onClick=${onShuffle}><${Icon} name="undo" />Shuffle and deal again</button>
    </div>
    <div class="stack" aria-live="polite">
      ${review.sample_hands.slice(0, rounds).map((hand, at) => html`<section key="${at} ${hand}" class="dealt">
        <h2 class="eyebrow">Round ${at + 1}</h2>
        <ul class="card-spread gallery">${hand.map((name) => html`<li><${Card} card=${faces.get(name)} /></li>`)}</ul>
      </section>`).reverse()}
    </div>`;
}
