// The log, set like a script.
import { choices, counted, Face, html, Icon, listed, Named, OfferButton, useState, useTable } from "../../campaigns/table/kit.js";
import { Roll, verdict } from "./dice.js";
import { Homecoming, wish } from "./interlude.js";
import { NpcFace } from "./npcs.js";
import { useReveal } from "./reveal.js";
import { Bubble, Speaker } from "./speech.js";
import { Star } from "./stars.js";

export const AWARDS = { opening: "Funniest proclamations", question: "Best question", consequence: "Best consequence", final: "The final seven" };

export function Speech({ event, kind = "", starred = false, children, ...bubble }) {
  const { seat, text, entry, names } = event.data;
  const { view } = useTable();
  const lasting = event.data.lasting || (!event.withdrawn && view.facts.some((fact) => fact.entry === entry && fact.lasting));
  const unsummed = event.texts?.some((each) => each.aloud && !each.mended) && text.startsWith("(");
  return html`<${Bubble} seat=${seat} player=${names?.[seat]} kind="${kind} ${unsummed ? "muted" : ""}" words=${html`<${Named} text=${text} />`} ...${bubble}>
    ${lasting && html`<span class="badge info">lasting</span>`}${children}${starred && !event.withdrawn && html`<${Star} entry=${entry} />`}
  <//>`;
}

/** When questions were written together, an answer stands far from its own, and so repeats it. */
function Answer({ event }) {
  const { events, name } = useTable();
  const { question, asker } = event.data;
  const asked = events.findLastIndex((each) => each.type === "asked" && each.data.entry === question);
  const apart = asked >= 0 && events.slice(asked + 1, events.indexOf(event)).some((each) => ["asked", "answered"].includes(each.type));
  return html`${apart && html`<p class="speech-recall written">${events[asked].data.text}</p>`}
    <${Speech} event=${event} kind="answer" cue="answers ${name(asker)}" starred />`;
}

function Consequence({ event }) {
  const hidden = useReveal().hides(event.data.entry);
  return !hidden && html`<${Speech} event=${event} kind="consequence" cue="yes, but..." />`;
}

const Aside = ({ icon, tone = "", children }) => html`<p class="stage-note ${tone}"><${Icon} name=${icon} /><span>${children}</span></p>`;

/** Asks once more before it sends, since a challenge is public and one slip of the thumb away. */
export function Stretch({ claim }) {
  const offer = useTable().offer("challenge", "claim");
  const [asking, setAsking] = useState(false);
  if (!choices(offer, "claim").some((choice) => choice.value === claim)) return null;
  return html`<button type="button" class="quiet small" aria-expanded=${asking} onClick=${() => setAsking(!asking)}>A stretch?</button>
    ${asking && html`<${OfferButton} offer=${offer} args=${{ claim }} class="small danger">Put it to the vote<//>`}`;
}

function Awarded({ event }) {
  const { data } = event;
  const winners = [...new Set(data.gifts.map((gift) => gift.to))].map((to) => [to, data.gifts.filter((gift) => gift.to === to)]);
  const table = useTable();
  return html`<div class="awarded">
    <p class="eyebrow"><${Icon} name="thingie" /> ${AWARDS[data.kind]}</p>
    ${winners
      .sort(([, one], [, other]) => other.length - one.length)
      .map(
        ([to, gifts]) => html`<p>
          <b class="number">+${gifts.length * data.each}</b> <${Face} seat=${to} /> <${Speaker} seat=${to} player=${data.names?.[to]} />
          <span class="muted"> from ${listed(gifts.map((gift) => table.name(gift.giver)))}</span>
        </p>`,
      )}
  </div>`;
}

const note = (icon, tone) => (event) => html`<${Aside} icon=${icon} tone=${tone}>${event.text}<//>`;
const nothing = () => null;

const LINES = {
  scene_began: ({ data }, { snapshot }) =>
    html`<h3 class="scene-head">${snapshot.me ? html`<a href="/sessions/${snapshot.id}/scenes/${data.scene}/" title="Read this scene on a page of its own">Scene ${data.scene}</a>` : `Scene ${data.scene}`}</h3>`,
  proclaimed: (event) => html`<${Speech} event=${event} />`,
  declared: (event) => {
    const { turn, word, inability } = event.data;
    return html`<p class="turn-head eyebrow">Turn ${turn}</p>
      <${Speech} event=${event} kind="action" cue="is ${word} ${inability.toLowerCase()}" />`;
  },
  summoned: (event) => {
    const { npc, name, drawback, borrowed_from: owner, rank } = event.data;
    return html`<${Speech} event=${event} kind="summons" face=${npc ? html`<${NpcFace} name=${name} />` : undefined}
        cue=${html`${npc ? html`summons <b>${name}</b>` : "steps in"}, adding ${counted(rank, "die", "dice")}`} />
      ${drawback && html`<${Aside} icon="mask">Drawback: ${drawback}${owner && ` (${owner} has it already)`}<//>`}`;
  },
  asked: (event) => html`<${Speech} event=${event} kind="question" cue="asks" />`,
  answered: (event) => html`<${Answer} event=${event} />`,
  consequence: (event) => html`<${Consequence} event=${event} />`,
  rewritten: (event) => html`<${Speech} event=${event} cue="rewrites" />`,
  accused: (event, table) => html`<${Speech} event=${event} cue="rounds on ${table.name(event.data.whom)}" />`,
  rule_suggested: (event) => html`<${Speech} event=${event} cue="would amend the laws of reality" />`,
  interlude_proposed: (event, table) =>
    html`<p class="turn-head eyebrow">An interlude</p>
      <${Speech} event=${event} kind="action" cue="${wish(event.data, table.name)}. At stake:" />`,
  interlude_voted: note("vote"),
  interlude_decided: (event) => note(event.data.game)(event),
  interlude_ended: (event) => (event.data.called_off ? note("flag")(event) : html`<${Homecoming} event=${event} />`),
  "table.child_opened": nothing,
  "table.child_ended": nothing,
  "table.child_failed": note("warning", "alarm"),
  rolled: ({ data }) => html`<p class="rolled-line"><${Roll} roll=${data} /> <b>${verdict(data)}</b> ${data.real && html`<span class="badge">real dice</span>`}</p>`,
  claimed: (event) => html`<${Aside} icon="thingie" tone="gain">${event.text} ${!event.withdrawn && html`<${Stretch} claim=${event.data.claim} />`}<//>`,
  awarded: (event) => html`<${Awarded} event=${event} />`,
  hindered: (event) => (event.data.facts.length ? note("dice")(event) : null),
  award_sealed: (event) => (event.data.forfeited ? note("hourglass")(event) : null),
  hand_raised: (event) => (event.data.about === "scene_end" ? note("flag")(event) : null),
  struck: note("shield"),
  challenged: note("gavel", "alarm"),
  challenge_decided: note("gavel"),
  panicked: note("warning", "alarm"),
  agreed: note("warning", "alarm"),
  hesitated: note("warning", "alarm"),
  word_supplied: note("chat"),
  levelled_down: note("down", "gain"),
  fact_kept: note("lock"),
  invaded: note("map"),
  map_edited: note("map"),
  moved_on: note("lamp"),
  passed: (event) => (event.data.on === "turn" ? null : note("skip")(event)),
  "table.seat_passed": ({ data }) => (data.bot === "understudy" ? null : undefined),
  die_passed: note("dice"),
  dice_typed: note("dice"),
  attendance: note("user"),
  confessed: note("scroll"),
  drawback_replaced: note("mask"),
  // The stage shows these as they happen, and they would only clutter the story afterwards.
  pool_frozen: nothing,
  consequence_sealed: nothing,
  consequences_revealed: nothing,
  floor_taken: nothing,
  judged: nothing,
  doubted: nothing,
};

export const line = (event, table) => LINES[event.type]?.(event, table);
