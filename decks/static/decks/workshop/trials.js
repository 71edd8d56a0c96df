// "Test this deck": bots play it many times on the server, and the results fill in as they come.
import { formatMoment } from "../../campaigns/site/times.js";
import { api } from "../../campaigns/table/api.js";
import { Icon } from "../../campaigns/table/marks.js";
import { html, useEffect, useRef, useState } from "../../campaigns/table/ui.js";
import { counted, percent } from "../../campaigns/table/words.js";
import { Columns, Legend, Shares } from "./charts.js";
import { Select } from "./controls.js";
import { useAnswer } from "./editing.js";
import { allOf, here } from "./place.js";

const POLL = 700;
const USES = { action: "Action", modifier: "Modifier", reaction: "Reaction", move: "Move", wasted: "Wasted" };
const FIGHTS = [50, 200, 500, 1000].map((count) => [count, count]);

const underWay = (trial) => ["waiting", "running"].includes(trial?.status);

function CardUses({ report }) {
  const each = (count) => (count / report.fights).toFixed(1);
  const spent = (card) => Object.keys(USES).reduce((sum, use) => sum + card[use], 0);
  return html`<section class="card flat stack tight">
    <b>How each card got used</b>
    <${Legend} entries=${Object.entries(USES)} />
    <table class="uses">
      <thead><tr><th scope="col">Card</th><th scope="col">Spent on</th><th scope="col" class="number">Drawn</th><th scope="col" class="number roomy">Revealed</th><th scope="col" class="number">Damage</th></tr></thead>
      <tbody>
        ${report.cards.map((card) => {
          const parts = Object.keys(USES).filter((use) => card[use]).map((use) => [use, card[use] / spent(card)]);
          return html`<tr key=${card.name}>
            <th scope="row">${card.name}</th>
            <td><${Shares} parts=${parts} label=${parts.map(([use, share]) => `${USES[use]} ${percent(share)}`).join(", ") || "Never spent"} /></td>
            <td class="number">${each(card.drawn)}</td><td class="number roomy">${each(card.revealed)}</td><td class="number">${card.damage ? each(card.damage) : "–"}</td>
          </tr>`;
        })}
      </tbody>
    </table>
    <p class="help">Numbers are for each fight, and include allies' cards. A wasted card was discarded for nothing, or lost to a condition.</p>
  </section>`;
}

function Report({ report }) {
  const longest = Math.max(...Object.keys(report.rounds));
  const rounds = Array.from({ length: longest + 1 }, (_, round) => [round, report.rounds[round] ?? 0]).slice(report.rounds[0] ? 0 : 1);
  return html`
    <div class="win-rate">
      <p><b>${percent(report.win_rate)}</b> won</p>
      <div class="grow stack tight">
        <div class="interval" aria-hidden="true">
          <span class="interval-span" style=${{ left: `${report.low * 100}%`, width: `${(report.high - report.low) * 100}%` }}></span>
          <span class="interval-point" style=${{ left: `${report.win_rate * 100}%` }}></span>
        </div>
        <div class="interval-scale small muted" aria-hidden="true"><span>0%</span><span>50%</span><span>100%</span></div>
      </div>
    </div>
    <p>
      Won ${report.wins}, lost ${report.losses} and drew ${report.draws}. With 95% confidence, the true rate
      is between <b>${percent(report.low)}</b> and <b>${percent(report.high)}</b>.
    </p>
    <${Columns} title="Rounds" noun="fights" bars=${rounds} caption="A fight lasts ${report.mean_rounds.toFixed(1)} on average" />
    <${CardUses} report=${report} />`;
}

function Trial({ trial, chosen, onStop }) {
  const done = trial.report?.fights ?? 0;
  const words = {
    waiting: "Waiting for its turn…", running: "Fighting…", done: `Finished ${counted(done, "fight")}.`,
    stopped: `Stopped after ${done} of ${trial.fights} fights.`, failed: "The test broke off. Try it again.",
  };
  const section = useRef();
  useEffect(() => {
    if (chosen) section.current.scrollIntoView({ block: "start" });
  }, [trial.id, chosen, Boolean(trial.report)]);
  return html`<section class="card stack" ref=${section}>
    <div class="cluster spread">
      <h2>${trial.title}</h2>
      ${underWay(trial) && (here.owns || trial.author === here.member) && html`<button class="small" onClick=${onStop}>Stop</button>`}
    </div>
    <p class="small muted"><span role="status">${words[trial.status]}</span> ${underWay(trial) && `${done} of ${trial.fights}`}</p>
    ${underWay(trial) && html`<progress aria-label="Fights played" max=${trial.fights} value=${done} />`}
    ${trial.report && html`<${Report} report=${trial.report} />`}
  </section>`;
}

function Matchup({ decks, encounters, design, label, onStart }) {
  const [allies, setAllies] = useState([]);
  const [against, setAgainst] = useState(decks.find((deck) => deck.builtin));
  const [fights, setFights] = useState(200);
  const group = (deck) => (deck.monster ? "Monsters" : "Heroes");
  const isEncounter = encounters.includes(against);
  const start = () => onStart({ allies: allies.map((deck) => deck.id), fights, ...(isEncounter ? { encounter: against.id } : { opponents: [against.id] }) });
  const opponents = [...decks.map((deck) => [deck, deck.name, group(deck)]), ...encounters.map((each) => [each, `${each.name} (for ${each.party})`, "Encounters"])];
  const friends = decks.map((deck) => [deck, deck.name, group(deck)]);
  const slots = allies.length + 1 < design.ranges.party[1] ? [...allies, null] : allies;
  return html`<section class="card stack">
    <p class="muted">Bots play both sides by the real rules. They are steady rather than brilliant, so a cunning deck may do better in your hands.</p>
    <div class="field-row">
      <${Select} label="Against" value=${against} options=${opponents} onChange=${setAgainst} />
      ${slots.map((ally, at) => html`<${Select} label=${at ? `Ally ${at + 1}` : "Ally"} value=${ally} options=${[[null, "Nobody"], ...friends]}
        onChange=${(deck) => setAllies(allies.toSpliced(at, 1, ...(deck ? [deck] : [])))} />`)}
      <${Select} label="Fights" value=${fights} options=${FIGHTS} onChange=${setFights} />
    </div>
    <button class="primary" onClick=${start}><${Icon} name="chart" />${label}</button>
  </section>`;
}

export function Trials({ editor, legal, save, design }) {
  const { row } = editor;
  const [asked, setAsked] = useState(0);
  const [chosen, setChosen] = useState(null);
  const { answer: foes } = useAnswer(() => Promise.all([allOf("decks"), allOf("encounters")]), null);
  const { answer: trials = [], problem } = useAnswer(() => (row ? api.all("deck-tests/", { deck: row.id }) : []), [row?.id, asked]);
  const refresh = () => setAsked((count) => count + 1);
  useEffect(() => {
    const timer = trials.some(underWay) && setTimeout(refresh, POLL);
    return () => clearTimeout(timer);
  }, [trials]);
  const unsaved = !row || editor.dirty;
  const shown = trials.find((trial) => trial.id === chosen) ?? trials[0];

  async function start(matchup) {
    const deck = unsaved ? await save() : row;
    const trial = deck && (await editor.attempt(() => api.post("deck-tests/", { deck: deck.id, ...matchup })));
    if (trial) setChosen(trial.id);
    refresh();
  }

  const playable = (rows) => rows.filter((each) => !each.problems.length);
  return html`
    ${!legal && html`<p class="notice warn">Only a deck that can be played can be tested.</p>`}
    ${legal && here.plays && foes && html`<${Matchup} decks=${playable(foes[0])} encounters=${playable(foes[1]).filter((each) => each.foes.length || each.obstacles.length)}
      design=${design} label=${!unsaved ? "Test this deck" : editor.mine ? "Save and test this deck" : "Save a copy and test it"} onStart=${start} />`}
    ${!here.plays && !shown && html`<p class="empty">Nobody has tested this deck yet.</p>`}
    ${problem && html`<p class="notice bad">${problem.detail}</p>`}
    ${shown && html`<${Trial} trial=${shown} chosen=${shown.id === chosen} onStop=${() => editor.attempt(() => api.post(`deck-tests/${shown.id}/stop/`)).then(refresh)} />`}
    ${trials.length > 1 && html`<section class="card">
      <h2>Recent tests</h2>
      <ul class="rows">
        ${trials.map((trial) => html`<li key=${trial.id}>
          <span class="grow">${trial.title}<br /><span class="small muted">${trial.version && `Version ${trial.version} · `}${formatMoment(trial.created_at)}</span></span>
          ${trial.report && html`<span class="number"><b>${percent(trial.report.win_rate)}</b> <span class="small muted">${percent(trial.report.low)} to ${percent(trial.report.high)}</span></span>`}
          <button class="small" aria-pressed=${trial === shown} onClick=${() => setChosen(trial.id)}>Show</button>
        </li>`)}
      </ul>
    </section>`}`;
}
