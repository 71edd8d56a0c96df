// What the prompt is about, and the things that can come up beside it: votes, rewrites and calls.
import { html, Icon, OfferButton, OfferForm, RuleLink, SeatName, SeatNames, useTable } from "../../campaigns/table/kit.js";

const STEPS = { declare: "Action", hinder: "Dice", questions: "Questions", consequences: "Yes, but" };

function Action({ view }) {
  const { action, summons } = view.turn;
  const current = view.phase === "roll" ? "consequences" : view.phase;
  return html`<div class="situation">
    <ol class="steps plain" aria-label="The turn">
      ${Object.entries(STEPS).map(([step, title]) => html`<li aria-current=${step === current ? "step" : undefined}>${title}</li>`)}
    </ol>
    <p><${SeatName} seat=${action.seat} /> <span class="muted small">as ${view.players[action.seat].name}:</span> <span class="story written">${action.text}</span></p>
    ${summons && html`<p><${Icon} name="mask" /> <b>${summons.name}:</b> <span class="story written">${summons.goal}</span></p>`}
  </div>`;
}

export function Situation() {
  const table = useTable();
  const { view } = table;
  const hands = Object.keys(view.ready).filter((seat) => view.ready[seat]).map(Number);
  const wish = { between: "would end the scene here", opening: "would start play", map: "would take this map" }[view.stage];
  const givers = [...new Set(view.awards.flatMap((round) => round.pending))].sort();
  const hesitation = table.offer("call_hesitation");
  return html`${view.turn && view.phase !== "invasion" && html`<${Action} view=${view} />`}
    ${view.may_declare.length > 1 && html`<p class="small muted">The floor is open: whoever starts first takes the turn.</p>`}
    ${wish && hands.length > 0 && html`<p class="small"><${Icon} name="flag" /> <${SeatNames} seats=${hands} /> ${wish}.</p>`}
    ${table.offer("end_scene") && givers.length > 0 &&
    html`<p class="small"><${Icon} name="thingie" /> Thingies are still to come from <${SeatNames} seats=${givers} />, until the scene ends.</p>`}
    ${view.ending && view.turn && html`<p class="small muted">The session closes after this turn.</p>`}
    ${hesitation && !table.typing.includes(view.hesitation.seat) && html`<div><${OfferButton} offer=${hesitation} class="small danger" title=${hesitation.help} /></div>`}
    ${table.offer("come_back") && html`<div class="cluster"><span>You are sitting out.</span><${OfferButton} offer=${table.offer("come_back")} class="primary" /></div>`}
    ${view.players[table.seat]?.attendance === "arriving" && html`<p class="notice info">You will be dealt in when this turn ends.</p>`}`;
}

function Challenge({ challenge }) {
  const vote = useTable().offer("judge", `challenge:${challenge.number}`);
  return html`<section class="notice warn stack tight" aria-label="A challenge">
    <p><${Icon} name="gavel" /> <${SeatName} seat=${challenge.challenger} /> challenges <${SeatName} seat=${challenge.author} />.</p>
    <p><q class="story written">${challenge.text}</q> ${challenge.kind === "stretch" ? "is a stretch for" : "contradicts"} <q class="story written">${challenge.grounds}</q></p>
    ${vote &&
    html`<div class="cluster">
      <${OfferButton} offer=${vote} args=${{ uphold: true }} class="small">Uphold it<//>
      <${OfferButton} offer=${vote} args=${{ uphold: false }} class="small">Let it stand<//>
    </div>`}
    <p class="small">Yet to vote: <${SeatNames} seats=${challenge.pending} />. <${RuleLink} rule="challenges" /></p>
  </section>`;
}

const wantsAForm = (offer) => ["rewrite", "replace_drawback"].includes(offer.type) || offer.subject.startsWith("against:");

export function Matters() {
  const { view, offers } = useTable();
  return html`${view.challenges.map((challenge) => html`<${Challenge} key=${challenge.number} challenge=${challenge} />`)}
    ${offers.filter(wantsAForm).map(
      (offer) => html`<section class="card stack tight" key=${offer.id} aria-label=${offer.label}>
        <h2>${offer.label}</h2>
        <p class="small muted">${offer.help}</p>
        <${OfferForm} offer=${offer} />
      </section>`,
    )}`;
}
