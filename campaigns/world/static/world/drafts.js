// What is typed in the editor stays in this browser until the server has said that it is saved.
import { Kept } from "../campaigns/table/kept.js";

/** `based_on` goes with the words, so that a draft of an older page still meets whatever was saved since. */
const FIELDS = ["title", "kind", "aliases", "body", "secret", "based_on"];

/** @param {string} name */
export const draftCalled = (name) => new Kept(`page-draft:${name}`, null);

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement} notice Says that a draft was brought back, and has a button that throws it away.
 */
export function keepDraft(form, notice) {
  const draft = draftCalled(form.dataset.draft ?? "");
  /** @type {[string, any][]} */
  const fields = FIELDS.flatMap((name) =>
    form.elements.namedItem(name) ? [[name, form.elements.namedItem(name)]] : [],
  );
  const property = (/** @type {HTMLInputElement} */ field) =>
    field.type === "checkbox" ? "checked" : "value";
  const read = () => Object.fromEntries(fields.map(([name, field]) => [name, field[property(field)]]));
  /** @param {Record<string, unknown>} values */
  function write(values) {
    for (const [name, field] of fields) if (name in values) field[property(field)] = values[name];
  }

  const drawn = read();
  /** @param {Record<string, unknown>} values */
  const differs = (values) => fields.some(([name]) => name !== "based_on" && values[name] !== drawn[name]);
  const refused = "refused" in form.dataset;
  const kept = draft.get();
  if (refused) draft.set(drawn);
  else if (kept && differs(kept)) {
    write(kept);
    notice.hidden = false;
  } else draft.set(null);

  form.addEventListener("input", () => draft.set(refused || differs(read()) ? read() : null));
  notice.querySelector("button")?.addEventListener("click", () => {
    write(drawn);
    notice.hidden = true;
    form.dispatchEvent(new Event("input"));
    form.querySelector("textarea")?.focus();
  });
}
