import { api } from "./api.js";
import { Trouble } from "./marks.js";
import { h, render } from "./ui.js";

/** Draws `Page` into the template's `#setup`, once the campaign's games have loaded. */
export async function mountSetup(Page) {
  const page = JSON.parse(document.getElementById("setup-page").textContent);
  const root = document.getElementById("setup");
  const content = await api.all(`campaigns/${page.campaign}/games/`).then(
    (games) => h(Page, { page, games }),
    (problem) => h(Trouble, { problem }),
  );
  root.replaceChildren();
  render(content, root);
}
