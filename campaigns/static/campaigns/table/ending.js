// The last question of a session: what it was called, and where it left off.
import { keepAsking } from "../site/polling.js";
import { api } from "./api.js";
import { useRequest, useTable } from "./context.js";
import { Dialog } from "./dialog.js";
import { Fields } from "./fields.js";
import { useKept } from "./kept.js";
import { Icon, Trouble } from "./marks.js";
import { Changed, Clashes, saveOver } from "./saving.js";
import { html, useEffect, useState } from "./ui.js";

/** @typedef {{ title: string, cliffhanger: string }} Words */

const TITLE = { type: "string", title: "Title", maxLength: 100 };
const CLIFFHANGER = {
  type: "string",
  title: "Cliffhanger",
  description: "The next session opens with it.",
  maxLength: 500,
};

/** @param {{ path: string, stored: Words, onSaved: (words: Words) => void }} props */
function EndingForm({ path, stored, onSaved }) {
  const { session, snapshot } = useTable();
  const [draft, setDraft] = useKept(`ending:${session.owner}`, {});
  const [opened] = useState(stored);
  const { base = opened, typed = opened } = draft;
  const request = useRequest();
  const properties = { ...(snapshot.me.is_host && { title: TITLE }), cliffhanger: CLIFFHANGER };
  const schema = { type: "object", properties };

  async function save() {
    const yours = { title: typed.title ?? "", cliffhanger: typed.cliffhanger ?? "" };
    try {
      const saved = await saveOver(path, { base, yours, method: "PATCH" });
      setDraft({});
      onSaved(saved);
    } catch (problem) {
      if (problem instanceof Changed) setDraft({ base: problem.row, typed: problem.merged });
      throw problem;
    }
  }

  /** @param {import("./saving.js").Clash} clash */
  const take = ({ name, theirs }) => setDraft({ base, typed: { ...typed, [name]: theirs } });
  return html`<form class="stack" onSubmit=${(/** @type {Event} */ event) => (event.preventDefault(), request.run(save))}>
    <${Fields} schema=${schema} value=${typed} onChange=${(/** @type {Words} */ next) => setDraft({ base, typed: next })} />
    <${Trouble} problem=${request.problem} schema=${schema} />
    <${Clashes} clashes=${request.problem?.clashes} onTake=${take} />
    <button class="primary" aria-disabled=${request.busy}>Save the ending</button>
  </form>`;
}

export function Ending() {
  const { session, snapshot } = useTable();
  const [stored, setStored] = useState(null);
  const [open, setOpen] = useState(false);
  const path = `${session.path}ending/`;
  useEffect(() => {
    const look = async () => setStored(await api.get(path));
    look().catch(() => {});
    return keepAsking(look);
  }, []);
  const plays = snapshot.me?.role !== "spectator";
  const words = stored?.cliffhanger;
  if (!stored || !(words || plays)) return null;
  const asked = snapshot.me.is_host && !stored.title ? "Add a title and a cliffhanger" : "Add a cliffhanger";
  return html`<div class="ending ${words ? "told" : ""}">
    <p aria-live="polite"><b>To be continued…</b> ${words && html`<span class="written">${words}</span>`}</p>
    ${plays && html`<button type="button" class="small" aria-haspopup="dialog" aria-label=${words ? "Change the ending" : asked} onClick=${() => setOpen(true)}><${Icon} name="edit" />${!words && asked}</button>`}
    ${
      open &&
      html`<${Dialog} title="Where did it leave off?" onClose=${() => setOpen(false)}>
        <${EndingForm} path=${path} stored=${stored} onSaved=${(/** @type {Words} */ saved) => (setStored(saved), setOpen(false))} />
      <//>`
    }
  </div>`;
}
