// The world's search and its pages, in a dialog over the game.
import { api } from "./api.js";
import { Dialog } from "./dialog.js";
import { Icon, Trouble } from "./marks.js";
import { PageView } from "./page-view.js";
import { html, useEffect, useRef, useState } from "./ui.js";
import { counted } from "./words.js";
import { pageClicked } from "./world.js";

const PAUSE_MS = 200;

/** @param {{ hit: any }} props */
function Hit({ hit }) {
  const page = ["page", "thread"].includes(hit.kind) ? hit.id : undefined;
  /** @type {{ text: string, match: boolean }[]} */
  const snippet = hit.snippet;
  return html`<li>
    ${hit.picture ? html`<img class="emblem" src=${hit.picture} alt="" />` : html`<span class="emblem"><${Icon} name=${hit.kind === "thread" ? "hourglass" : hit.session ? "chat" : "note"} /></span>`}
    <div>
      <span><a href=${hit.url} data-page=${page}>${hit.title}</a> <span class="small muted">${hit.author ?? hit.label}</span></span>
      <span class="small" dir="auto">${snippet.map(({ text, match }) => (match ? html`<mark>${text}</mark>` : text))}</span>
    </div>
  </li>`;
}

/** @param {{ campaign: string, query: string, onQuery: (query: string) => void }} props */
function Search({ campaign, query, onQuery }) {
  const [{ hits, more, problem }, setFound] = useState({});
  const box = useRef();
  const typed = query.trim();
  useEffect(() => box.current.focus(), []);
  useEffect(() => {
    let wanted = true;
    async function look() {
      if (typed) {
        const { results, next } = await api.get(`campaigns/${campaign}/find/`, { q: typed });
        return { hits: results, more: next };
      }
      const { results } = await api.get("pages/", { campaign, open: true });
      const asHit = (/** @type {any} */ thread) => ({ ...thread, author: null, snippet: [] });
      return { hits: results.map(asHit).reverse() };
    }
    const timer = setTimeout(
      async () => {
        const found = await look().catch((problem) => ({ problem }));
        if (wanted) setFound(found);
      },
      typed ? PAUSE_MS : 0,
    );
    return () => ((wanted = false), clearTimeout(timer));
  }, [typed]);

  const count =
    hits &&
    (typed
      ? `${more ? "The first " : ""}${counted(hits.length, "result")}`
      : counted(hits.length, "open thread"));
  const whole = `/campaigns/${campaign}/${typed ? `chronicle/search/?${new URLSearchParams({ q: typed })}` : "world/"}`;
  return html`<input type="search" ref=${box} maxlength="200" aria-label="Search the campaign" placeholder="A name, a place, a line…" value=${query} onInput=${(/** @type {any} */ { target }) => onQuery(target.value)} />
    <${Trouble} problem=${problem} />
    <p class="eyebrow" role="status">${count}</p>
    ${hits?.length > 0 && html`<ul class="page-list plain">${hits.map((/** @type {any} */ hit) => html`<${Hit} hit=${hit} />`)}</ul>`}
    <p class="small"><a href=${whole}>${typed ? "See every result" : "Browse the world"} in a new tab</a></p>`;
}

/** @param {{ campaign: string, first: number | null, onClose: () => void }} props `first` is a page's id. */
export function WorldDialog({ campaign, first, onClose }) {
  /** The pages that have been followed to here. Null is the search. */
  const [trail, setTrail] = useState([first]);
  const [query, setQuery] = useState("");
  const [{ page, problem }, setLoaded] = useState({});
  const body = useRef();
  const id = trail.at(-1);

  useEffect(() => {
    let wanted = true;
    setLoaded({});
    if (id === null) return undefined;
    body.current.focus();
    api.get(`pages/${id}/`).then(
      (page) => wanted && setLoaded({ page }),
      (problem) => wanted && setLoaded({ problem }),
    );
    return () => (wanted = false);
  }, [id]);

  /** @param {any} changed */
  function redraw(changed) {
    // The form that had the focus goes with the change.
    body.current.focus();
    setLoaded({ page: changed });
  }

  /** @param {MouseEvent} event */
  function follow(event) {
    const next = pageClicked(event);
    const link = /** @type {Element} */ (event.target).closest("a");
    if (next) setTrail([...trail, next]);
    // No link may take a player away from the game.
    else if (link && !link.getAttribute("href")?.startsWith("#")) link.target = "_blank";
  }

  return html`<${Dialog} title=${page?.title ?? "The world"} onClose=${onClose}>
    <div class="world-dialog stack" ref=${body} tabindex="-1" onClick=${follow}>
      ${id === null && html`<${Search} campaign=${campaign} query=${query} onQuery=${setQuery} />`}
      ${id !== null && !page && !problem && html`<p class="muted" role="status">Turning to the page…</p>`}
      <${Trouble} problem=${problem} />
      ${page && html`<${PageView} page=${page} onChange=${redraw} />`}
      ${
        id !== null &&
        html`<footer class="cluster spread sheet-foot">
          ${
            trail.length > 1
              ? html`<button type="button" class="small" onClick=${() => setTrail(trail.slice(0, -1))}><${Icon} name="left" />Back</button>`
              : html`<button type="button" class="small" onClick=${() => setTrail([...trail, null])}><${Icon} name="search" />Search</button>`
          }
          <a class="small" href="/pages/${id}/">Open the whole page in a new tab</a>
        </footer>`
      }
    </div>
  <//>`;
}
