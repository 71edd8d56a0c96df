// A list of a setting's entries: each folds to one line, and can be moved, removed and brought back.
import { Icon } from "../../campaigns/table/marks.js";
import { html, useContext, useLayoutEffect, useState } from "../../campaigns/table/ui.js";
import { entry } from "./draft.js";
import { Faults, useFault } from "./fields.js";

function Entry({ row, noun, gist, children }) {
  const faulty = useContext(Faults).some((fault) => fault.at.startsWith(`${row.uid}.`));
  const [open, setOpen] = useState(!row.name || faulty);
  useLayoutEffect(() => void (faulty && setOpen(true)), [faulty]);
  return html`<details class="entry card flat" open=${open} onToggle=${({ target }) => setOpen(target.open)}>
    <summary>
      <span class="story">${row.name || `New ${noun}`}</span>
      ${faulty && html`<span class="badge bad">Needs mending</span>`}
      <span class="gist">${gist}</span>
    </summary>
    <div class="fields">${children}</div>
  </details>`;
}

export function Entries({ draft, set, list, noun, most, gist, Form }) {
  const rows = draft[list];
  const fault = useFault(list);
  const [removed, setRemoved] = useState(null);
  const [focusOn, setFocusOn] = useState(null);
  useLayoutEffect(() => void document.getElementById(focusOn?.id)?.focus(), [focusOn]);

  function put(next, id) {
    set({ [list]: next });
    if (id) setFocusOn({ id });
  }
  const without = (row) => rows.filter((each) => each !== row);
  const placed = (row, index) => [...without(row).slice(0, index), row, ...without(row).slice(index)];

  function add() {
    const row = entry();
    put([...rows, row], `${row.uid}.name`);
  }
  function remove(row, index) {
    setRemoved({ row, index });
    put(without(row), `${list}.undo`);
  }
  function restore() {
    setRemoved(null);
    put(placed(removed.row, removed.index), list);
  }
  const mover = (row, index, icon, words) => html`<button type="button" class="small" id="${row.uid}.${icon}"
    aria-disabled=${index < 0 || index >= rows.length} onClick=${() => index >= 0 && put(placed(row, index), `${row.uid}.${icon}`)}>
    <${Icon} name=${icon} />${words}
  </button>`;

  return html`<div class="stack tight">
    ${fault && html`<p class="notice bad">${fault}</p>`}
    ${rows.map(
      (row, index) => html`<${Entry} key=${row.uid} row=${row} noun=${noun} gist=${row[gist]}>
        <${Form} of=${row} draft=${draft} set=${(change) => put(rows.map((each) => (each === row ? { ...row, ...change } : each)))} />
        <div class="cluster">
          ${mover(row, index - 1, "up", "Up")} ${mover(row, index + 1, "down", "Down")}
          <button type="button" class="small quiet danger" onClick=${() => remove(row, index)}><${Icon} name="trash" />Remove</button>
        </div>
      <//>`,
    )}
    <div class="cluster">
      <button type="button" id=${list} onClick=${add} disabled=${rows.length >= most}><${Icon} name="plus" />Add ${/^[AEIOUN]/.test(noun) ? "an" : "a"} ${noun}</button>
      <span class="muted small">${rows.length} of ${most} at most</span>
      ${removed && html`<button type="button" class="quiet" id="${list}.undo" onClick=${restore}><${Icon} name="undo" />Put back ${removed.row.name || `the ${noun}`}</button>`}
    </div>
  </div>`;
}
