// The panel of notes in force, with adopting one, accusing under one and clearing all, and what else binds the players.
import { api, counted, Dialog, html, Icon, OfferForm, RuleLink, seatClass, SeatName, useEffect, useRef, useState, useTable } from "../campaigns/table/kit.js";
import { useAnswer } from "./asking.js";
import { useSpotlight } from "./spotlight.js";

export function Sticky({ author, heading, wording, children, ...rest }) {
  return html`<div class="sticky ${seatClass(author)}" ...${rest}>
    ${heading && html`<p class="sticky-heading written">${heading}</p>`}
    ${wording.map((sentence) => html`<p class="sticky-wording">${sentence}</p>`)} ${children}
  </div>`;
}

/** Adopting is no step of the match, so no update tells of it: ask again each turn, and whenever the viewer comes back. */
function useAdoption() {
  const { view, replay } = useTable();
  const { notes, turn } = view.position;
  const [asked, setAsked] = useState(0);
  const askAgain = () => setAsked((count) => count + 1);
  useEffect(() => {
    addEventListener("focus", askAgain);
    return () => removeEventListener("focus", askAgain);
  }, []);
  const written = notes.filter(({ author }) => author !== null).map(({ number, wording }) => [number, wording]);
  const key = written.length && !replay ? `${written} ${turn.number} ${asked}` : null;
  const { answer } = useAnswer(key, (api, path) => api.get(`${path}adoption/`));
  return { adopted: [], unfit: [], ...answer, askAgain };
}

function Keep({ note, adoption }) {
  const { snapshot, mine } = useTable();
  const [refusal, setRefusal] = useState(null);
  const kept = adoption.adopted.includes(note.number);
  const unfit = adoption.unfit.includes(note.number);
  const open = !kept && !unfit && mine.length > 0;
  const words = useRef();
  async function keep() {
    try {
      await api.post("adopted-notes/", { session: snapshot.id, note: note.number });
    } catch (problem) {
      return setRefusal(problem.detail);
    }
    setRefusal(null);
    // The button is about to go.
    words.current?.focus({ preventScroll: true });
    adoption.askAgain();
  }
  return html`${open && html`<button type="button" class="quiet small" aria-label="Adopt note ${note.number}" onClick=${keep}><${Icon} name="heart" /> Adopt</button>`}
    <span class="sticky-outcome ${kept || refusal ? "settled" : ""}" role="status" tabindex="-1" ref=${words}>
      ${kept
        ? html`<${Icon} name="check" /> Adopted for later matches.`
        : unfit
          ? "For this match only."
          : open && (refusal ?? "Adopt it, and later matches start with it.")}
    </span>`;
}

function CallClear({ offer }) {
  const table = useTable();
  const { snapshot, view } = table;
  const [asking, setAsking] = useState(false);
  const count = view.position.notes.length;
  const close = () => setAsking(false);
  return html`<button type="button" class="small ${count ? "" : "quiet"}" aria-haspopup="dialog" onClick=${() => setAsking(true)}>${offer.label}…</button>
    ${asking &&
    html`<${Dialog} title="Call for a Clear?" onClose=${close}>
      <p>A Clear is a vote to take down every note, with its punishments and unusual pieces. Points and positions stay. <${RuleLink} rule=${offer.rule} /></p>
      <p>Your turn waits until the vote closes${snapshot.pace === "post" && html`, and <strong>by post that can take days</strong>`}. Then you play on.</p>
      ${count === 0 && html`<p class="notice warn"><${Icon} name="warning" /> No notes are in force, so there are none to take down.</p>`}
      <div class="cluster">
        <button type="button" class=${count ? "primary" : ""} onClick=${() => (close(), table.send(offer, {}))}>Call the vote</button>
        <button type="button" class=${count ? "" : "primary"} onClick=${close}>Not now</button>
      </div>
    <//>`}`;
}

function Accuse({ offer }) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return html`<button type="button" class="small" aria-haspopup="dialog" onClick=${() => setAsking(true)}>${offer.label}…</button>
    ${asking && html`<${Dialog} title=${offer.label} onClose=${close}><p class="muted">${offer.help}</p><${OfferForm} offer=${offer} submit="Accuse" onSent=${close} /><//>`}`;
}

export function conditionsOf({ reserve, tokens, next_moves: owed, skips_next: skips, loses_proposal: gagged }) {
  return [
    skips && "skips a turn",
    owed && `${owed > 0 ? "+" : "−"}${Math.abs(owed)} next turn`,
    gagged && "no next proposal",
    reserve && `${reserve} in reserve`,
    tokens && counted(tokens, "token"),
  ].filter(Boolean);
}

function StallRule({ stall }) {
  const biting = stall.truce ? "no captures until someone scores" : stall.one_capture && "one capture a turn";
  const state = biting || (stall.rule ? "captures are limited if nobody scores for two rounds" : "switched off, so captures are never limited");
  return html`<p class="stall small ${biting ? "notice warn" : "muted"}">
    <span><${RuleLink} rule="stall-rule">Stall rule<//>: ${state}.${stall.scoreless > 0 && ` ${counted(stall.scoreless, "scoreless round")} so far.`}</span>
  </p>`;
}

export function Notes() {
  const { view, replay, offer } = useTable();
  const adoption = useAdoption();
  const [pointed, point] = useState();
  useSpotlight("note", pointed);
  const [clear, accuse] = [offer("call_clear"), offer("accuse")];
  const { notes, fixtures, stall, players } = view.position;
  const hexesOf = (note) => [...note.hexes, ...Object.keys(fixtures).filter((hex) => fixtures[hex].note === note.number)];
  return html`<section class="notes card flat" aria-labelledby="notes-title">
    <${StallRule} stall=${stall} />
    <div class="notes-head">
      <h2 id="notes-title" class="eyebrow grow">Notes in force</h2>
      ${accuse && html`<${Accuse} offer=${accuse} />`}
      ${clear && html`<${CallClear} offer=${clear} />`}
    </div>
    ${players.map(conditionsOf).map((conditions, seat) => conditions.length > 0 && html`<p class="small"><${SeatName} seat=${seat} />: ${conditions.join(", ")}</p>`)}
    ${notes.length === 0 && html`<p class="notes-none muted small">None yet. Whoever scores may write a new rule, and the table votes on it.</p>`}
    <ol class="plain">
      ${notes.toReversed().map(
        (note) => html`<li key=${note.number} data-note=${note.number} onPointerEnter=${() => point({ marked: hexesOf(note) })} onPointerLeave=${() => point(undefined)}>
          <${Sticky} author=${note.author} heading=${note.rule.text} wording=${note.wording}>
            <div class="sticky-foot">
              <span class="grow">
                No. ${note.number} · ${note.author === null ? "adopted" : html`<${SeatName} seat=${note.author} />`}${note.last_round && ` · to the end of round ${note.last_round}`}
              </span>
              ${note.author !== null && !replay && html`<${Keep} note=${note} adoption=${adoption} />`}
            </div>
          <//>
        </li>`,
      )}
    </ol>
  </section>`;
}
