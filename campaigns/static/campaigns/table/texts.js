// Changing a line after it was said: its author mends it, anyone sums up a spoken one, and an owner hides it.
import { api } from "./api.js";
import { useRequest, useTable } from "./context.js";
import { Dialog } from "./dialog.js";
import { sendOnControlEnter } from "./fields.js";
import { useKept } from "./kept.js";
import { Icon, Trouble } from "./marks.js";
import { Changed, Clashes, saveOver } from "./saving.js";
import { html, useState } from "./ui.js";

function powersOver(text, me) {
  const writes = me.role !== "spectator" && !text.hidden;
  return { mend: writes && (text.aloud || text.author === me.member), hide: me.role === "owner" };
}

// The API puts these words in place of a spoken text that nobody has summed up.
export const unsummed = (text) => text.aloud && text.words === "(said aloud)";

function Editor({ text, onDone }) {
  const { session, snapshot } = useTable();
  const [draft, setDraft] = useKept(`mend:${session.owner}:${text.number}`, {});
  const request = useRequest();
  const may = powersOver(text, snapshot.me);
  const words = draft.words ?? (unsummed(text) ? "" : text.words);
  const path = `${session.path}texts/${text.number}/`;
  const base = draft.base ?? text.words;
  const mend = (yours) =>
    saveOver(path, { method: "PATCH", base: { words: base }, yours, fieldsOf: ({ words }) => ({ words }) }).catch((problem) => {
      if (problem instanceof Changed) setDraft({ ...yours, base: problem.row.words });
      throw problem;
    });
  async function change(body) {
    if (!(await request.run(() => ("words" in body ? mend(body) : api.patch(path, body))))) return;
    if ("words" in body) setDraft({});
    onDone();
  }
  return html`<form class="stack tight" onSubmit=${(event) => (event.preventDefault(), change({ words }))}>
    ${
      may.mend
        ? html`<label class="field">
            <span class="ask-title">${text.aloud ? "What was said, in short" : "Your words"}</span>
            <textarea rows="4" autofocus value=${words} onInput=${({ target }) => setDraft({ words: target.value, base })} onKeyDown=${sendOnControlEnter} />
          </label>
          ${!unsummed(text) && html`<p class="help">Everyone will see that the line was mended.</p>`}`
        : html`<blockquote class="written">${text.hidden ? "This line is hidden from everyone." : text.words}</blockquote>`
    }
    <${Trouble} problem=${request.problem} />
    <${Clashes} clashes=${request.problem?.clashes} onTake=${() => (setDraft({}), onDone())} />
    <div class="cluster spread">
      ${may.mend && html`<button class="primary" aria-disabled=${request.busy}>Save</button>`}
      ${
        may.hide &&
        html`<button type="button" class=${text.hidden ? "" : "danger"} onClick=${() => change({ hidden: !text.hidden })}>
        <${Icon} name=${text.hidden ? "eye" : "hide"} /> ${text.hidden ? "Show it again" : "Hide it from everyone"}
      </button>`
      }
    </div>
  </form>`;
}

export function TextTools({ event }) {
  const { snapshot, replay } = useTable();
  const [open, setOpen] = useState(false);
  const texts = event.texts ?? [];
  const changeable =
    replay || event.withdrawn || !snapshot.me
      ? []
      : texts.filter((text) => Object.values(powersOver(text, snapshot.me)).some(Boolean));
  const mendable = changeable.filter((text) => powersOver(text, snapshot.me).mend);
  const title = mendable.some(unsummed) ? "Sum it up" : mendable.length ? "Mend this line" : "Hide or show this line";
  return html`${texts.some((text) => text.mended) && html`<span class="log-mended">mended</span>`}
    ${
      changeable.length > 0 &&
      (mendable.some(unsummed)
        ? html`<button type="button" class="quiet small" onClick=${() => setOpen(true)}><${Icon} name="edit" /> ${title}</button>`
        : html`<button type="button" class="quiet small line-tool" aria-label=${title} title=${title} onClick=${() => setOpen(true)}><${Icon} name=${mendable.length ? "edit" : "hide"} /></button>`)
    }
    ${
      open &&
      html`<${Dialog} title=${title} onClose=${() => setOpen(false)}>
      ${changeable.map((text) => html`<${Editor} key=${text.number} text=${text} onDone=${() => setOpen(false)} />`)}
    <//>`
    }`;
}
