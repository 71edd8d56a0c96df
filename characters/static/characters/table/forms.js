// The forms of a turn: writing, summoning, and typing in a roll.
import { Actions, choices, counted, Face, html, Icon, OfferButton, OfferForm, Pane, useDraft, useId, useState, useTable } from "../../campaigns/table/kit.js";
import { Suggestion } from "./coach.js";
import { dice, FactPicks, usePickedFacts } from "./hindering.js";
import { diceWithQuestion, fitsAHeading, questionFor } from "./leading.js";
import { FacePicks, NpcFace } from "./npcs.js";
import { Openers } from "./openers.js";
import { Speaker } from "./speech.js";

const SUBMIT = { proclaim: "Proclaim it", declare: "Declare it", ask: "Ask", answer: "Answer", accuse: "Accuse them", suggest_rule: "Propose it" };

/** One claim at most, and tapping it again takes it back. */
function Claim({ schema, value, onChange }) {
  return html`<div class="claims pick-row" role="group" aria-label=${schema.title}>
    <span class="claims-title" aria-hidden="true">${schema.title.includes("place") ? "Place" : "Drawback"}<b>+1 <${Icon} name="thingie" /></b></span>
    ${schema.oneOf.map(
      (option) => html`<button type="button" class="small" title=${option.title} aria-pressed=${value === option.const} onClick=${() => onChange(value === option.const ? null : option.const)}>
        <span>${option.title}</span>
      </button>`,
    )}
  </div>`;
}

function Inability({ offer, schema, value, onChange }) {
  const { view } = useTable();
  const name = useId();
  const covers = (key) => view.inabilities.find((each) => each.key === key)?.covers;
  const { ranks } = view.players[offer.seat];
  const word = ranks.find((rank) => rank.inability === value)?.word;
  return html`<fieldset class="ask">
    <legend class="ask-title">${schema.title}${word && ` ${word}`}… <span class="ask-optional">${covers(value) || schema.description}</span></legend>
    <div class="inabilities">
      ${ranks.map(
        (rank) => html`<label class="choice" key=${rank.inability} title=${covers(rank.inability)}>
          <input type="radio" name=${name} checked=${value === rank.inability} onChange=${() => onChange(rank.inability)} />
          <b>${rank.name}</b>
          <span class="inability-dice" role="img" aria-label="${rank.word}, ${counted(rank.rank, "die", "dice")}">${rank.rank}<${Icon} name="dice" /></span>
        </label>`,
      )}
    </div>
  </fieldset>`;
}

/** It stands in the row of buttons, where it takes no room from the stage. */
function Lasting({ offer }) {
  const [draft, change] = useDraft(offer);
  const field = offer.schema.properties.lasting;
  return (
    field &&
    html`<label class="ask-flag lasting" title=${field.description}>
      <input type="checkbox" checked=${Boolean(draft.lasting)} onChange=${({ target }) => change({ lasting: target.checked })} />${field.title}
    </label>`
  );
}

function Accused({ offer, schema, value, onChange }) {
  const options = choices(offer, "whom").map(({ value: seat }) => ({ value: seat, title: html`<${Speaker} seat=${seat} />`, face: html`<${Face} seat=${seat} />` }));
  return html`<p class="ask-title" aria-hidden="true">${schema.title}</p>
    <${FacePicks} label=${schema.title} options=${options} isOn=${(seat) => seat === value} onPick=${onChange} />`;
}

const OWN_FIELDS = { drawback: Claim, cell: Claim, inability: Inability, whom: Accused, lasting: () => null };

function relabelled(offer) {
  const { properties } = offer.schema;
  const { title } = properties.text;
  const seen = properties.text["x-preview"] && `${title} (the table sees it as you type)`;
  const text = { ...properties.text, title: seen || (title.startsWith("Consequence") ? "Yes, but..." : title) };
  return { ...offer, schema: { ...offer.schema, properties: { ...properties, text } } };
}

/** A box to write in, whose label stands inside it until there are words. */
function Writing({ offer, submit = SUBMIT[offer.type], children, buttons, onInput, ...form }) {
  const [draft] = useDraft(offer);
  const [begun, setBegun] = useState(false);
  // Most of those who are offered the floor will not take it, and would rather see how the last turn ended.
  const idle = useTable().view.floor === null && offer.type === "declare" && !begun && !draft.text;
  const begin = () => setBegun(true);
  return html`<div class="writing ${draft.text ? "" : "blank"} ${idle ? "idle" : ""}" onInput=${onInput} onfocusin=${begin} onClick=${begin}>
    <${OfferForm} offer=${relabelled(offer)} fields=${OWN_FIELDS} submit=${submit} buttons=${html`<${Lasting} offer=${offer} />${buttons}`} ...${form}>
      ${offer.awaited && html`<${Suggestion} offer=${offer} />`}${children}
    <//>
  </div>`;
}

export function WriteForm({ offer, onSent }) {
  const table = useTable();
  const { relay } = table.view;
  // Starting to type takes the floor, so that two people don't write whole actions for one turn.
  const floor = offer.type === "declare" && table.offer("take_turn");
  const takeFloor = ({ target }) => floor && target.matches("textarea") && !table.sending(floor) && table.send(floor, {});
  const wayOut = { declare: table.offer("pass"), suggest_rule: table.offer("confess") }[offer.type];
  const relayed = relay?.seat === offer.seat && relay.words.length > 0 && ["declare", "answer"].includes(offer.type);
  const asked = questionFor(offer, table.view);
  return html`${asked && !fitsAHeading(asked) && html`<${Pane} class="long-question written">${asked.text}<//>`}
    ${relayed && html`<p class="notice accent">Go on from: <q class="story">${relay.words.join(" ")}</q></p>`}
    <${Writing} offer=${offer} onInput=${takeFloor} onSent=${onSent} buttons=${html`<${OfferButton} offer=${wayOut} class="quiet small" title=${wayOut?.help} />`}>
      ${offer.subject.startsWith("opening:") && html`<${Openers} offer=${offer} />`}
    <//>`;
}

/** When dice are owed too, one press sends both. */
export function AskForm({ offer }) {
  const table = useTable();
  const hinder = diceWithQuestion(table);
  const { picked, args } = usePickedFacts(hinder);
  const addDice = () => table.send(hinder, args);
  const pass = table.offer("pass", offer.subject);
  const passing = html`<${OfferButton} offer=${pass} class="quiet small" onClick=${() => (addDice(), table.send(pass, {}))} />`;
  return html`<${Writing} offer=${offer} submit=${picked.length ? `Ask, and add ${dice(picked.length)}` : "Ask"} onSend=${addDice} buttons=${passing}>
    ${hinder && html`<${FactPicks} offer=${hinder} />`}
  <//>`;
}

function FromTheCast({ offer, schema, value, onChange }) {
  const { cast } = useTable().view;
  const face = (key) => html`<${NpcFace} name=${cast.find((npc) => npc.key === key).name} />`;
  const options = choices(offer, "npc").map((choice) => ({ ...choice, face: face(choice.value) }));
  return html`<${FacePicks} label=${schema.title} options=${options} isOn=${(key) => key === value} onPick=${onChange} />`;
}

export function SummonForm({ offer }) {
  const [draft] = useDraft(offer);
  const npc = useTable().view.cast.find((each) => each.key === draft.npc);
  return html`<${OfferForm} offer=${offer} fields=${{ npc: FromTheCast }} submit=${offer.subject.startsWith("self:") ? "Step in" : "Summon them"}>
    ${npc?.drawbacks.length > 0 && html`<p class="small">${npc.name}'s Drawback so far: <span class="written">${npc.drawbacks.at(-1)}</span></p>`}
  <//>`;
}

export const LevelDownForm = ({ offer }) => html`<${OfferForm} offer=${offer} submit="Get worse" />`;

export function ReadyForm({ offer }) {
  return html`<${Actions}>
    <${OfferButton} offer=${offer} args=${{ ready: true }} class="primary">Ready to play<//>
    <${OfferButton} offer=${offer} args=${{ ready: false }}>Another lap<//>
  <//>`;
}

export function RollForm({ offer }) {
  const table = useTable();
  const [draft, change] = useDraft(offer);
  const { minItems: count, items } = offer.schema.properties.faces;
  const faces = Array.from({ length: count }, (_, index) => draft.faces?.[index] ?? "");
  const onSubmit = (event) => (event.preventDefault(), table.send(offer, { faces: faces.map(Number) }));
  return html`<form class="stack tight" onSubmit=${onSubmit}>
    <div class="cluster typed-dice">
      ${faces.map(
        (face, index) => html`<input type="number" required min=${items.minimum} max=${items.maximum} aria-label="Die ${index + 1}" value=${face}
          onInput=${({ target }) => change({ faces: faces.with(index, target.value) })} />`,
      )}
    </div>
    <${Actions}>
      <button class="primary">That is what I rolled</button>
      <${OfferButton} offer=${offer}><${Icon} name="dice" /> Roll for me<//>
    <//>
  </form>`;
}
