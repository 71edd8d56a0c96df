// A seat can be asked several things at once. The page asks them one at a time, in the order of a turn.

/** @typedef {import("./types.js").Line} Line */
/** @typedef {import("./types.js").Offer} Offer */
/** @typedef {import("./types.js").Table} Table */

const FIRST = ["accuse", "ask", "answer", "award"];
const LONGEST_HEADING = 80;

/** @param {Table} table */
export function lead(table) {
  /** @type {Offer[]} */
  const awaited = table.offers.filter((/** @type {Offer} */ offer) => offer.awaited);
  return FIRST.flatMap((type) => awaited.filter((offer) => offer.type === type))[0] ?? awaited[0];
}

/**
 * The dice that go with a question, when the viewer owes both.
 * @param {Table} table
 * @returns {Offer | undefined}
 */
export const diceWithQuestion = (table) =>
  table.view.turn?.adding.includes(table.seat) ? table.offer("hinder") : undefined;

/**
 * The question that an offer answers, if it does.
 * @param {Offer} offer
 * @param {import("./types.js").View} view
 * @returns {Line | undefined}
 */
export const questionFor = (offer, view) =>
  view.turn?.rounds
    .flatMap((/** @type {{ asked: Line[] }} */ round) => round.asked)
    .find((/** @type {Line} */ { entry }) => offer.subject === `answer:${entry}`);

/** @param {Line} question */
export const fitsAHeading = (question) => question.text.length <= LONGEST_HEADING;

/**
 * Whether the map is what the table is looking at.
 * @param {Table} table
 */
export function mapOnStage(table) {
  const { view } = table;
  const moves = (/** @type {{ type: string }} */ asked) => ["invade", "extra_move"].includes(asked.type);
  const mine = lead(table);
  if (["map", "invasions"].includes(view.stage)) return true;
  return mine ? moves(mine) : view.waits.length > 0 && view.waits.every(moves);
}
