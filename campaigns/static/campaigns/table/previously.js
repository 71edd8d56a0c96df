// "Previously on": a curtain over the stage as a session opens. The prompt stays in sight, and play never waits for it.
import { api } from "./api.js";
import { isTableOffer, useTable } from "./context.js";
import { Kept } from "./kept.js";
import { Face, Icon } from "./marks.js";
import { Pane } from "./pane.js";
import { html, useEffect, useLayoutEffect, useState } from "./ui.js";

/** @typedef {{ chapter: any, threads: { id: number, title: string }[] }} Recalled */

/** Within one evening, each race would otherwise open with the same story. */
const EVENING_MS = 12 * 60 * 60 * 1000;
const MOST_LINES = 2;
const MOST_THREADS = 3;

/** @param {Recalled} recalled */
const worthTelling = ({ chapter, threads }) =>
  Boolean(chapter?.cliffhanger || chapter?.best_loved.length || threads.length);

/**
 * What to open with, and a function that ends it. It is shown once, to someone who has not moved yet.
 * @returns {[Recalled | null, () => void]}
 */
export function usePreviously() {
  const { session, snapshot, page, replay, events, mine, offers } = useTable();
  const [recalled, setRecalled] = useState(null);
  const [seen] = useState(() => new Kept(`previously:${page.campaign.id}:${page.member}`, {}));
  const moved = events.some((/** @type {any} */ event) => mine.includes(event.seat) && !isTableOffer(event));
  const due = !replay && !snapshot.parent && snapshot.status !== "finished" && !moved;
  const asked = offers.find((/** @type {any} */ offer) => offer.awaited)?.id;

  useEffect(() => {
    const { table, told, at } = seen.get();
    if (!due || table === snapshot.id) return;
    api.get(`${session.path}previously/`).then(
      (/** @type {Recalled} */ found) => {
        const again = told === (found.chapter?.session ?? null) && Date.now() - at < EVENING_MS;
        if (worthTelling(found) && !again) setRecalled(found);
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
export function Previously({ recalled: { chapter, threads }, onEnd }) {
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

  /** @type {{ text: string, by: string }[]} */
  const lines = chapter?.best_loved.slice(0, MOST_LINES) ?? [];
  const faceOf = (/** @type {string} */ by) =>
    chapter.faces.find((/** @type {any} */ face) => face.name === by);
  return html`<section class="previously" aria-label="Previously on">
    <${Pane} class="previously-reel">
      <header>
        <p class="eyebrow">Previously on <bdi>${page.campaign.name}</bdi></p>
        ${chapter && html`<h2>${chapter.title}</h2>`}
      </header>
      ${chapter?.cliffhanger && html`<p class="previously-cliffhanger written">${chapter.cliffhanger}</p>`}
      ${
        lines.length > 0 &&
        html`<div class="previously-lines">
          ${lines.map(
            ({ text, by }) => html`<figure>
              ${by && html`<${Face} name=${by} portrait=${faceOf(by)?.portrait} size="2.6rem" />`}
              <blockquote class="written">${text}</blockquote>
              <figcaption>${by}</figcaption>
            </figure>`,
          )}
        </div>`
      }
      ${
        threads.length > 0 &&
        html`<ul class="previously-threads plain" aria-label="Open threads">
          ${threads
            .slice(0, MOST_THREADS)
            .map(
              ({ id, title }) =>
                html`<li><${Icon} name="hourglass" /> <a href="/pages/${id}/" data-page=${id}>${title}</a></li>`,
            )}
        </ul>`
      }
    <//>
    <button type="button" class="primary small" onClick=${skip}>On with it<${Icon} name="skip" /></button>
  </section>`;
}
