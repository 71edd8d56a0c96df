// What can be done about awaited players who are not at the table.
import { useTable } from "./context.js";
import { OfferButton } from "./forms.js";
import { Nudges } from "./nudge.js";
import { html } from "./ui.js";

export function Absent() {
  const table = useTable();
  const { snapshot, session, mine } = table;
  const { present } = session.company;
  const isAway = ({ seat, member }) => member !== null && !mine.includes(seat) && !present.includes(member);
  // Nobody at all is present until the socket has said who is.
  const away =
    present.length && mine.length ? snapshot.waiting_for.map((seat) => snapshot.seats[seat]).filter(isAway) : [];
  if (!mine.length || table.offers.some((offer) => offer.awaited)) return null;
  // By post, not being at the table is the usual thing.
  const lines = (snapshot.pace === "live" ? away : []).map(
    ({ seat, name }) => html`<div class="prompt-absent" key=${seat}>
    <span class="muted small"><bdi>${name}</bdi> is not at the table just now.</span>
    <${OfferButton} offer=${table.skipOffer(seat)} class="quiet small" />
  </div>`,
  );
  return html`${lines}<${Nudges} key="${snapshot.waiting_for}@${snapshot.deadline}" absent=${away} />`;
}
