// The table's own affairs, out of the game's way.
import { SoundSwitch } from "./alerts.js";
import { api } from "./api.js";
import { isTableOffer, useRequest, useTable } from "./context.js";
import { Corrections } from "./corrections.js";
import { Dialog } from "./dialog.js";
import { OfferButton } from "./forms.js";
import { HouseRules } from "./house-rules.js";
import { Icon, RuleLink, Trouble } from "./marks.js";
import { OfferTray } from "./prompt.js";
import { ShowButton } from "./shown.js";
import { html, useState } from "./ui.js";
import { Refused } from "./unsent.js";

const GROUPS = [
  { title: "Take a break", icon: "pause", types: ["table.pause", "table.resume", "table.steer"] },
  { title: "Keep things moving", icon: "skip", types: ["table.skip", "table.pace"] },
  { title: "Seats", icon: "users", types: ["table.join", "table.take", "table.take_back", "table.hand_over"] },
];
const ELSEWHERE = ["table.undo", "table.consent", "table.withdraw"];

function Ending({ onDone }) {
  const { session, snapshot } = useTable();
  const [sure, setSure] = useState(false);
  const request = useRequest();
  const end = async () => (await request.run(() => api.post(`${session.path}end/`))) && onDone();
  const lobby = snapshot.status === "lobby";
  if (!sure)
    return html`<button type="button" class="danger small" onClick=${() => setSure(true)}><${Icon} name="flag" /> ${lobby ? "Close this lobby…" : "End the session…"}</button>`;
  return html`<div class="notice warn stack tight">
    <p>${lobby ? "The lobby closes, and nothing is played." : snapshot.parent ? `This game is called off, and play goes back to ${page.parentTitle} with no outcome.` : "The game goes to its ending and is then scored, or is called off if nobody has played. A finished session cannot be undone."}</p>
    <${Trouble} problem=${request.problem} />
    <div class="cluster">
      <button type="button" class="danger" aria-disabled=${request.busy} onClick=${end}>${lobby ? "Close the lobby" : "End the session"}</button>
      <button type="button" class="quiet" ref=${(button) => document.activeElement === document.body && button?.focus()} onClick=${() => setSure(false)}>Not yet</button>
    </div>
  </div>`;
}

function SharedScreen({ onDone }) {
  const { session, seat } = useTable();
  const hiding = session.only !== null;
  function toggle() {
    session.shared.set(!hiding);
    onDone();
    session.narrow(hiding ? null : seat);
  }
  return html`<label class="check">
    <input type="checkbox" checked=${hiding} onChange=${toggle} /> Friends share this screen: hide my seats from each other
  </label>`;
}

function Sheet({ onClose }) {
  const { session, snapshot, page, game, mine } = useTable();
  const offers =
    snapshot.status === "lobby"
      ? []
      : snapshot.offers.filter((offer) => isTableOffer(offer) && !ELSEWHERE.includes(offer.type));
  const others = offers
    .map((offer) => offer.type)
    .filter((type) => !GROUPS.some((group) => group.types.includes(type)));
  const open = snapshot.status !== "finished";
  // A replay shows all of the account's seats, which friends who share a screen must not see in mid-game.
  const replayable = snapshot.view !== null && (!open || session.only === null);
  return html`<${Dialog} title="This table" onClose=${onClose}>
    <${Refused} />
    <${ShowButton} onDone=${onClose} />
    ${[...GROUPS, { title: "More", icon: "more", types: others }].map((group) => {
      const members = offers.filter((offer) => group.types.includes(offer.type));
      return (
        members.length > 0 &&
        html`<section key=${group.title}>
          <h3 class="eyebrow"><${Icon} name=${group.icon} /> ${group.title}</h3>
          <${OfferTray} offers=${members} label=${group.title} onSent=${onClose} explained />
        </section>`
      );
    })}
    <${HouseRules} />
    ${snapshot.me?.is_host && html`<${Corrections} onDone=${onClose} />`}
    <section>
      <h3 class="eyebrow"><${Icon} name="sound" /> On this device</h3>
      <${SoundSwitch} />
      <button type="button" class="quiet small" data-switch-theme><${Icon} name="moon" /> Switch between light and dark</button>
      ${open && game.secret && mine.length > 1 && html`<${SharedScreen} onDone=${onClose} />`}
    </section>
    <footer class="cluster spread sheet-foot">
      <div class="cluster">
        <${RuleLink}><${Icon} name="book" />Rules<//>
        <a class="rule-link" href=${page.campaign.url}><${Icon} name="home" />The campaign</a>
        ${replayable && html`<a class="rule-link" href=${page.replay}><${Icon} name="play" />Replay</a>`}
      </div>
      ${open && snapshot.me?.is_host && html`<${Ending} onDone=${onClose} />`}
    </footer>
  <//>`;
}

/** A free undo is one tap. One that troubles the others comes with help, and is shown first. */
export function UndoButton() {
  const { tableOffers, events, mine } = useTable();
  const [asking, setAsking] = useState(null);
  const [offer] = tableOffers("table.undo");
  if (!offer) return null;
  const face = html`<${Icon} name="undo" /><span class="wide-only">Undo</span>`;
  const named = { class: "small", "aria-label": offer.label, title: offer.label };
  if (!offer.help) return html`<${OfferButton} offer=${offer} ...${named}>${face}<//>`;
  const own = events.findLast((event) => mine.includes(event.seat) && !event.withdrawn && !isTableOffer(event));
  return html`<button type="button" ...${named} aria-haspopup="dialog" onClick=${() => setAsking(offer.id)}>${face}</button>
    ${
      asking === offer.id &&
      html`<${Dialog} title="Ask to undo?" onClose=${() => setAsking(null)}>
      ${own && html`<p class="small muted">Your latest line in the log:</p><blockquote class="written">${own.text}</blockquote>`}
      <p>${offer.help} All that has happened since your last step is undone too.</p>
      <div class="cluster">
        <${OfferButton} offer=${offer} class="primary">Ask the table<//>
        <button type="button" class="quiet" onClick=${() => setAsking(null)}>Not now</button>
      </div>
    <//>`
    }`;
}

export function Menu() {
  const [open, setOpen] = useState(false);
  return html`<button type="button" class="small" aria-haspopup="dialog" aria-label="Table menu" onClick=${() => setOpen(true)}><${Icon} name="more" /><span class="wide-only">Table</span></button>
    ${open && html`<${Sheet} onClose=${() => setOpen(false)} />`}`;
}
