// The shapes of an expedition's view, for the type checker. docs/openapi.json has them in full.

/** @typedef {{ name: string, speed: number, text: string[] }} CardFace */
/** @typedef {{ card: CardFace, copies: number, value: string, improved: CardFace | null }} Held */
/** @typedef {{ name: string, plan: string, cards: Held[] }} Track */
/** @typedef {{ name: string, count: number, warning: string, portrait: string }} Foe */
/**
 * @typedef {object} Stop
 * @property {"fight" | "elite" | "obstacle" | "event" | "camp" | "boss"} kind
 * @property {string} title
 * @property {string} promise
 * @property {number[]} exits
 * @property {string | null} name
 * @property {string | null} text
 * @property {Foe[]} foes
 */
/** @typedef {{ value: number, title: string, stakes: string, votes: number[] }} Option */
/** @typedef {{ value: number, label: string, stat: string, chance: number, stakes: string }} Way */
/** @typedef {{ kind: string, number: number, cards: CardFace[], tracks: Track[], ways: Way[], suggestion: string }} Choice */
/**
 * @typedef {object} Hero
 * @property {number} seat
 * @property {string} deck
 * @property {Track[]} tracks
 * @property {number} wounds
 * @property {boolean} present
 * @property {string[]} gained
 * @property {Choice | null} choice
 * @property {string} scar
 */
/**
 * @typedef {object} View
 * @property {string} phase
 * @property {Stop[][]} route
 * @property {number[]} trail
 * @property {Hero[]} heroes
 * @property {Option[]} options
 * @property {string[]} omens
 * @property {CardFace} wound
 * @property {"won" | "lost" | "turned_back" | null} ending
 */
/** @typedef {{ id: string, type: string, data: any, text: string, withdrawn: boolean }} Happened */

export {};
