// "Previously on": a curtain over the stage as a session opens. The prompt stays in sight, and play never waits for it.
import { api } from "./api.js";
import { isTableOffer, useTable } from "./context.js";
import { Kept } from "./kept.js";
import { Face, Icon } from "./marks.js";
import { Pane } from "./pane.js";
import { holdsStill } from "./screen.js";
import { html, useEffect, useLayoutEffect, useState } from "./ui.js";

/** @typedef {{ chapter: any, threads: { id: number, title: string }[] }} Recalled */

/** Within one evening, each race would otherwise open with the same story. */
const EVENING_MS = 12 * 60 * 60 * 1000;
const BEAT_MS = 5000;
const MOST_LINES = 2;
const MOST_THREADS = 3;

/**
 * The cliffhanger, each best-loved line, and the open threads.
 * @param {Recalled} recalled
 */
function beatsOf({ chapter, threads }) {
  /** @type {{ text: string, by: string }[]} */
  const lines = chapter?.best_loved.slice(0, MOST_LINES) ?? [];
  /** @type {{ name: string, portrait: string }[]} */
  const faces = chapter?.faces;
  const quoted = lines.map(
    ({ text, by }) => html`<figure>
      <${Face} name=${by || "?"} portrait=${faces.find(({ name }) => name === by)?.portrait} size="2.6rem" />
      <blockquote class="written">${text}</blockquote>
      <figcaption>${by}</figcaption>
    </figure>`,
  );
  const open = threads
    .slice(0, MOST_THREADS)
    .map(
      ({ id, title }) =>
        html`<li><${Icon} name="hourglass" /> <a href="/pages/${id}/" data-page=${id}>${title}</a></li>`,
    );
  return [
    chapter?.cliffhanger && html`<p class="previously-cliffhanger written">${chapter.cliffhanger}</p>`,
    ...quoted,
    open.length && html`<ul class="previously-threads plain" aria-label="Open threads">${open}</ul>`,
  ].filter(Boolean);
}

/**
 * A small stage shows one beat at a time. They go round once by themselves, unless the viewer takes over.
 * @param {number} count
 * @returns {[number, (place: number) => void]}
 */
function useBeat(count) {
  const [{ turns, running }, set] = useState({ turns: 0, running: !holdsStill() });
  useEffect(() => {
    if (!running || turns === count) return undefined;
    const timer = setTimeout(() => set({ turns: turns + 1, running }), BEAT_MS);
    return () => clearTimeout(timer);
  }, [turns, running]);
  return [turns % count, (place) => set({ turns: place, running: false })];
}

/**
 * What to open with, and a function that ends it. It is shown once, to someone who has not moved yet.
 * @returns {[Recalled | null, () => void]}
 */
export function usePreviously() {
  const { session, snapshot, page, replay, events, mine, offers } = useTable();
  const [recalled, setRecalled] = useState(null);
  const [seen] = useState(() => new Kept(`previously:${page.campaign.id}:${page.member}`, {}));
  const moved = events.some((/** @type {any} */ event) => mine.includes(event.seat) && !isTableOffer(event));
  const opening = snapshot.status !== "finished" && !session.history.hasOlder && !moved;
  const due = !replay && !snapshot.parent && opening;
  const asked = offers.find((/** @type {any} */ offer) => offer.awaited)?.id;

  useEffect(() => {
    const { table, told, at } = seen.get();
    if (!due || table === snapshot.id) return;
    api.get(`${session.path}previously/`).then(
      (/** @type {Recalled} */ found) => {
        const again = told === (found.chapter?.session ?? null) && Date.now() - at < EVENING_MS;
        if (beatsOf(found).length && !again) setRecalled(found);
        else seen.set({ table: snapshot.id, told, at });
      },
      () => {},
    );
  }, []);

  function end() {
    if (!recalled) return;
    seen.set({ table: snapshot.id, told: recalled.chapter?.session ?? null, at: Date.now() });
    setRecalled(null);
  }
  // A new question may be one that is answered on the stage.
  useLayoutEffect(() => void ((asked || !due) && end()), [asked, due]);
  return [due ? recalled : null, end];
}

/** @param {{ recalled: Recalled, onEnd: () => void }} props */
export function Previously({ recalled, onEnd }) {
  const { page } = useTable();

  useLayoutEffect(() => {
    const listening = new AbortController();
    /** @param {any} event */
    function giveWay({ type, key, target }) {
      if (target.closest("dialog")) return;
      if (type === "keydown" ? key === "Escape" : target.closest(".table-dock")) onEnd();
    }
    for (const type of ["keydown", "click", "input"])
      document.addEventListener(type, giveWay, { signal: listening.signal });
    return () => listening.abort();
  });

  function skip() {
    /** @type {HTMLElement | null} */ (document.querySelector("[data-refocus]"))?.focus();
    onEnd();
  }

  const beats = beatsOf(recalled);
  const [now, turnTo] = useBeat(beats.length);
  return html`<section class="previously" aria-label="Previously on">
    <${Pane} class="previously-reel">
      <header>
        <p class="eyebrow">Previously on <bdi>${page.campaign.name}</bdi></p>
        ${recalled.chapter && html`<h2>${recalled.chapter.title}</h2>`}
      </header>
      <div class="previously-beats">
        ${beats.map((beat, place) => html`<div class=${place === now ? "now" : ""} onFocusIn=${() => turnTo(place)}>${beat}</div>`)}
      </div>
    <//>
    <footer>
      ${beats.length > 1 && html`<button type="button" class="quiet small previously-next" onClick=${() => turnTo((now + 1) % beats.length)}>${now + 1} of ${beats.length}<${Icon} name="right" /></button>`}
      <button type="button" class="primary small" onClick=${skip}>On with it<${Icon} name="skip" /></button>
    </footer>
  </section>`;
}
