// One gesture sends one command. The server may answer between the two halves of a double click,
// and the second half would then land on the button of the next question.

const DOUBLE_TAP = { ms: 350, px: 16 };

let spent = false;
let lastClick = null;
let touching = false;
let keyHeld = false;

/** Some phones count every tap as a first one. */
const isSecondTap = (click) =>
  touching &&
  lastClick !== null &&
  click.timeStamp - lastClick.timeStamp < DOUBLE_TAP.ms &&
  Math.hypot(click.clientX - lastClick.clientX, click.clientY - lastClick.clientY) < DOUBLE_TAP.px;

function noteKey(event) {
  keyHeld = event.repeat;
  spent &&= keyHeld;
}

function noteClick(click) {
  // A click made by a key or a screen reader has a count of 0.
  spent &&= click.detail === 0 ? keyHeld : click.detail > 1 || isSecondTap(click);
  lastClick = click;
}

addEventListener("pointerdown", (event) => (touching = event.pointerType === "touch"), true);
addEventListener("keydown", noteKey, true);
addEventListener("keyup", noteKey, true);
addEventListener("click", noteClick, true);

/** Whether a command may be sent now. One that is not sent from a click or a key always may. */
export function claimGesture() {
  if (!["click", "submit", "keydown"].includes(window.event?.type)) return true;
  if (spent) return false;
  // A handler may send for several seats at once, so the gesture is spent only when it returns.
  queueMicrotask(() => (spent = true));
  return true;
}
