// Choosing a pace and its clock. The API counts in seconds, and people do not.
import { useDraft, useTable } from "./context.js";
import { Field } from "./fields.js";
import { OfferForm } from "./forms.js";
import { html } from "./ui.js";
import { counted } from "./words.js";

const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];
const CLOCKS = { live: [0, 30, 60, 120, 300], post: [43200, 86400, 259200, 604800, 0] };

export const USUAL_CLOCK = { live: 0, post: 259200 };

export function clockTitle(seconds) {
  const [unit, length] = UNITS.find(([, each]) => seconds % each === 0);
  return seconds ? counted(seconds / length, unit) : "No clock";
}

export function ClockChoice({ pace, value, onChange }) {
  const oneOf = [...new Set([...CLOCKS[pace], value])].map((seconds) => ({
    const: seconds,
    title: clockTitle(seconds),
  }));
  const description = "When time runs out, play goes on with the game's default for that seat.";
  return html`<${Field} required schema=${{ title: "Time for each move", description, oneOf }} value=${value} onChange=${onChange} />`;
}

export function PaceForm({ offer, onSent }) {
  const { snapshot } = useTable();
  const [draft, change] = useDraft(offer);
  const pace = draft.pace ?? snapshot.pace;
  const clock = draft.clocks?.[pace] ?? (pace === snapshot.pace ? snapshot.table.clock : USUAL_CLOCK[pace]);
  return html`<${OfferForm} offer=${offer} fixed=${{ clock }} submit="Set the pace" onSent=${onSent}>
    <${ClockChoice} pace=${pace} value=${clock} onChange=${(seconds) => change({ clocks: { ...draft.clocks, [pace]: seconds } })} />
  <//>`;
}
