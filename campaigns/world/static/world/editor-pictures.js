// Puts a picture in the page that is being written: by a button, or by dropping or pasting it.
import { html, render } from "../campaigns/table/ui.js";
import { PictureButton } from "./picture-button.js";
import { insert } from "./writing.js";

const place = /** @type {HTMLElement} */ (document.getElementById("editor-pictures"));
const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("id_body"));
const embed = (/** @type {{name: string}} */ { name }) => insert(box, `![[${name}]]\n`);

render(
  html`<${PictureButton} class="small" campaign=${place.dataset.campaign} label="Picture" multiple target=${box} onPicture=${embed} />`,
  place,
);
