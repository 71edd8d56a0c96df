// A control for every shape of field that a schema can hold.
import { Icon } from "./marks.js";
import { fieldsOf, kindOf, optionsOf, plain, shown } from "./schema.js";
import { html, useId } from "./ui.js";

const FEW = 8;
const ONE_LINE = 200;

export function Field({ schema, value, required = false, ...rest }) {
  const id = useId();
  const Control = CONTROLS[kindOf(schema)];
  return html`<${Control} ...${rest} id=${id} schema=${schema} required=${required} value=${shown(schema, value, required)} />`;
}

/** The fields of an object, each changing its own key of `value`. */
export function Fields({ schema, value, onChange }) {
  return fieldsOf(schema).map(
    (field) => html`<${Field} key=${field.name} ...${field} value=${value?.[field.name]}
      onChange=${(next) => onChange({ ...value, [field.name]: next })} />`,
  );
}

const described = ({ id, schema }) => (schema.description ? `${id}-help` : undefined);

function Title({ schema, required }) {
  const optional = !required && (schema.default === undefined || schema.default === null);
  return html`${schema.title}${optional && html` <span class="ask-optional">optional</span>`}`;
}

const Help = ({ id, schema }) =>
  schema.description && html`<p class="ask-help" id="${id}-help">${schema.description}</p>`;

const Labelled = (props) => html`<div class="ask" data-field=${props.name}>
  <label class="ask-title" for=${props.id}><${Title} ...${props} /></label>
  ${props.children}<${Help} ...${props} />
</div>`;

const Grouped = (
  props,
) => html`<fieldset class="ask ${props.class ?? ""}" data-field=${props.name} aria-describedby=${described(props)}>
  <legend class="ask-title"><${Title} ...${props} />${props.note && html` <span class="ask-optional">${props.note}</span>`}</legend>
  ${props.children}<${Help} ...${props} />
</fieldset>`;

/** Options under their `x-group`, in the order in which each group first appears. */
function groupsOf(options) {
  const groups = new Map();
  for (const option of options) groups.set(option.group, [...(groups.get(option.group) ?? []), option]);
  return [...groups];
}

function Picks({ id, type, options, isOn, onPick }) {
  return groupsOf(options).map(
    ([group, members]) => html`<div class="picks" role=${group && "group"} aria-label=${group}>
      ${group && html`<span class="picks-group" aria-hidden="true">${group}</span>`}
      ${members.map(
        (option) => html`<label class="pick" key=${option.value}>
          <input type=${type} name=${id} checked=${isOn(option.value)} onChange=${() => onPick(option.value)} />
          ${option.picture && html`<img class="portrait" src=${option.picture} alt="" />`}<span>${option.title}</span>
        </label>`,
      )}
    </div>`,
  );
}

function Choice(props) {
  const { id, schema, value, required, onChange, options = optionsOf(schema) } = props;
  // The tag of a union's member has one value, and there is nothing to ask.
  if (required && schema.enum?.length === 1) return null;
  const leavable = !required && (schema.nullable || schema.default === undefined);
  if (options.length <= FEW) {
    const all = leavable ? [{ value: null, title: "No choice" }, ...options] : options;
    return html`<${Grouped} ...${props}>
      <${Picks} id=${id} type="radio" options=${all} isOn=${(each) => each === (value ?? null)} onPick=${onChange} />
    <//>`;
  }
  const item = (option) => html`<option value=${options.indexOf(option)}>${option.title}</option>`;
  const index = options.findIndex((option) => option.value === value);
  return html`<${Labelled} ...${props}>
    <select id=${id} value=${index} aria-describedby=${described(props)} onChange=${({ target }) => onChange(options[target.value]?.value ?? null)}>
      ${(leavable || index < 0) && html`<option value="-1">${required ? "Choose…" : "No choice"}</option>`}
      ${groupsOf(options).map(([group, members]) => (group ? html`<optgroup label=${group}>${members.map(item)}</optgroup>` : members.map(item)))}
    </select>
  <//>`;
}

function SetOf(props) {
  const { id, schema, onChange } = props;
  const value = props.value ?? [];
  const options = optionsOf(schema.items);
  const { minItems: least = 0, maxItems: most = options.length } = schema;
  const wanted = least === most ? most : least ? `${least} to ${most}` : `up to ${most}`;
  const toggle = (each) => onChange(value.includes(each) ? value.filter((other) => other !== each) : [...value, each]);
  return html`<${Grouped} ...${props} required note="choose ${wanted}">
    <${Picks} id=${id} type="checkbox" options=${options} isOn=${(each) => value.includes(each)} onPick=${toggle} />
  <//>`;
}

/** Every value of a short range of whole numbers, as choices. */
export function rangeOf({ type, minimum, maximum }) {
  if (type !== "integer" || !(maximum - minimum < FEW)) return null;
  return Array.from({ length: maximum - minimum + 1 }, (_, step) => ({
    value: minimum + step,
    title: String(minimum + step),
  }));
}

function Numeric(props) {
  const { id, schema, value, onChange } = props;
  const options = rangeOf(schema);
  if (options) return html`<${Choice} ...${props} options=${options} />`;
  const bounds =
    schema.minimum !== undefined &&
    schema.maximum !== undefined &&
    `${schema.minimum.toLocaleString()} to ${schema.maximum.toLocaleString()}`;
  return html`<${Labelled} ...${props}>
    <span class="ask-number">
      <input id=${id} type="number" min=${schema.minimum} max=${schema.maximum} step=${schema.type === "integer" ? 1 : "any"}
        value=${value ?? ""} aria-describedby=${described(props)} onInput=${({ target }) => onChange(target.value)} />
      ${bounds && html`<span class="ask-optional">${bounds}</span>`}
    </span>
  <//>`;
}

const Flag = (props) => html`<div class="ask" data-field=${props.name}>
  <label class="ask-flag">
    <input type="checkbox" checked=${Boolean(props.value)} aria-describedby=${described(props)} onChange=${({ target }) => props.onChange(target.checked)} />
    <span>${props.schema.title}</span>
  </label>
  <${Help} ...${props} />
</div>`;

/** Ctrl+Enter sends, and Enter alone starts a new line. */
export function sendOnControlEnter(event) {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.target.form.requestSubmit();
}

/** No `maxlength`: it would cut a pasted text without a word. The count warns instead. */
function Text(props) {
  const { id, schema, onChange } = props;
  const value = props.value ?? "";
  const left = (schema.maxLength ?? Infinity) - [...value].length;
  const common = {
    id,
    value,
    "aria-describedby": described(props),
    "aria-invalid": left < 0 || undefined,
    onInput: ({ target }) => onChange(target.value),
  };
  return html`<${Labelled} ...${props}>
    ${
      schema.maxLength > ONE_LINE
        ? html`<textarea ...${common} rows="3" onKeyDown=${sendOnControlEnter} />`
        : html`<input ...${common} type="text" autocomplete="off" />`
    }
    ${left < schema.maxLength / 10 && html`<p class="ask-help ${left < 0 ? "ask-over" : ""}">${left < 0 ? `${-left} too many characters` : `${left} characters left`}</p>`}
  <//>`;
}

function List(props) {
  const { schema, onChange } = props;
  const value = props.value ?? [];
  const items = [...value, ...Array(Math.max(0, (schema.minItems ?? 0) - value.length)).fill(null)];
  return html`<${Grouped} ...${props} class="ask-nest">
    ${items.map(
      (item, index) => html`<div class="ask-item">
        <${Field} required schema=${{ ...plain(schema.items ?? {}), title: `${schema.title} ${index + 1}` }} value=${item ?? undefined}
          onChange=${(next) => onChange(items.with(index, next))} />
        ${
          items.length > (schema.minItems ?? 0) &&
          html`<button type="button" class="quiet small" aria-label="Remove ${schema.title} ${index + 1}" onClick=${() => onChange(items.toSpliced(index, 1))}><${Icon} name="close" /></button>`
        }
      </div>`,
    )}
    ${
      items.length < (schema.maxItems ?? Infinity) &&
      html`<button type="button" class="button small" aria-label="Add to ${schema.title}" onClick=${() => onChange([...items, null])}><${Icon} name="plus" /> Add</button>`
    }
  <//>`;
}

function Tuple(props) {
  const value = props.schema.prefixItems.map((_, index) => props.value?.[index] ?? null);
  return html`<${Grouped} ...${props} class="ask-nest">
    ${props.schema.prefixItems.map(
      (
        item,
        index,
      ) => html`<${Field} required schema=${{ title: `Part ${index + 1}`, ...plain(item) }} value=${value[index] ?? undefined}
        onChange=${(next) => props.onChange(value.with(index, next))} />`,
    )}
  <//>`;
}

function Union(props) {
  const { schema, value, required, onChange } = props;
  const kinds = {
    title: schema.title,
    oneOf: schema.anyOf.map((each, index) => ({ const: index, title: each.title ?? each.type })),
  };
  return html`<div class="ask" data-field=${props.name}>
    <${Field} schema=${kinds} required=${required} value=${value?.kind} onChange=${(kind) => onChange(kind === null ? undefined : { kind })} />
    ${
      value &&
      html`<${Field} key=${value.kind} required schema=${{ title: schema.title, ...plain(schema.anyOf[value.kind]) }} value=${value.value}
      onChange=${(next) => onChange({ ...value, value: next })} />`
    }
  </div>`;
}

const Nested = (props) => html`<${Grouped} ...${props} class="ask-nest"><${Fields} ...${props} /><//>`;

const CONTROLS = {
  choice: Choice,
  set: SetOf,
  number: Numeric,
  flag: Flag,
  text: Text,
  list: List,
  tuple: Tuple,
  union: Union,
  object: Nested,
};
