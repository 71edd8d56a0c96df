// Who sits at the table: who is awaited, who is here, and which seat the viewer is playing.
import { useTable } from "./context.js";
import { Face, Icon, seatClass, SeatName } from "./marks.js";
import { html } from "./ui.js";

export function SeatTags({ seat }) {
  const { session, mine, typing } = useTable();
  const { company } = session;
  if (seat.vacant) return html`<span class="badge warn">empty</span>`;
  if (seat.bot || seat.is_bot)
    return html`<span class="seat-tag" title="A bot"><${Icon} name="bot" /><span class="sr-only">a bot</span></span>`;
  if (mine.includes(seat.seat)) return html`<span class="seat-tag you">you</span>`;
  if (typing.includes(seat.seat))
    return html`<span class="seat-tag typing" role="img" aria-label="typing"><i /><i /><i /></span>`;
  const here = company?.present.includes(seat.member);
  return (
    company &&
    html`<span class="presence ${here ? "here" : ""}" role="img" aria-label=${here ? "here" : "away"} title=${here ? "Here" : "Away"} />`
  );
}

/** Who plays a seat, unless its name says so already. */
export function Player({ seat }) {
  const named = useTable().name(seat.seat);
  return seat.character && seat.player && seat.player !== named && html`<bdi class="seat-player">${seat.player}</bdi>`;
}

export function Seats() {
  const table = useTable();
  const { snapshot, mine, game } = table;
  return html`<ul class="seats plain" aria-label="Seats">
    ${snapshot.seats.map((seat) => {
      const awaited = snapshot.waiting_for.includes(seat.seat);
      const detail = game.seatDetail?.(seat.seat, table);
      const name = table.name(seat.seat);
      const face = html`<${Face} seat=${seat.seat} />
        <span class="seat-who"><bdi class="seat-name">${name}</bdi> <${Player} seat=${seat} /></span>
        <span class="seat-state">
          ${detail !== undefined && detail !== null && html`<span class="seat-detail number">${detail}</span>`}
          <${SeatTags} seat=${seat} />
        </span>
        ${awaited && html`<span class="seat-awaited"><${Icon} name="hourglass" /><span class="sr-only">awaited</span></span>`}`;
      const classes = `seat-chip ${seatClass(seat.seat)} ${awaited ? "awaited" : ""}`;
      return html`<li key=${seat.seat}>
        ${
          mine.length > 1 && mine.includes(seat.seat) && !table.replay
            ? html`<button type="button" class=${classes} aria-pressed=${table.seat === seat.seat} title="Play this seat" onClick=${() => table.choose(seat.seat)}>${face}</button>`
            : html`<span class=${classes} title=${name}>${face}</span>`
        }
      </li>`;
    })}
  </ul>`;
}

/** Stands in for the whole table, so that nothing of the last player's seat is left on the screen. */
export function PassTheScreen() {
  const { session, name } = useTable();
  const seat = session.passingTo;
  const stopHiding = () => {
    session.shared.set(false);
    session.narrow(null);
  };
  return html`<section class="card lit pass-screen stack ${seatClass(seat)}" aria-labelledby="pass-title">
    <${Face} seat=${seat} size="5rem" />
    <h2 id="pass-title">Pass the screen to <${SeatName} seat=${seat} /></h2>
    <p class="muted">Everyone else, look away. The next thing shown is for this seat alone.</p>
    <button type="button" class="primary large" ref=${(button) => button?.focus()} onClick=${() => session.narrow(seat)}>I am ${name(seat)}</button>
    <button type="button" class="quiet small" onClick=${stopHiding}>Stop hiding my seats from each other</button>
  </section>`;
}
