import { createContext, html, useContext } from "../../campaigns/table/ui.js";

export const frame = JSON.parse(document.getElementById("editor-frame").textContent);
export const Faults = createContext([]);

export function useFault(at) {
  return useContext(Faults).find((fault) => fault.at === at)?.message;
}

/** One field of `of`, which is the setting or one of its entries. */
export function Field({ of, name, set, label, help, rows, options, most, hint, list }) {
  const id = of.uid ? `${of.uid}.${name}` : name;
  const fault = useFault(id);
  const common = {
    id,
    value: of[name] ?? "",
    "aria-invalid": Boolean(fault),
    "aria-describedby": fault || help ? `${id}.note` : undefined,
    onInput: ({ target }) => set({ [name]: target.value }),
  };
  let control = html`<input ...${common} maxlength=${most} placeholder=${hint} list=${list} autocomplete="off" />`;
  if (rows) control = html`<textarea ...${common} maxlength=${most} placeholder=${hint} rows=${rows} />`;
  if (options) control = html`<select ...${common}>${options.map(([value, words]) => html`<option value=${value}>${words}</option>`)}</select>`;
  return html`<div class="field">
    <label for=${id}>${label}</label>
    ${control}
    ${(fault || help) && html`<p id="${id}.note" class=${fault ? "error" : "help"}>${fault || help}</p>`}
  </div>`;
}
