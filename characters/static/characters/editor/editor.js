// The setting editor. The server does all the checking; unsaved work is kept in this browser.
import { api } from "../../campaigns/table/api.js";
import { Kept } from "../../campaigns/table/kept.js";
import { Icon } from "../../campaigns/table/marks.js";
import { html, render, useLayoutEffect, useState } from "../../campaigns/table/ui.js";
import { blankSetting, bodyOf, draftOf, faultsOf, tidied } from "./draft.js";
import { Faults, frame } from "./fields.js";
import { SECTIONS } from "./sections.js";

const shelf = new Kept(`setting-draft:${frame.campaign}:${frame.id ?? "new"}`, null);

const sectionOf = (fault) => SECTIONS.find((section) => section.parts.includes(fault.part)) ?? SECTIONS[0];

function Trouble({ problem, faults, goTo, save }) {
  const place = (fault) => [sectionOf(fault).title, fault.row, (fault.field ?? fault.part).replace("_", " ")].filter(Boolean);
  return html`<div class="notice bad stack tight" role="alert">
    <p><b>Not saved yet.</b> ${faults.length === 0 && problem.message}</p>
    ${faults.length > 0 && html`<ul>${faults.slice(0, 8).map(
      (fault) => html`<li><a href="#${fault.at}" onClick=${(event) => (event.preventDefault(), goTo(fault))}>${place(fault).join(" › ")}</a>: ${fault.message}</li>`,
    )}</ul>`}
    ${problem.code === "changed_meanwhile" && html`<button type="button" class="danger" onClick=${() => save({ overwrite: true })}>Save mine over theirs</button>`}
    ${[403, 404, 409].includes(problem.status) && html`<button type="button" onClick=${() => save({ asNew: true })}>Save mine as a new setting</button>`}
  </div>`;
}

function Editor({ saved, unsaved }) {
  const [draft, setDraft] = useState(unsaved ?? saved);
  const [recovered, setRecovered] = useState(Boolean(unsaved));
  const [section, setSection] = useState(SECTIONS[0]);
  const [trouble, setTrouble] = useState(null);
  const [focusOn, setFocusOn] = useState(null);
  const [saving, setSaving] = useState(false);
  const faults = trouble?.faults ?? [];
  useLayoutEffect(() => void document.getElementById(focusOn?.at)?.focus(), [focusOn]);

  function set(change) {
    const next = { ...draft, ...change };
    setDraft(next);
    shelf.set(next);
  }
  function mended(at) {
    const left = faults.filter((fault) => fault.at !== at);
    if (left.length < faults.length) setTrouble(left.length ? { ...trouble, faults: left } : null);
  }
  function discard() {
    shelf.set(null);
    setDraft(saved);
    setRecovered(false);
    setTrouble(null);
  }
  function goTo(fault) {
    setSection(sectionOf(fault));
    setFocusOn({ at: fault.at });
  }
  async function save({ overwrite, asNew }) {
    if (saving) return;
    setSaving(true);
    const sent = tidied(draft);
    const body = { ...bodyOf(sent), campaign: frame.campaign, based_on: overwrite ? undefined : sent.based_on };
    try {
      const row = await (frame.id && !asNew ? api.put(`settings/${frame.id}/`, body) : api.post("settings/", body));
      shelf.set(null);
      location.assign(`/story-settings/${row.id}/`);
    } catch (problem) {
      const found = faultsOf(problem.errors, sent);
      setSaving(false);
      setTrouble({ problem, faults: found });
      if (found.length) setSection(sectionOf(found[0]));
      setFocusOn({ at: "trouble" });
    }
  }

  const next = SECTIONS[SECTIONS.indexOf(section) + 1];
  return html`<${Faults.Provider} value=${faults}>
    <div class="stack editor" onInput=${({ target }) => mended(target.id)}>
      ${recovered && html`<p class="notice info cluster spread">Your unsaved changes from last time are back.
        <button type="button" class="small" onClick=${discard}>Discard them</button></p>`}
      ${trouble && html`<div id="trouble" tabindex="-1"><${Trouble} ...${trouble} goTo=${goTo} save=${save} /></div>`}
      <nav class="editor-tabs" aria-label="Parts of the setting">
        ${SECTIONS.map((each) => {
          const rows = draft[each.parts[0]];
          return html`<button type="button" class="small" aria-pressed=${each === section} onClick=${() => setSection(each)}>
            ${each.title}
            ${Array.isArray(rows) && html`<span class="muted number">${rows.length}</span>`}
            ${faults.some((fault) => sectionOf(fault) === each) && html`<span class="amiss"><${Icon} name="warning" /><span class="sr-only">needs mending</span></span>`}
          </button>`;
        })}
      </nav>
      <h2 id="section" tabindex="-1">${section.title}</h2>
      <${section.Body} key=${section.title} draft=${draft} set=${set} />
      <datalist id="homes">${draft.places.map((place) => html`<option value=${place.name} />`)}</datalist>
      <div class="step-actions">
        ${next && html`<button type="button" onClick=${() => (setSection(next), setFocusOn({ at: "section" }))}>Next: ${next.title}<${Icon} name="right" /></button>`}
        <button type="button" class="primary" aria-disabled=${saving} onClick=${() => save({})}>${saving ? "Saving…" : "Save"}</button>
      </div>
    </div>
  <//>`;
}

const root = document.getElementById("setting-editor");
// A page that comes back from the browser's history would still be "Saving…" an old version.
addEventListener("pageshow", (event) => event.persisted && location.reload());
try {
  const setting = frame.id ? await api.get(`settings/${frame.id}/`) : blankSetting(frame.rankWords);
  render(html`<${Editor} saved=${draftOf(setting)} unsaved=${shelf.get()} />`, root);
} catch (problem) {
  render(html`<p class="notice bad" role="alert">${problem.message} Reload the page to open the editor.</p>`, root);
}
