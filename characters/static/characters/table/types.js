// The shapes that the story's scripts pass to each other. docs/openapi.json has the API's own in full.

/** @typedef {Record<string, any>} Table What `useTable()` returns. */
/** @typedef {Record<string, any>} View A `StoryView`. */
/** @typedef {{ id: string, seat: number, type: string, subject: string, awaited: boolean, label: string, help: string, schema: any }} Offer */
/** @typedef {{ id: string, type: string, seat: number | null, text: string, withdrawn: boolean, data: any, texts?: any[] }} StoryEvent */
/** @typedef {{ entry: number, seat: number, text: string }} Line */
/** @typedef {{ entry: number, seat: number | null, text: string }} Fact */

export {};
