// Draws an upload button in each `data-upload`, whose value is the campaign's id, and then reloads the page.
// With `data-for`, the API path of a row, the picture becomes that row's.
import { api } from "../campaigns/table/api.js";
import { html, render } from "../campaigns/table/ui.js";
import { PictureButton } from "./picture-button.js";

for (const place of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-upload]"))) {
  const { upload, label, button, for: row } = place.dataset;
  const use = (/** @type {{id: string}} */ { id }) => row && api.patch(row, { picture: id });
  render(
    html`<${PictureButton} campaign=${upload} label=${label} class=${button} multiple=${!row} target=${place.closest("[data-drop]")} onPicture=${use} onDone=${() => location.reload()} />`,
    place,
  );
}

const map = /** @type {HTMLElement | null} */ (document.querySelector("[data-map]"));
if (map) {
  const { PinnedPicture } = await import("./map.js");
  const { picture, title, campaign, editable } = map.dataset;
  const folded = !map.querySelector("img");
  map.replaceChildren();
  render(
    html`<${PinnedPicture} picture=${picture} alt="Picture of ${title}" page=${Number(map.dataset.map)} campaign=${editable === "" && campaign} folded=${folded} />`,
    map,
  );
}
