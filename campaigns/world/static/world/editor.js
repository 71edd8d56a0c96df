// The editor of a page. The form works without it; this adds drafts, the preview and completion.
import { api } from "../campaigns/table/api.js";
import { completeLinks } from "./completion.js";
import { keepDraft } from "./drafts.js";
import { surround } from "./writing.js";

const PAUSE_MS = 400;

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (part("editor"));
const box = /** @type {HTMLTextAreaElement} */ (part("id_body"));
const [preview, problem, toggle] = ["preview", "preview-problem", "preview-toggle"].map(part);
const pages = `campaigns/${form.dataset.campaign}/pages/`;

let timer = 0;
let shown = "";

async function drawPreview() {
  const body = box.value;
  if (body === shown || !preview.checkVisibility()) return;
  try {
    const { html } = await api.ask(`${pages}preview/`, { body, page: Number(form.dataset.page) || null });
    if (body !== box.value) return;
    preview.innerHTML = html;
    // Following a link must not take the writer away from the form.
    for (const link of preview.querySelectorAll("a")) link.target = "_blank";
    [shown, problem.textContent] = [body, ""];
  } catch (failure) {
    problem.textContent = `The preview is out of date. ${/** @type {Error} */ (failure).message}`;
  }
}

keepDraft(form, part("draft-notice"));
completeLinks(box, part("completions"), part("completion-news"), `${pages}complete/`);
drawPreview();

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(drawPreview, PAUSE_MS);
});
toggle.addEventListener("click", () => {
  toggle.ariaPressed = String(form.classList.toggle("previewing"));
  drawPreview();
});
for (const button of form.querySelectorAll("[data-marks]")) {
  const [opening, closing] = (button.getAttribute("data-marks") ?? "").split(" ");
  button.addEventListener("click", () => surround(box, opening, closing));
}
box.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit();
});
