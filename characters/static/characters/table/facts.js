// The facts in force, as cards to tap.
import { choices, Face, html, Icon, OfferButton, RuleLink, seatClass, useState, useTable } from "../../campaigns/table/kit.js";
import { useReveal } from "./reveal.js";
import { Speaker } from "./speech.js";

export function FactCard({ fact, children, ...button }) {
  const body = html`<span class="fact-words written">${fact.text}</span>
    <span class="fact-foot">
      ${fact.seat !== null && html`<span><${Face} seat=${fact.seat} /> <${Speaker} seat=${fact.seat} /> <span class="muted">${fact.kind === "opening" ? "" : `turn ${fact.turn}`}</span></span>`}
      ${fact.pinned ? html`<span class="badge accent">canon</span>` : fact.lasting && html`<span class="badge info">lasting</span>`}
      ${fact.void && html`<span class="badge bad">to be rewritten</span>`}${children}
    </span>`;
  const classes = `fact ${seatClass(fact.seat)} ${fact.void ? "void" : ""}`;
  return button.onClick ? html`<button type="button" class=${classes} ...${button}>${body}</button>` : html`<div class=${classes}>${body}</div>`;
}

/** The newest first, since those are what people reach for. */
export function FactCards({ facts, label, card }) {
  return html`<ul class="fact-cards plain" aria-label=${label}>
    ${facts.toReversed().map((fact) => html`<li key=${fact.entry}>${card(fact)}</li>`)}
  </ul>`;
}

export const listedFacts = (view, offer, field) => {
  const entries = choices(offer, field).map((choice) => choice.value);
  return view.facts.filter((fact) => entries.includes(fact.entry));
};

function Contradiction({ offer, fact, onDone }) {
  const table = useTable();
  const earlier = table.view.facts.filter((each) => each.entry < fact.entry && !each.void);
  const challenge = async (against) => (await table.send(offer, { fact: fact.entry, against: against.entry })) && onDone();
  return html`<p class="notice warn">Tap the earlier fact that <q class="written">${fact.text}</q> contradicts. The table then votes.</p>
    <${FactCards} facts=${earlier} label="Earlier facts" card=${(each) => html`<${FactCard} fact=${each} onClick=${() => challenge(each)} />`} />
    <button type="button" class="small" onClick=${onDone}>Never mind</button>`;
}

export function Facts() {
  const table = useTable();
  const { view } = table;
  const [chosen, choose] = useState(null);
  const [doubted, doubt] = useState(null);
  const offers = { lasting: table.offer("make_lasting"), canon: table.offer("pin_canon"), challenge: table.offer("challenge", "fact") };
  const allows = (name, entry) => choices(offers[name], "fact").some((choice) => choice.value === entry);
  const reveal = useReveal();
  const facts = view.facts.filter((fact) => !reveal.hides(fact.entry));
  const done = () => (choose(null), doubt(null));

  function card(fact) {
    const { entry } = fact;
    const hindering = view.turn?.added.some((die) => die.fact === entry && die.struck_by === null) && html`<span class="badge warn"><${Icon} name="dice" /> hinders</span>`;
    if (!Object.keys(offers).some((name) => allows(name, entry))) return html`<${FactCard} fact=${fact}>${hindering}<//>`;
    return html`<${FactCard} fact=${fact} aria-expanded=${chosen === entry} onClick=${() => choose(chosen === entry ? null : entry)}>${hindering}<//>
      ${chosen === entry &&
      html`<div class="fact-actions">
        ${allows("lasting", entry) && html`<${OfferButton} offer=${offers.lasting} args=${{ fact: entry }} class="small" title=${offers.lasting.help}>Make it lasting<//>`}
        ${allows("canon", entry) && html`<${OfferButton} offer=${offers.canon} args=${{ fact: entry }} class="small" title=${offers.canon.help}>Pin as canon<//>`}
        ${allows("challenge", entry) && html`<button type="button" class="small danger" onClick=${() => doubt(entry)}>Challenge it</button>`}
      </div>`}`;
  }

  return html`<section class="card flat story-facts stack tight" aria-label="Facts in force">
    <div class="cluster spread">
      <h2 class="eyebrow">Facts in force</h2>
      <span class="small"><${RuleLink} rule="lasting" /></span>
    </div>
    ${allows("challenge", doubted)
      ? html`<${Contradiction} offer=${offers.challenge} fact=${view.facts.find((fact) => fact.entry === doubted)} onDone=${done} />`
      : facts.length
        ? html`<${FactCards} facts=${facts} label="Facts" card=${card} />`
        : html`<p class="muted small">Nothing is true yet. Every proclamation becomes a card here.</p>`}
  </section>`;
}
