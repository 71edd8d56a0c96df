// The shapes of a fight's view, for the type checker. docs/openapi.json has them in full.

/** @typedef {[number, number]} Square */
/** @typedef {{ type: string, reach?: string }} Effect */
/** @typedef {{ name: string, speed: number, effects: Effect[] }} CardFace */
/**
 * @typedef {object} Character
 * @property {number} seat
 * @property {number} team
 * @property {Square} at
 * @property {number} luck
 * @property {number} full_luck
 * @property {number} hold
 * @property {number} damage_dealt
 * @property {boolean} out
 * @property {Record<string, CardFace>} cards
 */
/** @typedef {{ characters: Character[], numbers: Record<string, number>, map: { rows: string[] } }} Scene */
/** @typedef {{ seat: number, card: string, effect: number | null, target: number | null, to: Square | null }} Play */
/** @typedef {{ target?: number, to?: Square, direction?: string, chance?: number, in_reach?: boolean }} Aim */
/** @typedef {{ card: string, effect: number | null, type: string, title: string, text: string, aims: Aim[] }} Use */
/** @typedef {{ id: string, type: string, data: any, text: string, withdrawn: boolean }} FightEvent */
/** @typedef {{ seat: number, kind: string, die: number, bonus: number }} Roll */
/**
 * A square to tap.
 * @typedef {{ at: Square, kind: string, label: string, act: () => void, chance?: number }} Spot
 */

export {};
