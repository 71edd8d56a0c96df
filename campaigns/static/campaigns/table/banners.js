// Notices above the table: the link, a pause, a request to undo, a vote to skip, and what was missed.
import { useNewEvents, useTable } from "./context.js";
import { OfferButton } from "./forms.js";
import { Icon, SeatName } from "./marks.js";
import { Pane } from "./pane.js";
import { html, useEffect, useState } from "./ui.js";
import { counted, listed } from "./words.js";

const BLIP = 1500;
const RECAP = 4;

const Banner = ({ tone, icon, name, children, actions }) => html`<div class="notice banner ${tone}" data-banner=${name}>
  <${Icon} name=${icon} />
  <div class="grow">${children}</div>
  ${actions}
</div>`;

function Connection() {
  const { session } = useTable();
  const { link, outbox } = session;
  const cut = link.state === "offline" && !session.reachable;
  // Most drops mend at once, and a banner for each would only shake the page.
  const [lasting, setLasting] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLasting(cut), cut ? BLIP : 0);
    return () => clearTimeout(timer);
  }, [cut]);
  if (!(cut && lasting) && !outbox.unsent.length) return null;
  return html`<${Banner} tone="warn" icon="plug" name="offline" actions=${cut && html`<button type="button" class="small" onClick=${() => link.hurry()}>Try now</button>`}>
    <p><strong>${cut ? "You are offline." : "The server is slow to answer."}</strong> Still trying. What you type is kept.</p>
    ${outbox.unsent.map(
      (entry) => html`<p key=${entry.command.key}>
        Not sent yet: ${entry.label}. <button type="button" class="quiet small" onClick=${() => outbox.withdraw(entry)}>Stop trying</button>
      </p>`,
    )}
  <//>`;
}

function Pause() {
  const table = useTable();
  const { paused, steered, halted, imported } = table.snapshot.table;
  const resumeButton = (look) => html`<${OfferButton} offer=${table.tableOffers("table.resume")[0]} class=${look} />`;
  const resume = resumeButton("primary small");
  if (steered) {
    return html`<${Banner} tone="info" icon="heart" name="steered" actions=${resume}>
      <strong>Let's steer away from this.</strong> Someone at the table asked, and nobody is told who. No reason is owed. Go on when everyone is ready.
    <//>`;
  }
  if (paused && imported) {
    const missing = table.snapshot.seats.filter((seat) => seat.member !== null && seat.user === null);
    const names = new Set(missing.map((seat) => table.session.company.nameOf(seat.member)));
    return html`<${Banner} tone="info" icon="pause" name="paused" actions=${resumeButton("small")}>
      <strong>Waiting for ${names.size ? listed([...names]) : "everyone"} to arrive.</strong> Play goes on when every seat has been claimed. Resuming sooner starts the clocks for all.
    <//>`;
  }
  if (paused)
    return html`<${Banner} tone="info" icon="pause" name="paused" actions=${resume}><strong>Paused.</strong> The clocks have stopped.<//>`;
  return halted && html`<${Banner} tone="warn" icon="hourglass" name="halted">${halted}<//>`;
}

function Undo() {
  const table = useTable();
  const { undo } = table.snapshot.table;
  if (!undo) return null;
  const { company } = table.session;
  const steps = table.events.filter(
    (event) => event.seq > undo.to_seq && !event.withdrawn && !event.type.startsWith("table."),
  );
  const awaited = undo.needed.filter((member) => !undo.agreed.includes(member)).map((member) => company.nameOf(member));
  const [consent] = table.tableOffers("table.consent");
  const answers = html`<${OfferButton} offer=${consent} args=${{ agree: true }} class="primary small">Allow it<//>
    <${OfferButton} offer=${consent} args=${{ agree: false }} class="small">Refuse<//>
    <${OfferButton} offer=${table.tableOffers("table.withdraw")[0]} class="small">Withdraw<//>`;
  return html`<${Banner} tone="accent" icon="undo" name="undo" actions=${html`<div class="cluster">${answers}</div>`}>
    <p><strong>${company.nameOf(undo.by)} asks to undo:</strong></p>
    <${Lines} events=${steps.slice(0, RECAP)} />
    ${steps.length > RECAP && html`<p class="small">And ${counted(steps.length - RECAP, "later line")} of the log.</p>`}
    ${awaited.length > 0 && html`<p class="small">Still to agree: ${listed(awaited)}.</p>`}
  <//>`;
}

function Lapsed() {
  const { snapshot } = useTable();
  const [lapsed, setLapsed] = useState(false);
  useNewEvents((events) => {
    const last = events.findLast(({ type }) => type.startsWith("table.undo"));
    if (last) setLapsed(last.type === "table.undo_lapsed" && last.data.by === snapshot.me?.member);
  });
  if (!lapsed) return null;
  return html`<${Banner} tone="info" icon="undo" name="lapsed" actions=${html`<button type="button" class="small" onClick=${() => setLapsed(false)}>Got it</button>`}>
    <strong>Nothing was undone.</strong> Play moved on before everyone had agreed.
  <//>`;
}

function Skips() {
  const table = useTable();
  return table.snapshot.table.skips.map(({ seat, by, needed }) => {
    const offer = table.skipOffer(seat);
    return html`<${Banner} key=${seat} tone="accent" icon="skip" name="skip" actions=${html`<${OfferButton} offer=${offer} class="small">Agree to skip<//>`}>
      ${listed(by.map((member) => table.session.company.nameOf(member)))} would go on without <${SeatName} seat=${seat} /> (${by.length} of ${needed} votes).
      ${table.mine.includes(seat) && " Make your move to keep it."}
    <//>`;
  });
}

const Lines = ({ events }) => html`<ul class="banner-lines">
  ${events.length > RECAP && html`<li class="muted">${counted(events.length - RECAP, "earlier line")} in the log, then:</li>`}
  ${events.slice(-RECAP).map((event) => html`<li key=${event.id}><span>${event.text}</span></li>`)}
</ul>`;

function Missed() {
  const { session, snapshot } = useTable();
  const missed = session.absence.missed.filter((event) => event.type !== "table.imported");
  if (!missed.length || snapshot.status === "finished") return null;
  const dismiss = () => (session.absence.dismiss(), session.changed());
  return html`<${Banner} tone="" icon="scroll" name="missed" actions=${html`<button type="button" class="small" onClick=${dismiss}>Got it</button>`}>
    <p><strong>Since you were away</strong></p>
    <${Lines} events=${missed} />
  <//>`;
}

export const Banners = () =>
  html`<${Pane} class="banners" aria-live="polite"><${Undo} /><${Skips} /><${Pause} /><${Connection} /><${Lapsed} /><${Missed} /><//>`;
