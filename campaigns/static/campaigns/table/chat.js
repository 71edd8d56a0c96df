// Side chat, and who is present.
import { formatMoment } from "../site/times.js";
import { freshKey } from "./api.js";
import { useRequest, useTable } from "./context.js";
import { useKept } from "./kept.js";
import { Icon, seatClass, Trouble } from "./marks.js";
import { Named } from "./names.js";
import { Scroller } from "./scroller.js";
import { html, useRef } from "./ui.js";
import { listed } from "./words.js";
import { KeepButton } from "./world.js";

export function HideButton({ line, onHide }) {
  const title = line.hidden ? "Show this message again" : "Hide this message";
  return html`<button type="button" class="quiet small line-tool" aria-label=${title} title=${title} onClick=${onHide}><${Icon} name=${line.hidden ? "eye" : "hide"} /></button>`;
}

function ChatLine({ line, onHide }) {
  const { snapshot } = useTable();
  const seat = snapshot.seats.find((each) => each.member === line.member)?.seat;
  return html`<li class="log-line">
    <p class="log-words" title=${formatMoment(line.at)}>
      <bdi class="seat-name ${seatClass(seat)}">${line.name}</bdi> ${line.hidden ? html`<em class="muted">hidden by an owner</em>` : html`<${Named} text=${line.words} />`}
    </p>
    ${!line.hidden && html`<${KeepButton} words=${line.words} by=${line.name} />`}
    ${snapshot.me?.role === "owner" && html`<${HideButton} line=${line} onHide=${onHide} />`}
  </li>`;
}

/** `kept` names the draft, and `request` comes from `useRequest`. */
export function ChatForm({ company, kept, request, onTyped }) {
  // The key is kept with the words, so that sending them again after a failure posts them once.
  const [draft, setDraft] = useKept(kept, {});
  const latest = useRef();
  latest.current = draft;

  async function say(event) {
    event.preventDefault();
    if (!draft.words?.trim() || !(await request.run(() => company.say(draft.words, draft.key)))) return;
    // More may have been typed while it was on its way.
    const { words } = latest.current;
    const rest = words.startsWith(draft.words) ? words.slice(draft.words.length) : words;
    setDraft(rest ? { words: rest, key: freshKey() } : {});
  }

  function onInput({ target }) {
    setDraft({ words: target.value, key: freshKey() });
    onTyped?.();
  }

  return html`<${Trouble} problem=${request.problem} />
    <form class="chat-form" onSubmit=${say}>
      <input id="chat-words" type="text" aria-label="Chat message" placeholder="Say something" autocomplete="off" enterkeyhint="send" value=${draft.words ?? ""} onInput=${onInput} />
      <button aria-disabled=${request.busy}>Say</button>
    </form>`;
}

export function Chat() {
  const { session, snapshot } = useTable();
  const company = session.company;
  const request = useRequest();
  const others = (members) =>
    members.filter((member) => member !== snapshot.me?.member).map((member) => company.nameOf(member));
  const [present, typing] = [others(company.present), others(company.typing)];

  return html`<section class="chat card flat" id="chat" aria-label="Chat">
    <header class="chat-head">
      <h2 class="eyebrow">Chat</h2>
      <p class="chat-present">
        ${typing.length ? html`${listed(typing)} ${typing.length > 1 ? "are" : "is"} typing…` : present.length ? html`<span class="presence here" /> ${listed(present)}` : company.present.length > 0 && "Nobody else is here"}
      </p>
    </header>
    <${Scroller} label="Chat" first=${company.lines[0]?.id} last=${company.lines.at(-1)?.id} loadOlder=${company.older && (() => company.loadOlder())}>
      <ol class="plain">
        ${company.lines.map((line) => html`<${ChatLine} key=${line.id} line=${line} onHide=${() => request.run(() => company.hide(line, !line.hidden))} />`)}
      </ol>
      ${!company.lines.length && html`<p class="muted small">Table talk goes here, and stays out of the log.</p>`}
    <//>
    <${ChatForm} company=${company} kept=${`chat:${session.owner}`} request=${request} onTyped=${() => session.typed()} />
  </section>`;
}
