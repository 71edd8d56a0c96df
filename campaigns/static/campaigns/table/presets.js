// Choices drawn as cards: a game's presets, and the other big choices of the start form.
import { Icon } from "./marks.js";
import { optionsOf } from "./schema.js";
import { html, useId, useLayoutEffect, useRef } from "./ui.js";

/** @typedef {Record<string, any>} Options */
/** @typedef {{ title: string, blurb?: string, icon: string, picture?: string | null, cover?: string }} Card */
/** @typedef {Card & { group: string, options: Options }} Preset */

const MOST_IN_SIGHT = 3;

/** @type {(preset: Preset, options: Options) => boolean} */
const inUse = (preset, options) =>
  Object.entries(preset.options).every(([name, value]) => options[name] === value);

/**
 * Whether there is a card for each of a field's values, so that the field itself need not be drawn.
 * @param {Preset[]} presets
 * @param {{ name: string, schema: any }} field
 */
export function hasCards(presets, { name, schema }) {
  /** @type {{ value: unknown }[] | null} */
  const listed = schema.type === "boolean" ? [{ value: true }, { value: false }] : optionsOf(schema);
  return Boolean(listed?.every(({ value }) => presets.some((preset) => preset.options[name] === value)));
}

/**
 * @template {Card} Each
 * @param {{ legend: string, cards: Each[], chosen: Each | undefined, onChoose?: (card: Each) => unknown }} props
 */
export function Cards({ legend, cards, chosen, onChoose }) {
  const name = useId();
  const row = useRef();
  // A long row scrolls sideways, and opens at the card that is chosen.
  useLayoutEffect(() => {
    const card = row.current.querySelector(":has(> :checked)");
    if (card) row.current.scrollLeft = card.offsetLeft - (row.current.clientWidth - card.offsetWidth) / 2;
  }, []);
  return html`<fieldset class="cards" disabled=${!onChoose}>
    <legend class="eyebrow">${legend}</legend>
    <div class="cards-row ${cards.length > MOST_IN_SIGHT && !cards.some(({ cover }) => cover) ? "long" : ""}" ref=${row}>
      ${cards.map(
        (card, index) => html`<label class="choice ${card.cover ? "covered" : ""}" key=${index}>
          <input type="radio" name=${name} checked=${card === chosen} onChange=${() => onChoose?.(card)} />
          ${card.cover || card.picture ? html`<img src=${card.cover || card.picture} alt="" />` : html`<span class="medallion"><${Icon} name=${card.icon} /></span>`}
          <span class="grow"><strong>${card.title}</strong>${card.blurb && html` <span class="help">${card.blurb}</span>`}</span>
        </label>`,
      )}
    </div>
  </fieldset>`;
}

/**
 * A row of cards for each group. Without `onChoose`, only those in use are drawn.
 * @param {{ presets: Preset[], options: Options, onChoose?: (options: Options) => unknown }} props
 */
export function Presets({ presets, options, onChoose }) {
  const drawn = onChoose ? presets : presets.filter((preset) => inUse(preset, options));
  const choose = onChoose && ((/** @type {Preset} */ preset) => onChoose(preset.options));
  return [...new Set(drawn.map(({ group }) => group))].map((group) => {
    const cards = drawn.filter((preset) => preset.group === group);
    const chosen = cards.find((preset) => inUse(preset, options));
    return html`<${Cards} key=${group} legend=${group} cards=${cards} chosen=${chosen} onChoose=${choose} />`;
  });
}

/**
 * A seat's schema, with a portrait for each character that it lists.
 * @param {any} schema
 * @param {{ key: string, portrait: string }[]} characters
 */
export function withFaces(schema, characters) {
  const field = schema.properties?.character;
  const listed = ["oneOf", "anyOf"].find((keyword) => field?.[keyword]);
  if (!listed) return schema;
  const pictured = field[listed].map((/** @type {any} */ each) => ({
    ...each,
    "x-picture": characters.find(({ key }) => key === each.const)?.portrait,
  }));
  return { ...schema, properties: { ...schema.properties, character: { ...field, [listed]: pictured } } };
}
