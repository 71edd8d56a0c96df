// Help that is there for the first turns, and then folds away.
import { Kept } from "./kept.js";
import { Icon } from "./marks.js";
import { html, useMemo, useState } from "./ui.js";

const SHOWINGS = 3;
const REMEMBERED = 200;
const met = new Kept("hints", []);

/**
 * Counts a meeting with a hint, and returns how many there have been.
 * @param {string} name
 * @param {string} [occasion] A reload on the same occasion is not another meeting.
 */
function meet(name, occasion) {
  /** @type {{ name: string, times: number, occasion?: string }[]} */
  const all = met.get();
  const before = all.find((each) => each.name === name);
  const times = (before?.times ?? 0) + Number(!occasion || occasion !== before?.occasion);
  met.set([...all.filter((each) => each !== before), { name, times, occasion }].slice(-REMEMBERED));
  return times;
}

/**
 * Whether a hint is open, and the button that opens it once it has folded.
 * @param {string | undefined} name
 * @param {string} [occasion]
 * @returns {[boolean, unknown]}
 */
export function useHint(name, occasion) {
  const known = useMemo(() => name !== undefined && meet(name, occasion) > SHOWINGS, [name, occasion]);
  const [asked, setAsked] = useState(null);
  const open = !known || asked === name;
  const toggle = () => setAsked(open ? null : name);
  return [
    open,
    known &&
      html`<button type="button" class="quiet small hint-button" aria-label="Help" aria-expanded=${open} onClick=${toggle}><${Icon} name="help" /></button>`,
  ];
}

/** @param {{ name: string, children: unknown }} props */
export function Hint({ name, children }) {
  const [open, button] = useHint(name);
  return html`<div class="hint">${button}${open && html`<div class="prompt-help">${children}</div>`}</div>`;
}
