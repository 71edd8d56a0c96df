// Writing a note or a punishment. The server words and checks each draft as it changes.
import { Actions, choices, html, Icon, OfferButton, useDraft, useId, useLayoutEffect, useMemo, useTable } from "../campaigns/table/kit.js";
import { useAnswer } from "./asking.js";
import { fitted, Parts, Rounds, Select } from "./menus.js";
import { Sticky } from "./notes.js";
import { useSpotlight } from "./spotlight.js";

const TYPING_PAUSE = 200;
const UNTITLED = "A new rule";
const UNENFORCED = "The board does not enforce words alone. The players do, by accusing whoever breaks them.";

const wantsForfeit = (...parts) => JSON.stringify(parts).includes('"kind":"forfeit"');

const useComposer = (offer) => useAnswer(offer.id, (api, path) => api.get(`${path}composer/`));

function usePreview(offer, kind, args) {
  const body = { seat: offer.seat, [kind]: args };
  return useAnswer(JSON.stringify([offer.id, body]), (api, path) => api.post(`${path}preview/`, body), TYPING_PAUSE);
}

function Words({ schema, title = schema.title, value, onChange, placeholder, help }) {
  const id = useId();
  const { session } = useTable();
  const over = [...(value ?? "")].length - schema.maxLength;
  return html`<div class="ask">
    <label class="ask-title" for=${id}>${title}</label>
    <textarea id=${id} rows="1" value=${value ?? ""} placeholder=${placeholder} aria-describedby=${help && `${id}-help`} onInput=${({ target }) => (onChange(target.value), session.typed())} />
    ${help && html`<p class="ask-help" id="${id}-help">${help}</p>`}
    ${over > 0 && html`<p class="ask-help ask-over">${over} characters too many.</p>`}
  </div>`;
}

/** The form's foot: why the draft cannot be, or was not, accepted, and the button that sends it. */
function Send({ offer, preview, children }) {
  const table = useTable();
  useLayoutEffect(() => table.session.showsRefusalOf(offer), []);
  const doubt = preview.answer?.problem ?? preview.problem;
  const refusal = table.problem(offer);
  return html`<${Actions} class="composer-send">
    <div aria-live="polite">
      ${(doubt ?? refusal) && html`<p class="notice small ${refusal ? "bad" : "warn"}"><${Icon} name="warning" /> <span>${(doubt ?? refusal).detail}</span></p>`}
    </div>
    <button class="primary" aria-disabled=${Boolean(table.sending(offer))}>${children}</button>
    <${OfferButton} offer=${table.offer("decline")} class="quiet small" />
  <//>`;
}

/** A rewrite starts from what is before the table. */
function written({ rule }) {
  return rule ? { text: rule.text, clauses: rule.clauses, rounds: rule.rounds, punishment: rule.punishment?.effects, forfeit: rule.forfeit, replaces: rule.replaces } : {};
}

export function NoteComposer({ offer }) {
  const table = useTable();
  const { motion } = table.view;
  const [changes, change] = useDraft(offer);
  const draft = { ...written(motion), ...changes };
  const { text = "", clauses = [], rounds, punishment = [], forfeit } = draft;
  const fields = offer.schema.properties;
  const replaceable = fields.replaces ? choices(offer, "replaces") : [];
  const replaces = draft.replaces ?? replaceable[0]?.value;
  const forfeits = wantsForfeit(clauses, punishment);
  const rule = { clauses, rounds, punishment, replaces, forfeit: (forfeits && forfeit?.trim()) || undefined };
  const { answer: composer, problem: noMenus } = useComposer(offer);
  const preview = usePreview(offer, "note", { ...rule, text: UNTITLED });
  const seen = preview.answer;
  useSpotlight("draft", useMemo(() => (seen?.marked.length ? { marked: seen.marked, fixtures: seen.fixtures, assassins: seen.assassins } : undefined), [seen]));

  function start(sample) {
    const ownWords = text.trim() && !composer.samples.some((each) => each.text === text);
    change({ text: ownWords && sample.clauses.length ? text : sample.text, clauses: sample.clauses, punishment: sample.punishment });
  }

  function onSubmit(event) {
    event.preventDefault();
    table.send(offer, { ...rule, text: text.trim() || (clauses.length ? UNTITLED : "") });
  }

  return html`<form class="composer" data-offer=${offer.type} aria-label=${offer.label} onSubmit=${onSubmit}>
    <div class="samples" role="group" aria-label="Start from a sample">
      <div class="samples-list">
        ${composer?.samples.map((sample) => html`<button type="button" class="small" key=${sample.key} aria-pressed=${sample.text === text} onClick=${() => start(sample)}>${sample.text}</button>`)}
        ${!composer && html`<p class="muted small">${noMenus ? `${noMenus.detail} Free text still works.` : "Fetching the samples…"}</p>`}
      </div>
    </div>
    <div class="composer-preview ${preview.fresh ? "" : "stale"}" aria-live="polite">
      ${clauses.length > 0 && html`<${Sticky} author=${offer.seat} wording=${seen?.wording ?? []} />`}
    </div>
    <div class="composer-form offer">
      ${composer && html`<${Parts} menu=${composer.clauses} value=${clauses} add=${clauses.length ? undefined : "Build a rule the board enforces"} onChange=${(parts) => change({ clauses: parts })} />`}
      <${Words} schema=${fields.text} title=${clauses.length ? "Its heading" : "Or a rule in your own words"} value=${text} placeholder="Anything at all" help=${clauses.length ? undefined : UNENFORCED} onChange=${(words) => change({ text: words })} />
      ${composer &&
      (seen?.breakable || punishment.length > 0) &&
      html`<${Parts} menu=${composer.punishment} value=${punishment} add=${punishment.length ? undefined : "Set its punishment now"} onChange=${(parts) => change({ punishment: parts })} />`}
      ${forfeits && html`<${Words} schema=${fields.forfeit} value=${forfeit} placeholder="Sing a sea shanty" onChange=${(words) => change({ forfeit: words })} />`}
      <div class="part-menus">
        <${Rounds} schema=${fields.rounds} value=${rounds} onChange=${(count) => change({ rounds: count })} />
        ${fields.replaces && html`<${Select} title=${fields.replaces.title} options=${replaceable} value=${replaces} onChange=${(number) => change({ replaces: number })} />`}
      </div>
    </div>
    <${Send} offer=${offer} preview=${preview}>${offer.type === "propose" ? "Put it to the vote" : "Rewrite it"}<//>
  </form>`;
}

export function PunishmentComposer({ offer }) {
  const table = useTable();
  const { position, motion } = table.view;
  const [changes, change] = useDraft(offer);
  const usual = motion.punishment ?? position.notes.find(({ number }) => number === motion.note)?.rule.punishment;
  const { answer: composer } = useComposer(offer);
  const menu = composer && { ...composer.punishment, least: 1 };
  const { effects = usual?.effects ?? (menu ? [fitted(menu.menus)] : []), forfeit = usual?.forfeit } = changes;
  const forfeits = wantsForfeit(effects);
  const args = { effects, forfeit: (forfeits && forfeit?.trim()) || undefined };
  const preview = usePreview(offer, "punishment", args);
  return html`<form class="composer" data-offer="punish" aria-label=${offer.label} onSubmit=${(event) => (event.preventDefault(), table.send(offer, args))}>
    <div class="composer-preview ${preview.fresh ? "" : "stale"}" aria-live="polite">
      <${Sticky} author=${offer.seat} wording=${preview.answer?.wording ?? []} />
    </div>
    <div class="composer-form offer">
      ${menu && html`<${Parts} menu=${menu} value=${effects} onChange=${(parts) => change({ effects: parts })} />`}
      ${forfeits && html`<${Words} schema=${offer.schema.properties.forfeit} value=${forfeit} placeholder="Sing a sea shanty" onChange=${(words) => change({ forfeit: words })} />`}
    </div>
    <${Send} offer=${offer} preview=${preview}>${offer.awaited ? "Put it to the vote" : "Rewrite it"}<//>
  </form>`;
}
