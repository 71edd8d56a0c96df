// Preact, its hooks and the `html` tag, in one import.
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export * from "../vendor/preact.js";
export * from "../vendor/preact-hooks.js";
export const html = htm.bind(h);
