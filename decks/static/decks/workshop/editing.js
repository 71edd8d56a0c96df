// What every editor does: keep unsaved work, ask the server about it, save it, copy it and delete it.
import { api } from "../../campaigns/table/api.js";
import { isolated } from "../../campaigns/table/direction.js";
import { Kept } from "../../campaigns/table/kept.js";
import { Icon } from "../../campaigns/table/marks.js";
import { Changed, Clashes, merge, saveOver } from "../../campaigns/table/saving.js";
import { html, useEffect, useState } from "../../campaigns/table/ui.js";
import { humanize } from "../../campaigns/table/words.js";
import { Words } from "./controls.js";
import { here, pageOf, reloadShelves } from "./place.js";

const PAUSE = 120;
const RETRY = 3000;
const LABELS = { description: "Notes", rows: "Map" };

/** The latest answer to `ask`, asked again when `question` changes. An overtaken answer is dropped. */
export function useAnswer(ask, question) {
  const [state, setState] = useState({});
  const key = JSON.stringify(question);
  useEffect(() => {
    let wanted = true;
    let timer = setTimeout(async function attempt() {
      try {
        const answer = await ask();
        if (wanted) setState({ answer, key });
      } catch (problem) {
        if (!wanted) return;
        setState((before) => ({ ...before, problem }));
        if (problem.passing) timer = setTimeout(attempt, RETRY);
      }
    }, state.answer ? PAUSE : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key]);
  return { ...state, fresh: state.key === key };
}

const storageKey = (kind, row) => `workshop:${here.member}:${kind}:${row?.id ?? "new"}`;
const kept = (key) => new Kept(key, null).get();
const keep = (key, draft) => new Kept(key, null).set(draft);

/**
 * `fieldsOf(row)` gives what can be edited, and is called with {} for a new row. `mend(draft)` drops from
 * kept work whatever has been deleted since. `describe(name, value)` words a field that has two versions.
 */
export function useEditor(kind, first, fieldsOf, mend = (draft) => draft, describe) {
  const [row, setRow] = useState(first);
  const saved = fieldsOf(row ?? {});
  const key = storageKey(kind, row);
  const [restored, setRestored] = useState(() => Boolean(kept(key)));
  // Kept work may be older than what is saved now.
  const [opened] = useState(() => merge(kept(`${key}:base`) ?? saved, { ...saved, ...kept(key) }, saved));
  const [draft, setDraft] = useState(() => mend(opened.merged));
  const [clashes, setClashes] = useState(opened.clashes);
  const [status, setStatus] = useState({});
  const dirty = JSON.stringify(draft) !== JSON.stringify(saved);
  const mine = !row || row.may_edit;
  useEffect(() => keep(key, dirty ? draft : null), [key, draft, dirty]);
  // Until a clash has been settled, a reload must find it again.
  useEffect(() => void (clashes.length || keep(`${key}:base`, dirty ? saved : null)), [key, row, dirty, clashes]);

  function adopt(next, sent) {
    keep(key, null);
    keep(`${key}:base`, null);
    setClashes([]);
    if (next.id !== row?.id) history.replaceState(null, "", pageOf(`${kind}/${next.id}/${location.hash}`));
    document.title = `${next.name} · ${document.title.split(" · ").at(-1)}`;
    setRow(next);
    setRestored(false);
    // Whatever was typed while the request was on its way stays.
    setDraft((now) => (sent && now !== sent ? merge(sent, now, fieldsOf(next)).merged : fieldsOf(next)));
    return next;
  }

  async function attempt(work, done) {
    if (status.busy) return null;
    setStatus({ busy: true });
    try {
      const result = await work();
      setStatus({ done: typeof done === "function" ? done(result) : done });
      return result;
    } catch (problem) {
      setStatus({ problem });
      return null;
    }
  }

  function copy(extra) {
    const name = draft.name === row.name ? `${row.name.slice(0, 93)} (copy)` : draft.name;
    const description = row.builtin && draft.description === row.description ? "" : draft.description;
    const character = draft.character === row.character ? null : draft.character;
    const body = { ...draft, ...extra, name, description, character, campaign: here.campaign };
    return attempt(async () => adopt(await api.post(`${kind}/`, body)), "Saved as your own copy.");
  }

  function save(extra) {
    if (!mine) return copy(extra);
    const bodyOf = (fields) => ({ ...fields, ...extra, name: fields.name.trim() || extra?.name, campaign: here.campaign });
    const send = () => (row ? saveChanges(bodyOf) : api.post(`${kind}/`, bodyOf(draft)));
    return attempt(async () => adopt(await send(), draft), "Saved.");
  }

  async function saveChanges(bodyOf) {
    let overtaken = false;
    const theirs = (now) => ((overtaken ||= now.updated_at !== row.updated_at), fieldsOf(now));
    try {
      // Their version may use cards, tracks or decks that were made after this page loaded.
      return await saveOver(`${kind}/${row.id}/`, { base: saved, yours: draft, fieldsOf: theirs, bodyOf }).finally(() => overtaken && reloadShelves());
    } catch (problem) {
      if (!(problem instanceof Changed)) throw problem;
      setRow(problem.row);
      setDraft((now) => merge(draft, now, problem.merged).merged);
      setClashes(problem.clashes);
      scrollTo(0, 0);
      throw problem;
    }
  }

  function remove() {
    if (!confirm(`Delete “${row.name}” for good?`)) return;
    attempt(async () => {
      await api.delete(`${kind}/${row.id}/`);
      keep(key, null);
      location.assign(pageOf(`${kind}/`));
    });
  }

  return {
    row, draft, dirty, mine, status, restored, clashes, describe, save, copy, remove, adopt, attempt,
    take({ name, theirs }) {
      setDraft((now) => ({ ...now, [name]: theirs }));
      setClashes(clashes.filter((each) => each.name !== name));
      setStatus({});
    },
    change(fields) {
      setDraft((now) => ({ ...now, ...(typeof fields === "function" ? fields(now) : fields) }));
      setStatus((now) => (now.busy ? now : {}));
    },
    discard() {
      setDraft(saved);
      setClashes([]);
      setRestored(false);
      setStatus({});
    },
  };
}

export function Name({ editor, placeholder }) {
  return html`<${Words} label="Name" name="name" value=${editor.draft.name} placeholder=${placeholder} onChange=${(name) => editor.change({ name })} />`;
}

/** The title, where the thing comes from, and what can be done with it as a whole. */
export function EditorHead({ editor, noun, extra, children }) {
  const { row, draft } = editor;
  const origin = row?.builtin ? "In the box" : row?.author_name && `By ${isolated(row.author_name)}`;
  return html`
    <div class="page-head">
      <div class="deck-tile-head">
        ${row?.portrait && html`<img class="portrait" src=${row.portrait} alt="" />`}
        <div>
          <h1>${draft.name.trim() || `New ${noun}`}</h1>
          ${row && html`<p class="small muted">${[origin, !editor.mine && "Try out changes freely: the original stays as it is"].filter(Boolean).join(" · ")}</p>`}
        </div>
      </div>
      <div class="cluster">
        ${children}
        ${row?.may_edit && html`
          <button class="small" onClick=${() => editor.copy(extra)}><${Icon} name="copy" />Copy</button>
          <button class="small danger" onClick=${editor.remove}><${Icon} name="trash" />Delete</button>`}
      </div>
    </div>
    ${editor.restored && editor.dirty && html`<p class="notice info kept-work">
      These are the changes that you left unsaved. <button class="small" onClick=${editor.discard}>Discard them</button>
    </p>`}
    ${editor.clashes.length > 0 && html`<div class="notice warn clashes" role="alert">
      <p>This ${noun} was changed while you were editing it. Your versions are in the editor, and saving keeps them.</p>
      <${Clashes} clashes=${editor.clashes} onTake=${editor.take} describe=${editor.describe} labelOf=${(name) => LABELS[name] ?? humanize(name)} />
    </div>`}`;
}

/** The name is often a long way from the Save button. */
function saveOrAskForName(editor) {
  if (editor.draft.name.trim()) return editor.save();
  editor.attempt(() => Promise.reject({ detail: "Give it a name, then save it." }));
  document.querySelector("#workshop [name=name]").focus();
}

/** Stays in sight, and says whether the thing could be played and whether it is saved. `next` is what to do with it then. */
export function SaveBar({ editor, problems, trouble, ready, next, label = "Save", onSave = () => saveOrAskForName(editor) }) {
  const { status, dirty, row } = editor;
  const failure = status.problem ?? trouble;
  let [tone, icon, words] = ["good", "check", ready];
  if (failure) [tone, icon, words] = ["bad", "warning", failure.detail];
  else if (!problems) [tone, icon, words] = ["", "hourglass", "Checking…"];
  else if (problems.length) [tone, icon, words] = ["warn", "warning", problems[0]];
  const settled = row && editor.mine && !dirty;
  const onward = here.plays && row && !dirty && problems?.length === 0 && next;
  return html`<div class="save-bar ${tone} ${row && !dirty && !failure && !status.done ? "resting" : ""}">
    <p class="grow" role="status">
      <${Icon} name=${icon} /><span>${status.done && !dirty && html`<b>${status.done} </b>`}${words}</span>
    </p>
    ${row && dirty && html`<button class="quiet small" aria-label="Discard changes" onClick=${editor.discard}><${Icon} name="undo" /><span class="roomy">Discard</span></button>`}
    ${onward && html`<button class="onward ${settled ? "primary" : ""}" aria-disabled=${Boolean(status.busy)} onClick=${() => editor.attempt(() => next.go(row))}>${next.label}</button>`}
    ${here.plays && html`<button class=${settled ? "quiet" : "primary"} aria-disabled=${Boolean(status.busy || settled)} onClick=${() => settled || onSave()}>
      ${settled ? "Saved" : editor.mine ? label : "Save a copy"}
    </button>`}
  </div>`;
}

/** What an edit will reach. */
export function Uses({ kind, row }) {
  const { answer } = useAnswer(() => (row ? api.all(`${kind}/${row.id}/uses/`) : []), row?.id);
  if (!answer?.length) return null;
  return html`<p class="small muted">
    Part of ${answer.map((user, at) => html`${at ? ", " : ""}<a href=${pageOf(`${user.kind}s/${user.id}/`)}>${user.name}</a>`)}.
    ${row.may_edit && " A change reaches them at once, but no fight under way."}
  </p>`;
}
