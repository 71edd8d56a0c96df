// The prompt: whose move it is, and what the viewer can do.
import { Absent } from "./absent.js";
import { Actions, Leading } from "./actions.js";
import { WaitingForChild } from "./child.js";
import { Clock } from "./clock.js";
import { isTableOffer, useTable } from "./context.js";
import { questionOf } from "./drafts.js";
import { useKeptFocus } from "./focus.js";
import { asksNothing, OfferButton, OfferForm } from "./forms.js";
import { useHint } from "./hints.js";
import { Icon, RuleLink, SeatName, SeatNames } from "./marks.js";
import { PaceForm } from "./pace.js";
import { Pane } from "./pane.js";
import { Refused, UnsentWords } from "./unsent.js";
import { html, useLayoutEffect, useRef, useState } from "./ui.js";

/** A longer heading may have to scroll, so the keyboard must be able to reach it. */
const LONG_HEADING = 120;

export function Help({ offer }) {
  if (!offer.help && !offer.rule) return null;
  return html`<p class="prompt-help">${offer.help} ${offer.rule && html`<${RuleLink} rule=${offer.rule} />`}</p>`;
}

function Answer({ offer, onSent }) {
  const Own = { "table.pace": PaceForm, ...useTable().game.forms }[offer.type];
  if (Own) return html`<${Own} offer=${offer} onSent=${onSent} />`;
  if (Own === null && !asksNothing(offer)) return html`<${Folded} offer=${offer} />`;
  return Own === null
    ? null
    : html`<${OfferForm} offer=${offer} submit=${isTableOffer(offer) ? offer.label : undefined} onSent=${onSent} />`;
}

/** Drawn only when opened, since such a list can run to hundreds of moves. */
function Folded({ offer }) {
  const [open, setOpen] = useState(false);
  return html`<details class="offer-more" onToggle=${({ target }) => setOpen(target.open)}>
    <summary>Choose from a list instead</summary>
    ${open && html`<${OfferForm} offer=${offer} />`}
  </details>`;
}

/** Offers as a row of buttons. One that asks something opens its form below. `explained` puts the help on the buttons. */
export function OfferTray({ offers, label, onSent, explained = false, pins = false }) {
  const { game, session } = useTable();
  const [chosen, choose] = useState(() => offers.filter((offer) => session.drafts.hasWords(offer)).map(questionOf)[0]);
  const open = offers.find((offer) => questionOf(offer) === chosen);
  const form = useRef();
  useKeptFocus();
  useLayoutEffect(() => void form.current?.scrollIntoView({ block: "nearest" }), [chosen]);
  if (!offers.length) return null;
  const title = (offer) => html`<span>
    ${offer.label}${explained && offer.help && html`<span class="help">${offer.help}</span>`}
  </span>`;
  return html`<div class="tray" role="group" aria-label=${label}>
    <div class="tray-buttons ${explained ? "explained" : ""}">
      ${offers.map((offer) =>
        asksNothing(offer) && !game.forms?.[offer.type]
          ? html`<${OfferButton} key=${questionOf(offer)} offer=${offer} class="small" title=${offer.help || undefined} onSent=${onSent}>${title(offer)}<//>`
          : html`<button type="button" class="small" key=${questionOf(offer)} data-opens=${offer.type} aria-expanded=${offer === open} onClick=${() => choose(offer === open ? null : questionOf(offer))}>
              ${title(offer)}<${Icon} name=${offer === open ? "up" : "down"} />
            </button>`,
      )}
    </div>
    ${open && html`<div class="tray-form" key=${chosen} ref=${form}>${!explained && html`<${Help} offer=${open} />`}<${Leading.Provider} value=${pins}><${Answer} offer=${open} onSent=${() => (choose(null), onSent?.())} /><//></div>`}
  </div>`;
}

function Waiting({ leading }) {
  const table = useTable();
  const { snapshot, seat, mine } = table;
  const others = snapshot.waiting_for.filter((each) => each !== seat);
  const alsoMine = others.find((each) => mine.includes(each));
  const names = html`<${SeatNames} seats=${others} />`;
  const own = others.length > 0 && snapshot.status === "playing" ? table.game.waiting?.(table, names) : undefined;
  const idle =
    { paused: "The table is paused", finished: "The game is over" }[snapshot.status] ?? "Nobody is awaited just now";
  return html`<div class="prompt-head">
    ${
      leading
        ? html`<h2 tabindex="-1" data-refocus>${others.length && snapshot.status === "playing" ? (own ?? html`Waiting for ${names}`) : idle}</h2><${Clock} deadline=${snapshot.deadline} />`
        : others.length > 0 && html`<p class="muted small">${own ?? html`Also waiting for ${names}`}</p>`
    }
    ${alsoMine !== undefined && html`<button type="button" class="small ${leading ? "primary" : ""}" onClick=${() => table.choose(alsoMine)}>Play ${table.name(alsoMine)}</button>`}
  </div>`;
}

export function Prompt({ children }) {
  const table = useTable();
  const { snapshot, seat, mine, game } = table;
  const isBare = (offer) => asksNothing(offer) && !game.forms?.[offer.type];
  const awaited = table.offers.filter((offer) => offer.awaited);
  const lead = awaited.length ? game.lead?.(table) : undefined;
  const first = lead ?? awaited.find((offer) => !isBare(offer)) ?? awaited[0];
  const hasList = first && game.forms?.[first.type] === null && !asksNothing(first);
  // Help that changes with the situation is news each time, so it is known by its words.
  const [helpOpen, helpButton] = useHint(first && (first.help || first.rule || hasList) ? `${first.type}:${first.help}` : undefined, first && `${snapshot.id}:${first.id}`);
  useLayoutEffect(() => {
    const body = document.querySelector(".prompt-body");
    if (body && !body.contains(document.activeElement)) body.scrollTop = 0;
  }, [first?.id]);
  if (table.replay || snapshot.status === "finished") return null;

  const rest = awaited.filter((offer) => offer !== first && game.forms?.[offer.type] !== null && !lead);
  const optional = table.offers.filter((offer) => !offer.awaited && game.forms?.[offer.type] !== null);
  const ways =
    seat === null
      ? table.tableOffers("table.join", "table.take", "table.take_back")
      : table.tableOffers("table.take_back");

  return html`<section class="prompt card ${first ? "lit" : "flat"}" aria-label="Prompt" data-awaited=${Boolean(first)}>
    ${
      first
        ? html`<div class="prompt-head">
            <div>
              <p class="eyebrow ${mine.length > 1 ? "" : "plain-move"}">Your move${mine.length > 1 && html`, <${SeatName} seat=${seat} />`}</p>
              <h2 tabindex=${first.label.length > LONG_HEADING ? 0 : -1} data-refocus>${game.heading?.(first, table) ?? first.label}</h2>
            </div>
            ${helpButton}<${Clock} deadline=${first.deadline} />
          </div>`
        : html`<${snapshot.child ? WaitingForChild : Waiting} leading />`
    }
    <${Pane} class="prompt-body">
      <${Refused} />
      ${first && helpOpen && html`<${Help} offer=${first} />`}
      ${game.PromptBody && html`<${game.PromptBody} />`}
      ${children}
      ${[(helpOpen || !hasList) && first, ...rest.filter((offer) => !isBare(offer))].filter(Boolean).map(
        (offer) => html`<div class="prompt-answer" key=${questionOf(offer)}>
          ${offer !== first && html`<h3>${offer.label}</h3><${Help} offer=${offer} />`}
          <${Leading.Provider} value=${offer === first && game.forms?.[offer.type] !== null}><${Answer} offer=${offer} /><//>
        </div>`,
      )}
      ${rest.some(isBare) && html`<${Actions}>${rest.filter(isBare).map((offer) => html`<${OfferButton} key=${questionOf(offer)} offer=${offer} title=${offer.help || undefined} />`)}<//>`}
      <${OfferTray} offers=${[...optional, ...ways]} label="You may also" pins />
      ${first && html`<${Waiting} />`}
      <${Absent} />
      <${UnsentWords} />
    <//>
  </section>`;
}
