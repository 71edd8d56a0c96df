// The view's values in the words and shapes that the page shows.
export const TEAMS = ["Team A", "Team B"];

export const squareName = ([x, y]) => `${String.fromCharCode(65 + x)}${y + 1}`;
export const spaced = (word) => word.replace("_", " ");
export const handSize = (character) => character.face_down + character.face_up.length;

/** A seat's card, as `Card` draws it. */
export const faceOf = (view, seat, name) => ({ ...view.scene.characters[seat].cards[name], text: view.rules_text[seat][name] });

export function conditionsOf(character) {
  return character.out ? ["out"] : ["hidden", "prone", "interrupted"].filter((condition) => character[condition]);
}
