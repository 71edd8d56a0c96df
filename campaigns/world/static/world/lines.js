// Away from a table, a button with `data-keep` makes a page of the line whose element it names.
import { KeepLine } from "../campaigns/table/keep-line.js";
import { html, render } from "../campaigns/table/ui.js";

const root = document.body.appendChild(document.createElement("div"));

document.addEventListener("click", ({ target }) => {
  /** @type {HTMLElement | null} */
  const button = /** @type {Element} */ (target).closest("[data-keep]");
  if (!button) return;
  const { keep = "", campaign, by, source, url = `${location.search}#${keep}` } = button.dataset;
  const words = document.querySelector(`#${keep} .written`)?.textContent?.trim();
  const line = {
    words,
    by,
    source: { title: source, url: location.pathname + url },
  };
  const onMade = (/** @type {{ id: number }} */ { id }) => location.assign(`/pages/${id}/`);
  render(
    html`<${KeepLine} campaign=${campaign} line=${line} onMade=${onMade} onClose=${() => render(null, root)} />`,
    root,
  );
});
