// Draws the server's menus for the rule language. Which choices exist, and what goes with what, is all in them.
import { counted, Dialog, html, Icon, SeatName, useId, useLayoutEffect, useRef, useState, useTable } from "../campaigns/table/kit.js";
import { Board } from "./board.js";

/** What a part leaves out has its default, which is each menu's first option. */
const optionOf = (menu, value) => menu.options.find((option) => option.value === value) ?? menu.options[0];

/** The menus that apply to a part, given the choices made in it. */
const applying = (menus, part) => menus.flatMap((menu) => [menu, ...(menu.kind === "choice" ? applying(optionOf(menu, part[menu.name]).then ?? [], part) : [])]);

/** A whole part, keeping whatever of `old` still fits its menus. */
export function fitted(menus, old = {}) {
  const fit = (menu, value) =>
    ({
      choice: () => optionOf(menu, value).value,
      number: () => (value >= menu.least && value <= menu.most ? value : menu.initial),
      hexes: () => (value ?? []).slice(0, menu.most),
      seats: () => value ?? [],
      part: () => fitted(menu.menus, value ?? {}),
      parts: () => (value ?? Array.from({ length: menu.least })).map((each) => fitted(menu.menus, each)),
    })[menu.kind]();
  return Object.fromEntries(applying(menus, old).map((menu) => [menu.name, fit(menu, old[menu.name])]));
}

export function Select({ title, options, value, onChange }) {
  const id = useId();
  return html`<div class="ask">
    <label class="ask-title" for=${id}>${title}</label>
    <select id=${id} value=${options.findIndex((option) => option.value === value)} onChange=${({ target }) => onChange(options[target.selectedIndex].value)}>
      ${options.map((option, index) => html`<option value=${index}>${option.title}</option>`)}
    </select>
  </div>`;
}

function Hexes({ menu, value, onChange }) {
  const { position } = useTable().view;
  const [picking, setPicking] = useState(false);
  const toggle = (hex) => onChange(value.includes(hex) ? value.filter((each) => each !== hex) : [...value, hex].slice(-menu.most));
  return html`<div class="ask">
    <span class="ask-title">${menu.title}</span>
    <button type="button" onClick=${() => setPicking(true)}><${Icon} name="target" /> ${value.length ? `${counted(value.length, "hex", "hexes")} chosen` : "Choose on the board"}</button>
    ${picking &&
    html`<${Dialog} title="Choose up to ${menu.most} hexes" onClose=${() => setPicking(false)}>
      <${Board} position=${position} label="Hexes to choose from" marked=${value} onHex=${toggle} hint="Choose a hex again to leave it out." />
      <button type="button" class="primary" onClick=${() => setPicking(false)}>Done: ${value.length} chosen</button>
    <//>`}
  </div>`;
}

function Seats({ menu, value, onChange }) {
  const { players } = useTable().view.position;
  const toggle = (seat) => onChange(value.includes(seat) ? value.filter((each) => each !== seat) : [...value, seat]);
  return html`<div class="picks" role="group" aria-label=${menu.title}>
    ${players.map((_, seat) => html`<label class="pick"><input type="checkbox" checked=${value.includes(seat)} onChange=${() => toggle(seat)} /><${SeatName} seat=${seat} /></label>`)}
  </div>`;
}

const numbers = ({ least, most }) => Array.from({ length: most - least + 1 }, (_, index) => ({ value: least + index, title: least + index }));

const CONTROLS = {
  choice: ({ menu, ...rest }) => html`<${Select} title=${menu.title} options=${menu.options} ...${rest} />`,
  number: ({ menu, ...rest }) => html`<${Select} title=${menu.title} options=${numbers(menu)} ...${rest} />`,
  hexes: Hexes,
  seats: Seats,
  part: ({ menu, ...rest }) => html`<${Part} menus=${menu.menus} ...${rest} />`,
  parts: Parts,
};

function Part({ menus, value, onChange }) {
  const part = fitted(menus, value);
  return applying(menus, part).map((menu) => {
    // A number belongs to the choice before it: ten moves does not mean ten points.
    const change = (chosen) => onChange(fitted(menus, { ...part, ...(menu.name === "parameter" && { value: undefined }), [menu.name]: chosen }));
    return html`<${CONTROLS[menu.kind]} key=${menu.name} menu=${menu} value=${part[menu.name]} onChange=${change} />`;
  });
}

export function Parts({ menu, value = [], onChange, add }) {
  const article = /^[aeiou]/.test(menu.title) ? "an" : "a";
  const list = useRef();
  // The button that was pressed may go, so the focus moves to the new part, or back to the button that adds one.
  const next = useRef(null);
  const change = (parts, focus) => ((next.current = focus), onChange(parts));
  useLayoutEffect(() => {
    if (next.current) list.current.querySelector(next.current)?.focus();
    next.current = null;
  }, [value.length]);
  return html`<div class="parts parts-${menu.name}" ref=${list}>
    ${value.map(
      (part, index) => html`<div class="part" role="group" aria-label="${menu.title} ${index + 1}">
        <div class="part-menus"><${Part} menus=${menu.menus} value=${part} onChange=${(changed) => onChange(value.with(index, changed))} /></div>
        ${value.length > menu.least &&
        html`<button type="button" class="quiet small" aria-label="Remove ${menu.title} ${index + 1}" onClick=${() => change(value.toSpliced(index, 1), ":scope > button")}><${Icon} name="close" /></button>`}
      </div>`,
    )}
    ${value.length < menu.most &&
    html`<button type="button" class="quiet small" onClick=${() => change([...value, fitted(menu.menus)], ":scope > .part:last-of-type select")}><${Icon} name="plus" /> ${add ?? `Add ${article} ${menu.title}`}</button>`}
  </div>`;
}

export function Rounds({ schema, value, onChange }) {
  const some = numbers({ least: schema.minimum, most: schema.maximum }).map(({ value: count }) => ({ value: count, title: `this round and ${count} more` }));
  return html`<${Select} title="It lasts" options=${[{ value: null, title: "until a Clear" }, ...some]} value=${value ?? null} onChange=${onChange} />`;
}
