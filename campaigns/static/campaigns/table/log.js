import { isTableOffer as isTableEvent, useTable } from "./context.js";
import { Icon, seatClass, SeatMark } from "./marks.js";
import { Named } from "./names.js";
import { Scroller } from "./scroller.js";
import { TextTools, unsummed } from "./texts.js";
import { html } from "./ui.js";
import { KeepButton } from "./world.js";

function Line({ event }) {
  const table = useTable();
  const own = table.game.line?.(event, table);
  if (own === null) return null;
  const seated = event.seat !== null && event.seat < table.snapshot.seats.length;
  const said = event.withdrawn ? [] : (event.texts ?? []).filter((text) => !text.hidden && !unsummed(text));
  const classes = [
    "log-line",
    seatClass(event.seat),
    own === undefined && "log-plain",
    isTableEvent(event) && "log-table",
    event.withdrawn && "withdrawn",
  ];
  return html`<li class=${classes.filter(Boolean).join(" ")} data-type=${event.type}>
    ${own === undefined && html`<span class="log-mark">${seated && html`<${SeatMark} seat=${event.seat} />`}</span>`}
    <div class="log-words">
      ${event.withdrawn && html`<span class="sr-only">Undone: </span>`}${own ?? (said.length ? html`<${Named} dir="ltr" text=${event.text} />` : html`<span dir="ltr">${event.text}</span>`)}
      ${Array.isArray(event.audience) && html` <span class="log-secret" role="img" aria-label="Not everyone can see this" title="Not everyone can see this"><${Icon} name="lock" /></span>`}
    </div>
    ${said.length > 0 && html`<${KeepButton} words=${said.map((text) => text.words).join("\n")} by=${seated ? table.name(event.seat) : ""} seq=${event.seq} secret=${Array.isArray(event.audience)} />`}
    <${TextTools} event=${event} />
  </li>`;
}

export function Log({ title = "Log" }) {
  const { events, session } = useTable();
  const { history, absence } = session;
  const firstMissed = absence?.missed[0];
  return html`<section class="log card flat" aria-label=${title}>
    <h2 class="eyebrow">${title}</h2>
    <${Scroller} label=${title} first=${events[0]?.id} last=${events.at(-1)?.id} loadOlder=${history.hasOlder && (() => history.loadOlder())}>
      <ol class="plain">
        ${events.flatMap((event) => [
          ...(event.id === firstMissed?.id ? [html`<li class="log-break" key="away">Since you were away</li>`] : []),
          html`<${Line} key=${event.id} event=${event} />`,
        ])}
      </ol>
      ${!events.length && html`<p class="muted small">Everything that happens at this table is written here.</p>`}
    <//>
  </section>`;
}
