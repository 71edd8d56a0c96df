// What did not get through: a refusal with no form to stand in, and words whose question has closed.
import { useTable } from "./context.js";
import { questionOf } from "./drafts.js";
import { CopyButton, Icon } from "./marks.js";
import { html, useLayoutEffect, useRef } from "./ui.js";
import { useWatched } from "./watched.js";

export function Refused() {
  const { session } = useTable();
  const refusal = session.strayRefusal;
  const notice = useRef();
  useLayoutEffect(() => void notice.current?.scrollIntoView({ block: "nearest" }), [refusal]);
  if (!refusal) return null;
  return html`<div class="notice bad banner" role="alert" ref=${notice}>
    <${Icon} name="warning" />
    <p class="grow"><span class="sr-only">${refusal.label}: </span>${refusal.problem.detail}</p>
    <button type="button" class="quiet small" aria-label="Dismiss" onClick=${() => session.outbox.forgetRefusal()}><${Icon} name="close" /></button>
  </div>`;
}

export function UnsentWords() {
  const { session, snapshot, seat } = useTable();
  const drafts = useWatched(session.drafts);
  if (snapshot.status === "paused") return null;
  const open = [...snapshot.offers.map(questionOf), ...session.outbox.entries.map((entry) => entry.question)];
  const left = drafts.apartFrom(open).filter((draft) => draft.words && (session.only === null || draft.seat === seat));
  return left.map(
    (draft) => html`<div class="notice unsent-words" data-copies key=${draft.question}>
      <p class="small muted">Play moved on before you sent this, for “${draft.label}”.</p>
      <blockquote class="written">${draft.words}</blockquote>
      <div class="cluster">
        <${CopyButton} class="small" />
        <button type="button" class="small quiet" onClick=${() => drafts.discard(draft.question)}>Throw it away</button>
      </div>
    </div>`,
  );
}
