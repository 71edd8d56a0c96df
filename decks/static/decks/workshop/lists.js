// Pasting, uploading and exporting a deck list.
import { Problem, api } from "../../campaigns/table/api.js";
import { Icon } from "../../campaigns/table/marks.js";
import { html, useState } from "../../campaigns/table/ui.js";
import { counted } from "../../campaigns/table/words.js";
import { Remarks, Words } from "./controls.js";
import { useAnswer } from "./editing.js";
import { here } from "./place.js";

const FORMS = { txt: "Text", csv: "CSV", json: "JSON" };
const EXAMPLE = "1x Power Attack\n2 Clobber\nHeadbutt x2\n…or cells from a spreadsheet";

// Kept outside the component, so that a look at another tab loses nothing.
let pasted = "";

async function upload(file) {
  try {
    return await api.post("decks/upload/", file, { campaign: here.campaign });
  } catch (problem) {
    // A file that has changed since it was chosen fails in the same way, and no retry would mend that.
    if (problem.code !== "offline") throw problem;
    throw new Problem({ status: 400, detail: "The file could not be sent. Check your connection and choose it again." });
  }
}

function Reading({ found, tracks, onUse }) {
  const byLine = (remarks) => remarks.map(({ line, message }) => html`<b>Line ${line}.</b> ${message}`);
  const size = found.cards.reduce((sum, card) => sum + card.copies, 0);
  const loose = found.deck.loose_cards.reduce((sum, entry) => sum + entry.copies, 0);
  const parts = [...found.deck.tracks.map((id) => tracks.get(id)?.name), loose && counted(loose, "loose card")].filter(Boolean);
  return html`
    <${Remarks} tone="bad" title="${counted(found.problems.length, "line")} could not be read" items=${byLine(found.problems)} />
    ${found.notes.length > 0 && html`<details class="small" open=${found.notes.length < 4}><summary>${counted(found.notes.length, "other line")}</summary><ul>${byLine(found.notes).map((note) => html`<li>${note}</li>`)}</ul></details>`}
    ${size > 0 && html`
      <p>Read <b>${counted(size, "card")}</b>: ${parts.join(", ")}.</p>
      <button class=${found.problems.length ? "" : "primary"} onClick=${onUse}>${found.problems.length ? "Use the cards that were read" : "Use this list"}</button>`}`;
}

export function Lists({ editor, tracks, onUsed }) {
  const [text, setText] = useState(pasted);
  const [file, setFile] = useState(null);
  const { answer, problem, fresh } = useAnswer(
    () => (file ? upload(file.data) : api.post("decks/parse/", { text, campaign: here.campaign })),
    [text, file?.chosen],
  );
  const { row } = editor;

  function type(value) {
    setText((pasted = value));
    setFile(null);
  }
  function choose({ target }) {
    if (target.files[0]) setFile({ data: target.files[0], chosen: Date.now() });
  }
  function use() {
    if (!fresh) return;
    const { tracks: ids, loose_cards } = answer.deck;
    editor.change(({ name }) => ({ tracks: ids, loose_cards, name: name || (answer.title ?? "") }));
    onUsed();
  }

  return html`
    <section class="card stack">
      <h2>Import</h2>
      <${Words} label="Paste a list" lines="8" maxlength=${undefined} spellcheck=${false} placeholder=${EXAMPLE} value=${text} onChange=${type} />
      <div class="field"><label for="list-file">Or choose a text, CSV or JSON file</label><input id="list-file" type="file" onClick=${({ target }) => (target.value = "")} onChange=${choose} /></div>
      <div class="stack tight" role="status">
        ${problem ? html`<p class="notice bad">${problem.detail}</p>` : answer && html`<${Reading} found=${answer} tracks=${tracks} onUse=${use} />`}
      </div>
    </section>
    <section class="card stack">
      <h2>Export</h2>
      ${row
        ? html`<div class="cluster">${Object.entries(FORMS).map(([form, title]) => html`<a class="button" href="/api/v1/decks/${row.id}/export/?form=${form}" download><${Icon} name="download" />${title}</a>`)}</div>
            ${editor.dirty && html`<p class="help">These hold the deck as it was last saved.</p>`}`
        : html`<p class="muted">Save the deck, and it can be downloaded as text, CSV or JSON.</p>`}
    </section>`;
}
