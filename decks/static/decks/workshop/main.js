// Starts whichever editor or gallery the page asks for.
import { html, render } from "../../campaigns/table/ui.js";
import { here } from "./place.js";

const MODULES = {
  deck: "./builder.js", print: "./print.js", card: "./card_editor.js", track: "./track_editor.js",
  encounter: "./encounter_editor.js", cards: "./galleries.js", tracks: "./galleries.js", encounters: "./galleries.js",
};

const root = document.getElementById("workshop");
let content;
try {
  const { load, Page } = await import(MODULES[here.module]);
  content = html`<${Page} ...${await load()} />`;
} catch (problem) {
  content = html`<div class="empty" role="alert">
    <h1>This page could not be loaded</h1>
    <p>${problem.detail ?? "Check your connection."}</p>
    <button class="primary" onClick=${() => location.reload()}>Try again</button>
  </div>`;
}
root.replaceChildren();
render(content, root);
