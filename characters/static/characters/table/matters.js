// The things that come up beside a turn: shows of hands, votes, rewrites and calls.
import { Actions, html, Icon, OfferButton, OfferForm, RuleLink, SeatName, SeatNames, useTable } from "../../campaigns/table/kit.js";
import { isPractice, TimeToEnd } from "./curtain.js";
import { Strikes } from "./hindering.js";
import { InterludeCalls } from "./interlude-call.js";

function closing(view) {
  return view.closing_turn_offered ? "This is the closing turn." : "The story is ending. After this turn, whoever has acted least may take a closing one.";
}

/** How the table stands, for the foot of the stage. */
export function Mood() {
  const table = useTable();
  const { view } = table;
  const hands = Object.keys(view.ready).filter((seat) => view.ready[seat]).map(Number);
  const wish = { between: "would end the scene here", opening: "would start play", map: "would take this map" }[view.stage];
  const givers = [...new Set(view.awards.flatMap((round) => round.pending))].sort();
  const learning = isPractice(table.snapshot) && !view.turns;
  const note = (icon, words) => html`<p class="stage-note"><${Icon} name=${icon} /><span>${words}</span></p>`;
  return html`${wish && hands.length > 0 && note("flag", html`<${SeatNames} seats=${hands} /> ${wish}.`)}
    ${table.offer("end_scene") && givers.length > 0 && note("thingie", html`Thingies are still to come from <${SeatNames} seats=${givers} />, until the scene ends.`)}
    ${view.challenges.map(({ pending }) => note("gavel", html`Yet to vote on the challenge: <${SeatNames} seats=${pending} />.`))}
    ${view.ending && view.turn && note("flag", closing(view))}
    <div class="stage-calls">${!learning && html`<${InterludeCalls} />`}<${TimeToEnd} /></div>`;
}

function Challenge({ challenge }) {
  const vote = useTable().offer("judge", `challenge:${challenge.number}`);
  return (
    vote &&
    html`<section class="notice warn stack tight" aria-label="A challenge">
      <p>
        <${Icon} name="gavel" /> <${SeatName} seat=${challenge.challenger} /> says that <q class="story written">${challenge.text}</q>${" "}
        ${challenge.kind === "stretch" ? "is a stretch for" : "contradicts"} <q class="story written">${challenge.grounds}</q>
      </p>
      <div class="cluster">
        <${OfferButton} offer=${vote} args=${{ uphold: true }} class="small">Uphold it<//>
        <${OfferButton} offer=${vote} args=${{ uphold: false }} class="small">Let it stand<//>
        <${RuleLink} rule="challenges" />
      </div>
    </section>`
  );
}

const wantsAForm = (offer) => ["rewrite", "replace_drawback"].includes(offer.type) || offer.subject.startsWith("against:");

export function Matters() {
  const table = useTable();
  const { view, offers } = table;
  const hesitation = table.offer("call_hesitation");
  return html`${view.challenges.map((challenge) => html`<${Challenge} key=${challenge.number} challenge=${challenge} />`)}
    ${offers.filter(wantsAForm).map(
      (offer) => html`<section class="notice stack tight" key=${offer.id} aria-label=${offer.label}>
        <h3>${offer.label}</h3>
        <p class="small muted">${offer.help}</p>
        <${OfferForm} offer=${offer} />
      </section>`,
    )}
    <${Strikes} />
    ${hesitation && !table.typing.includes(view.hesitation.seat) && html`<div><${OfferButton} offer=${hesitation} class="small danger" title=${hesitation.help} /></div>`}
    ${table.offer("come_back") && html`<p>You are sitting out.</p><${Actions}><${OfferButton} offer=${table.offer("come_back")} class="primary" /><//>`}
    ${view.players[table.seat]?.attendance === "arriving" && html`<p class="notice info">You will be dealt in when this turn ends.</p>`}`;
}
