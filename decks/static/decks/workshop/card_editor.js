// Making a card from the effect types. The server describes their fields, and writes the rules text.
import { api } from "../../campaigns/table/api.js";
import { Icon } from "../../campaigns/table/marks.js";
import { html } from "../../campaigns/table/ui.js";
import { humanize } from "../../campaigns/table/words.js";
import { PictureButton } from "../../world/picture-button.js";
import { Card, STAT_USES } from "../card.js";
import { Amount, Check, Remarks, Select, Words, wordOptions } from "./controls.js";
import { EditorHead, Name, SaveBar, Uses, useAnswer, useEditor } from "./editing.js";
import { ONWARD } from "./onward.js";
import { here, thisRow } from "./place.js";

export async function load() {
  const [row, design] = await Promise.all([thisRow("cards"), api.get("cards/design/")]);
  return { row, design };
}

function fieldsOf({ name = "", description = "", perception = 0, muscle = 0, speed = 4, jump = false, effects = [], monsters_only = false, picture = null }) {
  return { name, description, perception, muscle, speed, jump, effects, monsters_only, picture };
}

function EffectField({ field, value, onChange }) {
  const shared = { label: field.label, help: field.help, value, onChange };
  if (field.input === "flag") return html`<${Check} ...${shared} />`;
  if (field.input === "number") return html`<${Amount} ...${shared} range=${field.range ?? [0, 99]} />`;
  if (field.input === "choice") return html`<${Select} ...${shared} options=${wordOptions(field.choices)} />`;
  const toggle = (choice, on) => onChange(field.choices.filter((each) => (each === choice ? on : value.includes(each))));
  return html`<fieldset class="whole-row">
    <legend>${field.label}</legend>
    <div class="cluster">${field.choices.map((choice) => html`<${Check} label=${humanize(choice)} value=${value.includes(choice)} onChange=${(on) => toggle(choice, on)} />`)}</div>
  </fieldset>`;
}

const applies = (field, effect) => !field.only_when || effect[field.only_when[0]] === field.only_when[1];

/** A number that hangs on the changed field starts at its least, and goes back to its default. */
function withField(effect, type, name, value) {
  const next = { ...effect, [name]: value };
  for (const field of type.fields.filter((each) => each.only_when?.[0] === name)) next[field.name] = applies(field, next) ? field.range[0] : field.default;
  return next;
}

function Effect({ effect, type, onChange, onRemove }) {
  const fields = (flags) => type.fields.filter((field) => (field.input === "flag") === flags && applies(field, effect)).map((field) => html`
    <${EffectField} key=${field.name} field=${field} value=${effect[field.name]} onChange=${(value) => onChange(withField(effect, type, field.name, value))} />`);
  return html`<section class="card stack tight" aria-label=${type.title}>
    <div class="cluster spread">
      <h2>${type.title} <span class="badge">${type.kind}</span></h2>
      <button class="quiet small" aria-label="Remove ${type.title}" onClick=${onRemove}><${Icon} name="close" />Remove</button>
    </div>
    <p class="help">${type.help}</p>
    <div class="field-row">${fields(false)}</div>
    ${fields(true)}
  </section>`;
}

function NewEffect({ types, onAdd }) {
  const blank = (type) => ({ type: type.type, ...Object.fromEntries(type.fields.map((field) => [field.name, field.default])) });
  return html`<section class="card stack tight">
    <h2>Add an effect</h2>
    <p class="help">Playing a card uses one of its effects. Any card can be discarded to move instead. <a href="/rules/combat/#characters" target="rulebook">The rules</a></p>
    ${[...new Set(types.map((type) => type.kind))].map((kind) => html`<div class="cluster tags">
      <span class="eyebrow effect-kind">${kind}s</span>
      ${types.filter((type) => type.kind === kind).map((type) => html`<button class="small" title=${type.help} onClick=${() => onAdd(blank(type))}>${type.title}</button>`)}
    </div>`)}
  </section>`;
}

export function Page({ row: first, design }) {
  const editor = useEditor("cards", first, fieldsOf);
  const { row, draft, change } = editor;
  const { description, picture, ...face } = draft;
  const id = editor.mine || draft.name === row.name ? row?.id : null;
  const { answer: review, problem } = useAnswer(() => api.post("cards/review/", { ...face, id, campaign: here.campaign }), [face, id]);
  const types = new Map(design.effect_types.map((type) => [type.type, type]));
  const usual = (stat) => {
    const share = design.guide[stat][draft[stat]];
    return `${humanize(STAT_USES[stat])}. ${share ? `${share}% of cards have` : "No card has"} this much in the design guide.`;
  };
  return html`
    <${EditorHead} editor=${editor} noun="card" />
    <div class="with-aside workbench preview-first">
      <div class="stack">
        <section class="card stack">
          <${Name} editor=${editor} />
          <div class="field-row">
            ${Object.keys(design.guide).map((stat) => html`
              <${Amount} label=${humanize(stat)} value=${draft[stat]} range=${design.ranges[stat]} help=${usual(stat)} onChange=${(value) => change({ [stat]: value })} />`)}
          </div>
          <div class="cluster">
            <${Check} label="Its move is a jump" value=${draft.jump} onChange=${(jump) => change({ jump })} />
            <${Check} label="For monsters only" value=${draft.monsters_only} onChange=${(monsters_only) => change({ monsters_only })} />
          </div>
        </section>
        ${draft.effects.map((effect, at) => html`<${Effect} effect=${effect} type=${types.get(effect.type)}
          onChange=${(next) => change({ effects: draft.effects.with(at, next) })} onRemove=${() => change({ effects: draft.effects.toSpliced(at, 1) })} />`)}
        ${draft.effects.length < design.ranges.effects[1] && html`<${NewEffect} types=${design.effect_types} onAdd=${(effect) => change({ effects: [...draft.effects, effect] })} />`}
        <${Words} label="Notes" lines="2" value=${description} onChange=${(value) => change({ description: value })} />
      </div>
      <div class="stack preview">
        <div class="showcase"><${Card} card=${{ ...draft, name: draft.name || "Unnamed", text: review?.card.text }} /></div>
        ${here.plays && html`<div class="cluster">
          <${PictureButton} class="small" campaign=${here.campaign} label=${picture ? "Another picture" : "Upload a picture"} onPicture=${({ id }) => change({ picture: id })} />
          ${picture && html`<button class="small quiet" onClick=${() => change({ picture: null })}>Use the drawn one</button>`}
        </div>`}
        ${review?.problems.length > 1 && html`<${Remarks} tone="warn" title="It cannot be saved yet" items=${review.problems} />`}
        <${Remarks} tone="info" title="The design guide suggests" items=${review?.advice} />
        <${Uses} kind="cards" row=${row} />
      </div>
    </div>
    <${SaveBar} editor=${editor} problems=${review?.problems} trouble=${problem} ready="The card is ready." next=${ONWARD.card} />`;
}
