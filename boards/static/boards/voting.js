// A motion before the table: what it says, and the choices.
import { isolated } from "../campaigns/table/direction.js";
import { Actions, choices, Dialog, html, Icon, OfferButton, SeatName, useState, useTable } from "../campaigns/table/kit.js";
import { Board } from "./board.js";
import { Sticky } from "./notes.js";
import { piecesOf } from "./pieces.js";

const SIDES = { yea: "Yea", nay: "Nay", absent: "Absent" };
const KINDS = { proposal: "proposal", punishment: "punishment", clear: "Clear" };

function headingOf(motion, { view, name }) {
  if (motion.kind === "proposal") return motion.rule.text;
  if (motion.kind === "clear") return "Clear the board?";
  const note = view.position.notes.find(({ number }) => number === motion.note);
  return `${isolated(name(motion.offender))} is charged with breaking “${isolated(note?.rule.text)}”`;
}

/** Where a proposal would apply, or the piece that broke a note. */
export function hexesAtIssue({ motion, position }) {
  const culprit = motion && piecesOf(position).find(({ number }) => number === motion.piece);
  return culprit?.hex ? [culprit.hex] : (motion?.hexes ?? []);
}

export function Motion() {
  const table = useTable();
  const { motion, vote } = table.view;
  if (!motion) return null;
  if (!vote) return motion.kind === "punishment" && html`<p class="charge small">${headingOf(motion, table)}.</p>`;
  const own = vote.yours.find(({ seat }) => seat === table.seat);
  return html`<div class="motion" data-motion=${motion.kind}>
    <${Sticky} author=${motion.author} heading=${headingOf(motion, table)} wording=${motion.wording}>
      <div class="sticky-foot"><span>A ${KINDS[motion.kind]} from <${SeatName} seat=${motion.author} />${motion.rewrites > 0 && ` · rewrite ${motion.rewrites}`}</span></div>
    <//>
    ${own && html`<p class="small">You voted <strong>${SIDES[own.vote]}</strong>. Nobody sees that until the vote closes.</p>`}
  </div>`;
}

function PayForNay({ offer, nays, onClose }) {
  const table = useTable();
  const stakeOf = ({ value }) => value.split(":")[1].split("+");
  const [picked, pick] = useState(nays.length === 1 ? stakeOf(nays[0]) : []);
  const nay = nays.find((each) => stakeOf(each).every((hex) => picked.includes(hex)));
  const lit = new Set(nays.flatMap(stakeOf));
  const most = stakeOf(nays[0]).length;
  const onHex = (hex) => lit.has(hex) && pick(picked.includes(hex) ? picked.filter((each) => each !== hex) : [...picked, hex].slice(-most));
  return html`<${Dialog} title="What will your Nay cost?" onClose=${onClose}>
    <${Board} position=${table.view.position} label="Your pieces" lit=${lit} marked=${picked} onHex=${onHex} hint="Choose the ${most === 1 ? "piece" : `${most} pieces`} to send home, whatever the result." />
    <button type="button" class="primary" disabled=${!nay} onClick=${() => table.send(offer, { vote: nay.value })}>Vote Nay, and send ${most === 1 ? "it" : "them"} home</button>
  <//>`;
}

export function VoteForm({ offer }) {
  const [paying, setPaying] = useState(false);
  const nays = choices(offer, "vote").filter(({ value }) => value.startsWith("nay"));
  const free = nays[0]?.value === "nay";
  return html`<${Actions} class="vote-buttons" role="group" aria-label="Your vote">
      ${paying && !nays.length && html`<p class="notice warn small" role="alert">${offer.help}</p>`}
      <${OfferButton} offer=${offer} args=${{ vote: "yea" }} class="yea"><${Icon} name="check" /> Yea<//>
      ${free
        ? html`<${OfferButton} offer=${offer} args=${{ vote: "nay" }} class="nay"><${Icon} name="close" /> Nay<//>`
        : html`<button type="button" class=${nays.length ? "nay" : ""} onClick=${() => setPaying(true)}><${Icon} name=${nays.length ? "close" : "lock"} /> Nay…</button>`}
      <${OfferButton} offer=${offer} args=${{ vote: "absent" }}>Absent<//>
    <//>
    ${paying && nays.length > 0 && html`<${PayForNay} offer=${offer} nays=${nays} onClose=${() => setPaying(false)} />`}`;
}
