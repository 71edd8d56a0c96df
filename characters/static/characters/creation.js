// Turns the character form into steps with a live sheet beside it, and works the Roll buttons.
import { api } from "../campaigns/table/api.js";
import { Icon } from "../campaigns/table/marks.js";
import { html, render } from "../campaigns/table/ui.js";

const form = document.querySelector("form[data-setting]");
const all = (selector, within = form) => [...within.querySelectorAll(selector)];
const steps = all(".step");
const rows = all(".rank-row");
const last = steps.length - 1;
const seed = form.elements.portrait_seed;
const pictureOf = (choice) => choice.closest("label").querySelector("img");
let at = 0;

function tell(words) {
  const news = form.querySelector("[data-news]");
  if (news) news.textContent = words;
}

function replay(element, animation) {
  element.classList.remove(animation);
  void element.offsetWidth;
  element.classList.add(animation);
}

function show(step, { focus = true } = {}) {
  at = step;
  steps.forEach((each, index) => (each.hidden = index !== at));
  all("[data-step]").forEach((button, index) => {
    button.classList.toggle("done", index < at);
    if (index === at) button.setAttribute("aria-current", "step");
    else button.removeAttribute("aria-current");
  });
  form.classList.toggle("last-step", at === last);
  form.querySelector('[data-move="-1"]').hidden = at === 0;
  form.querySelector('[data-move="1"]').hidden = at === last;
  for (const finish of all("[data-finish]")) finish.hidden = at !== last;
  if (!focus) return;
  steps[at].querySelector("h2").focus({ preventScroll: true });
  const nav = form.querySelector(".steps");
  if (nav.getBoundingClientRect().top < 0) nav.scrollIntoView();
}

/** Shows the first gap within `fields`, and says whether there was none. */
function complete(fields) {
  const gap = all("input, textarea, select", fields).find((each) => !each.validity.valid);
  if (!gap) return true;
  show(steps.indexOf(gap.closest(".step")), { focus: false });
  return gap.reportValidity();
}

function move(by) {
  if (by < 0 || complete(steps[at])) show(at + by);
}

/** Whichever Inability held the picked rank takes the one that this gave up. */
function swap(picked) {
  const row = picked.closest(".rank-row");
  const other = rows.find((each) => each !== row && each.dataset.rank === picked.value);
  const freed = other && all("input", other).find((each) => each.value === row.dataset.rank);
  if (!freed) return;
  freed.checked = true;
  replay(other, "swapped");
  tell(`Swapped: now ${freed.dataset.says} ${other.dataset.inability}.`);
}

/** A portrait's path ends with the race, the class and the face, so the choices' pictures supply the parts. */
function portraitOf(race, trade) {
  const parts = form.dataset.portrait.split("/");
  [race, trade].forEach((choice, index) => {
    const place = parts.length - 3 + index;
    if (choice) parts[place] = pictureOf(choice).getAttribute("src").split("/")[place];
  });
  if (seed.value) parts[parts.length - 1] = `${seed.value}.svg`;
  return parts.join("/");
}

function rollFace() {
  seed.value = Math.floor(Math.random() * 16 ** 6).toString(16).padStart(6, "0");
}

function Sheet({ name, portrait, origins, ranks, drawbacks }) {
  return html`
    <div class="figure-head large">
      <div class="rollable">
        <img class="portrait" src=${form.dataset.uploaded ?? portrait} alt="" />
        <button type="button" hidden=${"uploaded" in form.dataset} data-roll="face" title="Roll another face" aria-label="Roll another face"><${Icon} name="dice" /></button>
      </div>
      <div class="grow">
        <h2>${name || "Somebody"}</h2>
        <p class="muted">${origins.join(" ") || "Of no particular kind"}</p>
      </div>
    </div>
    <ul class="ranks plain">
      ${ranks.map(
        ({ inability, word, rank }) => html`<li>
          <span class="rank-words"><span class="muted">${word}</span> <b>${inability}</b></span>
          <span class="rank-pips" aria-hidden="true">${Array.from({ length: rank }, () => html`<i />`)}</span>
          <span class="rank-number number">−${rank}</span>
        </li>`,
      )}
    </ul>
    ${drawbacks.length > 0 && html`<ul class="drawback-list brief">${drawbacks.map((text) => html`<li>${text}</li>`)}</ul>`}
  `;
}

function redraw() {
  const preview = form.querySelector("[data-preview]");
  if (!preview) return;
  const ranks = rows.map((row) => {
    const picked = row.querySelector(":checked");
    const word = picked?.dataset.says ?? "";
    row.dataset.rank = picked?.value ?? "";
    row.querySelector("[data-word]").textContent = word;
    return { inability: row.dataset.inability, word, rank: Number(row.dataset.rank) };
  });
  const origins = all("[data-drawback]:checked");
  const drawbacks = [...origins.map((each) => each.dataset.drawback), form.elements.own_drawback.value].filter(Boolean);
  const name = form.elements.name.value;
  const [race, trade] = ["race", "character_class"].map((field) => origins.find((each) => each.name === field));
  if (race) for (const each of all("[name=character_class]")) pictureOf(each).src = portraitOf(race, each);
  preview.hidden = false;
  render(html`<${Sheet} name=${name} portrait=${portraitOf(race, trade)} origins=${origins.map((each) => each.value)} ranks=${ranks} drawbacks=${drawbacks} />`, preview);
}

async function roll(button) {
  const what = button.dataset.roll;
  const trouble = form.querySelector("[data-trouble]");
  replay(button, "rolling");
  trouble.hidden = true;
  if (what === "face" || what === "all") rollFace();
  if (what === "face") {
    tell("Rolled another face.");
    return redraw();
  }
  let rolled;
  try {
    rolled = await api.get(`settings/${form.dataset.setting}/roll-character/`);
  } catch (problem) {
    Object.assign(trouble, { hidden: false, textContent: problem.message });
    return;
  }
  if (what === "all") {
    const ranks = Object.entries(rolled.ranks).map(([key, rank]) => [`rank-${key}`, rank]);
    const picks = ["race", "character_class"].map((name) => [name, rolled[name]]);
    for (const [name, value] of [...picks, ...ranks]) {
      const pick = all("[type=radio]").find((each) => each.name === name && each.value === String(value));
      if (pick) pick.checked = true;
    }
    // The dice replace only their own words, never the player's.
    for (const field of [form.elements.name, form.elements.own_drawback]) {
      if (!field.value || field.value === field.dataset.rolled) field.value = field.dataset.rolled = rolled[field.name];
    }
    form.classList.add("rolled");
    show(last, { focus: false });
    tell(`Rolled ${form.elements.name.value}, a ${rolled.race} ${rolled.character_class}.`);
  } else {
    form.elements[what].value = form.elements[what].dataset.rolled = rolled[what];
    tell(`Rolled: ${rolled[what]}`);
  }
  redraw();
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.roll) roll(button);
  if (button?.dataset.step) show(Number(button.dataset.step));
  if (button?.dataset.move) move(Number(button.dataset.move));
});

if (steps.length) {
  form.noValidate = true;
  // A new character has no key yet, so the face that the preview shows must be sent with the form.
  if (form.querySelector("[data-finish]") && !seed.value) rollFace();
  form.addEventListener("input", ({ target }) => {
    if (target.closest(".rank-row")) swap(target);
    redraw();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.type !== "radio") return;
    event.preventDefault();
    move(1);
  });
  let sentAt = -Infinity;
  form.addEventListener("submit", (event) => {
    // A double tap would make twins.
    if (event.timeStamp - sentAt < 3000 || !complete(form)) event.preventDefault();
    else sentAt = event.timeStamp;
  });
  // Going back in history restores the fields after this script has run.
  addEventListener("pageshow", redraw);
  const faulty = steps.findIndex((step) => step.querySelector('[role="alert"]'));
  show(faulty >= 0 ? faulty : Number(form.dataset.firstStep), { focus: false });
  redraw();
}
