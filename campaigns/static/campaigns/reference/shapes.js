// Draws a JSON Schema as a list of fields that opens level by level.
import { createContext, html, useContext, useState } from "../table/ui.js";
import { Inline } from "./prose.js";

export const File = createContext(null);

const nameOf = (schema) => schema.$ref?.split("/").pop();
const membersOf = (schema) => schema.anyOf ?? schema.oneOf ?? schema.allOf;

export function resolve(file, node) {
  if (!node?.$ref) return node;
  return resolve(file, node.$ref.split("/").slice(1).reduce((at, key) => at[key], file));
}

function typeOf(schema) {
  if (schema.$ref) return nameOf(schema);
  if (membersOf(schema)) return membersOf(schema).map(typeOf).join(" or ");
  if (schema.enum) return schema.enum.map((each) => JSON.stringify(each)).join(" | ");
  if (schema.prefixItems) return `[${schema.prefixItems.map(typeOf).join(", ")}]`;
  const words = { array: schema.items && `list of ${typeOf(schema.items)}`, string: schema.format };
  return [schema.type ?? "anything"].flat().map((type) => words[type] || type).join(" or ");
}

/** The parts of a field's schema that have fields or members of their own. */
function innerOf(file, schema) {
  if (schema.$ref) return resolve(file, schema).properties || membersOf(resolve(file, schema)) ? [schema] : [];
  if (schema.properties) return [schema];
  const parts = membersOf(schema) ?? [schema.items, schema.additionalProperties];
  return parts.filter((part) => part instanceof Object).flatMap((part) => innerOf(file, part));
}

/** Its contents are drawn only once it is opened, since shapes nest deeply. */
export function Fold({ title, open = false, children, ...rest }) {
  const [shown, setShown] = useState(open);
  return html`<details ...${rest} open=${shown} onToggle=${(event) => setShown(event.target.open)}>
    <summary>${title}</summary>${shown && children}
  </details>`;
}

function Field({ name, schema, required }) {
  const inner = innerOf(useContext(File), schema);
  const line = html`<code>${name}</code> <span class="api-type">${typeOf(schema)}</span>
    ${required === false && html` <span class="api-optional">optional</span>`}
    ${schema.description && html`<span class="api-said"><${Inline} text=${schema.description} /></span>`}`;
  if (!inner.length) return html`<li class="api-leaf">${line}</li>`;
  return html`<li><${Fold} title=${line}>${inner.map((each) => html`<${Shape} schema=${each} />`)}<//></li>`;
}

export const Fields = ({ named, required }) => html`<ul class="api-fields">
  ${Object.entries(named).map(([name, schema]) => html`
    <${Field} key=${name} name=${name} schema=${schema} required=${required?.includes(name)} />`)}
</ul>`;

export function Shape({ schema }) {
  const shape = resolve(useContext(File), schema);
  const said = shape.description && html`<p class="api-said"><${Inline} text=${shape.description} /></p>`;
  const members = shape["x-by-type"] ?? shape["x-by-game"] ??
    (membersOf(shape) && Object.fromEntries(membersOf(shape).map((each) => [nameOf(each) ?? typeOf(each), each])));
  if (members) return html`${said}<p class="api-said">One of:</p><${Fields} named=${members} />`;
  if (shape.items) return html`<p class="api-said">A list of:</p><${Shape} schema=${shape.items} />`;
  if (!shape.properties) return html`${said}<p class="api-type">${typeOf(shape)}</p>`;
  const patterned = Object.entries(shape.patternProperties ?? {}).map(([name, each]) => [name.slice(1, -1), each]);
  const fields = { ...shape.properties, ...Object.fromEntries(patterned) };
  return html`${said}<${Fields} named=${fields} required=${shape.required ?? []} />`;
}
