// A face and what it says: the piece that the stage, the script and the result are made of.
import { Face, html, seatClass, useTable } from "../../campaigns/table/kit.js";

/**
 * The character, with the player beside them.
 * @param {{ seat: number, player?: string }} props A seat can change hands, so a line gives its own `player`.
 */
export function Speaker({ seat, player }) {
  const { view, snapshot } = useTable();
  const { name } = view.players[seat];
  const holder = snapshot.seats[seat];
  const played = holder.bot ? name : (player ?? holder.name);
  return html`<span class="speaker ${seatClass(seat)}"><bdi class="seat-name">${name}</bdi>${played !== name && html` <bdi class="speaker-player">${played}</bdi>`}</span>`;
}

/**
 * Made of spans, so that it can stand inside a button.
 * @param {object} props
 * @param {number} props.seat
 * @param {string} [props.player]
 * @param {unknown} [props.cue] What follows the speaker's name.
 * @param {unknown} props.words
 * @param {unknown} [props.face] In place of the seat's own.
 * @param {string} [props.kind]
 * @param {unknown} [props.children] Badges and buttons.
 */
export function Bubble({ seat, player, cue, words, face, kind = "", children }) {
  return html`<span class="speech ${kind} ${seatClass(seat)}">
    ${face ?? html`<${Face} seat=${seat} />`}
    <span class="speech-body">
      <span class="speech-cue"><span><${Speaker} seat=${seat} player=${player} /> ${cue}</span>${children}</span>
      <span class="speech-words written">${words}</span>
    </span>
  </span>`;
}

export const Dots = () => html`<span class="typing" role="img" aria-label="typing"><i /><i /><i /></span>`;
