// One form that can answer any offer.
import { Actions, Leading } from "./actions.js";
import { useDraft, useTable } from "./context.js";
import { questionOf } from "./drafts.js";
import { Field, rangeOf } from "./fields.js";
import { Icon, Trouble } from "./marks.js";
import { fieldsOf, missingFrom, optionsOf, shown, valueOf } from "./schema.js";
import { html, useContext, useLayoutEffect, useRef, useState } from "./ui.js";
import { listed } from "./words.js";

const ONE_TAP = 8;

/** `aria-disabled` and not `disabled`, which would drop the keyboard's focus. */
export function OfferButton({ offer, args = {}, class: classes = "button", children, onSent, ...rest }) {
  const table = useTable();
  if (!offer) return null;
  const send = async () => (await table.send(offer, args)) && onSent?.();
  return html`<button type="button" class=${classes} aria-disabled=${Boolean(table.sending(offer))} data-offer=${offer.type} onClick=${send} ...${rest}>
    ${children ?? offer.label}
  </button>`;
}

export const asksNothing = (offer) => !Object.keys(offer.schema.properties ?? {}).length;

export function OfferForm(props) {
  return props.offer && html`<${Form} key=${questionOf(props.offer)} ...${props} />`;
}

function Form({ offer, fixed = {}, fields: custom = {}, tuck = [], submit, buttons, children, onSend, onSent }) {
  const table = useTable();
  const [draft, change] = useDraft(offer);
  const [missing, setMissing] = useState(null);
  const form = useRef();
  const Foot = useContext(Leading) ? Actions : "div";
  const all = fieldsOf(offer.schema);
  const spoken = all.some((field) => field.schema["x-aloud"]);
  const fields = all.filter(({ name }) => !(name in fixed) && !(spoken && name === "aloud"));
  const sending = table.sending(offer);
  const problem = table.problem(offer);
  useLayoutEffect(() => table.session.showsRefusalOf(offer), []);
  useLayoutEffect(() => void form.current.querySelector(":scope > [role=alert]")?.scrollIntoView({ block: "nearest" }), [problem]);

  async function send(extra = {}) {
    // A game's own control keeps its value in the shape to be sent.
    const own = fields.filter(({ name, schema }) => custom[name] && schema["x-rich"]).map(({ name }) => name);
    const generic = valueOf(offer.schema, { ...draft, ...Object.fromEntries(own.map((name) => [name, undefined])) });
    const args = { ...generic, ...Object.fromEntries(own.map((name) => [name, draft[name]])), ...fixed, ...extra };
    const lacking = missingFrom(offer.schema, args);
    setMissing(lacking);
    if (lacking)
      return form.current.querySelector(`[data-field="${lacking.name}"] :is(input, select, textarea)`)?.focus();
    onSend?.();
    if (await table.send(offer, args)) return onSent?.();
    if (form.current?.contains(document.activeElement)) form.current.querySelector("textarea")?.focus();
  }

  function control(field) {
    const onChange = (value) => {
      setMissing(null);
      change({ [field.name]: value });
      if (field.schema.type === "string") table.session.writesFor(offer, field.schema["x-preview"] ? value : undefined);
    };
    const Own = custom[field.name];
    if (!Own) return html`<${Field} key=${field.name} ...${field} value=${draft[field.name]} onChange=${onChange} />`;
    return html`<div key=${field.name} data-field=${field.name}>
      <${Own} offer=${offer} schema=${field.schema} value=${shown(field.schema, draft[field.name], field.required)} onChange=${onChange} />
    </div>`;
  }

  const only = fields.length === 1 && fields[0].required && !custom[fields[0].name] && !children && !buttons && fields[0];
  const taps = only && (optionsOf(only.schema) ?? rangeOf(only.schema));
  const oneTap = taps && taps.length <= ONE_TAP && !taps.some((tap) => tap.group);
  const tucked = fields.filter((field) => (field.schema["x-rich"] && !custom[field.name]) || tuck.includes(field.name));
  // The draft goes when the command is accepted, so it may not change while that is in doubt.
  const hold = (event) => sending && event.preventDefault();
  const onSubmit = (event) => (event.preventDefault(), send());

  return html`<form class="offer" ref=${form} data-offer=${offer.type} aria-label=${offer.label} novalidate onSubmit=${onSubmit} onBeforeInput=${hold}>
    ${
      oneTap
        ? html`<${Foot} class="ask" role="group" aria-label=${only.schema.title}>
          <span class="ask-title" aria-hidden="true">${only.schema.title}</span>
          <div class="offer-taps">
            ${taps.map((tap) => html`<button type="button" class="button" key=${tap.value} aria-disabled=${Boolean(sending)} onClick=${() => send({ [only.name]: tap.value })}>${tap.title}</button>`)}
          </div>
          ${only.schema.description && html`<p class="ask-help">${only.schema.description}</p>`}
        <//>`
        : fields.filter((field) => !tucked.includes(field)).map(control)
    }
    ${tucked.length > 0 && html`<details class="offer-more"><summary>${tuck.length ? listed(tucked.map((field) => field.schema.title)) : "More"}</summary>${tucked.map(control)}</details>`}
    ${children}
    <${Trouble} problem=${missing ? { detail: `“${missing.schema.title}” is still needed.` } : problem} schema=${offer.schema} />
    ${
      !oneTap &&
      html`<${Foot} class="offer-send">
      <button class="button primary" aria-disabled=${Boolean(sending)}>${sending === "unsent" ? "Not sent yet" : (submit ?? (fields.length ? "Send" : offer.label))}</button>
      ${
        spoken &&
        html`<button type="button" class="button" aria-disabled=${Boolean(sending)} title="You said it on a call. Anyone can sum it up later." onClick=${() => send({ aloud: true })}>
        <${Icon} name="mic" /> Said aloud
      </button>`
      }
      ${buttons}
    <//>`
    }
  </form>`;
}
