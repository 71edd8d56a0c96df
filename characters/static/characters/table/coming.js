// The foot of the stage: what is being written, asked or kept face down, and has not yet been said.
import { Face, html, Icon, Named, seatClass, useTable } from "../../campaigns/table/kit.js";
import { useReveal } from "./reveal.js";
import { Bubble, Dots } from "./speech.js";

/** @typedef {import("./types.js").Line} Line */
/** @typedef {{ key: number, seat: number, written: boolean }} Card */

/** The question that is being answered, and the answer as it is typed. Its answerer has both in the prompt. */
function Answering() {
  const { view, seat, previews, typing } = useTable();
  const { answering } = view;
  if (!answering || (answering.seat === seat && !view.relay?.to_speak.length)) return null;
  const { question } = answering;
  const pending = typing.includes(answering.seat) ? html`<${Dots} />` : "…";
  return html`<${Bubble} key=${question.entry} seat=${question.seat} kind="question spotlit" cue="asks" words=${html`<${Named} text=${question.text} />`} />
    <${Bubble} seat=${answering.seat} kind="answer unsaid spotlit" cue="is answering" words=${previews?.[answering.seat] || pending} />`;
}

function Queue() {
  const { view, name } = useTable();
  /** @type {Line[]} */
  const waiting = view.turn.rounds.flatMap((/** @type {{ asked: Line[], unanswered: number[] }} */ round) =>
    round.asked.filter(({ entry }) => round.unanswered.includes(entry)),
  );
  if (!view.answering)
    return waiting.map(
      ({ entry, seat, text }) =>
        html`<${Bubble} key=${entry} seat=${seat} kind="question" cue="asks" words=${html`<${Named} text=${text} />`} />`,
    );
  /** @type {Line[]} */
  const next = view.answering.next;
  return (
    next.length > 0 &&
    html`<p class="stage-next">
      Still to ask: ${next.map(({ entry, seat }) => html`<span key=${entry} role="img" aria-label=${name(seat)}><${Face} seat=${seat} /></span>`)}
    </p>`
  );
}

/** @param {{ cards: Card[] }} props */
function FaceDown({ cards }) {
  const { name, typing } = useTable();
  return (
    cards.length > 0 &&
    html`<ul class="face-down plain" aria-label="Consequences to come">
      ${cards.map(
        ({ key, seat, written }) => html`<li key=${key} class="${seatClass(seat)} ${written ? "sealed" : ""}">
          <${Face} seat=${seat} />
          ${written ? html`<${Icon} name="check" />` : typing.includes(seat) ? html`<${Dots} />` : html`<${Icon} name="edit" />`}
          <span class="sr-only">${name(seat)}: ${written ? "written" : "still to write"}</span>
        </li>`,
      )}
    </ul>`
  );
}

/**
 * @param {import("./types.js").View} view
 * @returns {Card[]}
 */
function wickedCards(view) {
  /** @type {{ number: number, holder: number }[]} */
  const unwritten = (view.turn ?? view.interlude)?.wicked ?? [];
  /** @type {{ die: number, seat: number }[]} */
  const sealed = view.sealed;
  return [
    ...unwritten.map((die) => ({ key: die.number, seat: die.holder, written: false })),
    ...sealed.map(({ die, seat }) => ({ key: die, seat, written: true })),
  ].sort((one, other) => one.key - other.key);
}

/** Others who are typing a line that the whole table will hear. */
function Writers() {
  const { view, typing, mine } = useTable();
  const cues = { declare: "is taking the turn", ask: "is asking", ...(!view.turn && { proclaim: "" }) };
  /** @type {{ seat: number, type: keyof cues }[]} */
  const waits = view.waits;
  return waits
    .filter(({ seat, type }) => type in cues && typing.includes(seat) && !mine.includes(seat))
    .slice(0, 2)
    .map(
      ({ seat, type }) =>
        html`<${Bubble} seat=${seat} kind="unsaid" cue=${cues[type]} words=${html`<${Dots} />`} />`,
    );
}

export function Coming() {
  const { view } = useTable();
  const { running, faceDown } = useReveal();
  if (running)
    return html`<${FaceDown} cards=${faceDown.map(({ entry, seat }) => ({ key: entry, seat, written: true }))} />`;
  return html`${view.turn && html`<${Answering} /><${Queue} />`}<${FaceDown} cards=${wickedCards(view)} /><${Writers} />`;
}
