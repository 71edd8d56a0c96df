// Reading JSON Schema: which control a field needs, and which arguments a draft stands for.
import { humanize } from "./words.js";

/** A field's listed choices as `[{value, title, group}]`, or null if it lists none. */
export function optionsOf(schema) {
  if (schema.enum) return schema.enum.map((value) => ({ value, title: humanize(String(value)) }));
  const listed = schema.oneOf ?? schema.anyOf;
  if (!listed?.every((each) => "const" in each)) return null;
  return listed.map((each) => ({ value: each.const, title: each.title ?? String(each.const), group: each["x-group"], picture: each["x-picture"] }));
}

export function choices(offer, field) {
  const schema = offer?.schema.properties[field];
  return (schema && optionsOf(schema.items ?? schema)) ?? [];
}

/** "This or null" is drawn as an optional "this". */
export function plain(schema) {
  if (!schema.anyOf || optionsOf(schema)) return schema;
  const { anyOf, ...rest } = schema;
  const kinds = anyOf.filter((each) => each.type !== "null");
  const nullable = kinds.length < anyOf.length;
  return kinds.length === 1 ? { ...kinds[0], ...rest, nullable } : { ...rest, anyOf: kinds, nullable };
}

export function kindOf(schema) {
  if (optionsOf(schema)) return "choice";
  if (schema.anyOf) return "union";
  if (schema.prefixItems) return "tuple";
  if (schema.type === "array") return optionsOf(schema.items ?? {}) && schema.uniqueItems ? "set" : "list";
  return { integer: "number", number: "number", boolean: "flag", object: "object" }[schema.type] ?? "text";
}

export function fieldsOf(schema) {
  const asked = Object.entries(schema.properties ?? {}).filter(([, each]) => !each["x-hidden"]);
  return asked.map(([name, each]) => ({
    name,
    schema: { title: humanize(name), ...plain(each) },
    required: schema.required?.includes(name) ?? false,
  }));
}

/** What a control shows: the drafted value while it is still allowed, else the field's starting value. */
export function shown(schema, value, required) {
  const kind = kindOf(schema);
  if (kind === "choice") {
    const values = optionsOf(schema).map((each) => each.value);
    if (values.includes(value) || (value === null && !required)) return value;
    if (values.includes(schema.default)) return schema.default;
    return required && values.length === 1 ? values[0] : undefined;
  }
  if (kind === "set") {
    const values = optionsOf(schema.items).map((each) => each.value);
    return (value ?? schema.default)?.filter((each) => values.includes(each)) ?? (required ? [] : undefined);
  }
  if (value !== undefined) return value;
  const starts = { flag: false, list: [], object: {}, tuple: [] };
  return schema.default ?? (required ? starts[kind] : undefined);
}

/** The value to send for a field, or undefined to leave it out. */
export function valueOf(schema, drafted, required = true) {
  const value = shown(schema, drafted, required);
  if (value === undefined) return undefined;
  if (value === null || (typeof value === "string" && !value.trim())) return schema.nullable ? null : undefined;
  switch (kindOf(schema)) {
    case "number":
      return Number(value);
    case "union":
      return valueOf(plain(schema.anyOf[value.kind]), value.value);
    case "tuple":
      return schema.prefixItems.map((item, index) => valueOf(plain(item), value[index] ?? undefined) ?? null);
    case "list": {
      const items = value
        .map((item) => valueOf(plain(schema.items ?? {}), item ?? undefined))
        .filter((item) => item !== undefined);
      return items.length || required ? items : undefined;
    }
    case "set":
      return value.length || required || schema.default?.length ? value : undefined;
    case "object": {
      const pairs = fieldsOf(schema).map((field) => [
        field.name,
        valueOf(field.schema, value[field.name], field.required),
      ]);
      return Object.fromEntries(pairs.filter(([, each]) => each !== undefined));
    }
    default:
      return value;
  }
}

/** The first required field that these arguments leave out. The server checks everything else. */
export function missingFrom(schema, args) {
  const spoken = (field) => field.schema["x-aloud"] && args.aloud;
  return fieldsOf(schema).find((field) => field.required && args[field.name] === undefined && !spoken(field));
}
