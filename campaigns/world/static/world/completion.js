// After `[[`, lists the pages that the writer may mean. The focus stays in the textarea throughout.
import { api } from "../campaigns/table/api.js";
import { html, render } from "../campaigns/table/ui.js";
import { counted } from "../campaigns/table/words.js";
import { insert } from "./writing.js";

/** @typedef {{ title: string, link: string, label: string, picture?: string | null }} Choice */

const OPEN_LINK = /\[\[([^[\]|#\n]{0,100})$/;
const PAUSE_MS = 120;

/**
 * A textarea does not say where its caret is drawn, so an unseen copy of the text is measured.
 * @param {HTMLTextAreaElement} box
 */
function caretOf(box) {
  const copy = Object.assign(document.createElement("div"), { className: "editor-copy" });
  const caret = Object.assign(document.createElement("span"), { textContent: "|" });
  copy.style.width = `${box.clientWidth}px`;
  copy.append(box.value.slice(0, box.selectionEnd), caret);
  box.after(copy);
  const place = { left: caret.offsetLeft, top: caret.offsetTop + caret.offsetHeight - box.scrollTop };
  copy.remove();
  return place;
}

/**
 * @param {HTMLTextAreaElement} box
 * @param {HTMLElement} list A listbox.
 * @param {HTMLElement} news A live region.
 * @param {string} path Where to ask.
 */
export function completeLinks(box, list, news, path) {
  /** @type {Choice[]} */
  let choices = [];
  let [active, timer] = [0, 0];
  const typed = () =>
    box.value.slice(Math.max(0, box.selectionEnd - 102), box.selectionEnd).match(OPEN_LINK)?.[1];

  function draw() {
    list.hidden = !choices.length;
    render(
      choices.map(
        (choice, place) =>
          html`<li id="completion-${place}" role="option" aria-selected=${place === active} onClick=${() => take(choice)}>
            ${choice.picture && html`<img class="portrait" src=${choice.picture} alt="" />`}<b>${choice.title}</b> <span class="muted small">${choice.label}</span>
          </li>`,
      ),
      list,
    );
    if (!choices.length) return box.removeAttribute("aria-activedescendant");
    box.setAttribute("aria-activedescendant", `completion-${active}`);
    const { left, top } = caretOf(box);
    list.style.left = `${Math.max(0, Math.min(left, box.clientWidth - list.offsetWidth))}px`;
    list.style.top = `${top}px`;
    for (const each of [list, list.children[active]]) each.scrollIntoView({ block: "nearest" });
  }

  function close() {
    clearTimeout(timer);
    [choices, news.textContent] = [[], ""];
    draw();
  }

  /** @param {Choice} choice */
  function take({ link }) {
    const end = box.selectionEnd;
    box.setSelectionRange(end - (typed()?.length ?? 0), box.value.startsWith("]]", end) ? end + 2 : end);
    insert(box, `${link}]]`);
  }

  async function look() {
    const asked = typed();
    /** @type {{ results: Choice[] }} */
    const { results } = await api.get(path, { q: asked }).catch(() => ({ results: [] }));
    if (asked !== typed() || document.activeElement !== box) return;
    const name = asked?.trim();
    const known = !name || results.some(({ title }) => title.toLowerCase() === name.toLowerCase());
    choices = known ? results : [...results, { title: name, link: name, label: "Not written yet" }];
    active = 0;
    news.textContent = `${counted(results.length, "page")} found. Choose with the arrow keys and Enter.`;
    draw();
  }

  box.addEventListener("input", () => {
    if (typed() === undefined) return close();
    clearTimeout(timer);
    timer = setTimeout(look, PAUSE_MS);
  });
  box.addEventListener("keydown", (event) => {
    if (!choices.length || event.isComposing || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const step = { ArrowDown: 1, ArrowUp: choices.length - 1 }[event.key];
    if (step !== undefined) {
      active = (active + step) % choices.length;
      draw();
    } else if (["Enter", "Tab"].includes(event.key)) take(choices[active]);
    else if (event.key === "Escape") close();
    else return void (/^(Arrow|Home|End|Page)/.test(event.key) && close());
    event.preventDefault();
  });
  for (const type of ["blur", "pointerdown"]) box.addEventListener(type, close);
  list.addEventListener("mousedown", (event) => event.preventDefault());
}
