// The view's values in the words and shapes that the page shows.
export const TEAMS = ["Team A", "Team B"];

export const placed = ([x, y]) => ({ "--x": x, "--y": y });
export const spaced = (word) => word.replace("_", " ");
export const handSize = (character) => character.face_down + character.face_up.length;

/** What `view.chance` is the chance of. */
export function chanceOf({ scene }) {
  const { seat, card, effect } = scene.stack.at(-1);
  return { attack: "to hit", hide: "to hide" }[scene.characters[seat].cards[card].effects[effect].type] ?? "to win";
}

export function luckOf({ luck, full_luck, out }) {
  return `luck ${luck} of ${full_luck}${luck || out ? "" : ", so the next damage puts them out"}`;
}

/** A seat's card, as `Card` draws it. */
export const faceOf = (view, seat, name) => ({ ...view.scene.characters[seat].cards[name], text: view.rules_text[seat][name] });

/** The rulebook's paragraph on a condition, by the name that a character or an event gives it. */
export const ruleOf = (condition) => ({ out: "winning", interrupted: "interrupt" })[condition] ?? condition;

export function conditionsOf(character) {
  return character.out ? ["out"] : ["hidden", "prone", "interrupted"].filter((condition) => character[condition]);
}
