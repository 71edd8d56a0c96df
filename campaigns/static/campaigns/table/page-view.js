// A page of the world, as much of it as is wanted in the middle of a game.
import { PagePlate } from "../../world/show-dialogs.js";
import { formatMoment } from "../site/times.js";
import { api } from "./api.js";
import { useRequest, useTable } from "./context.js";
import { Icon, Trouble } from "./marks.js";
import { html, useState } from "./ui.js";

/** @typedef {{ page: any, onChange: (page: any) => void }} Props */

const MOST_LINES = 4;

/** @param {Props} props */
function Settling({ page, onChange }) {
  const [line, setLine] = useState("");
  const request = useRequest();
  const settle = async () => onChange(await api.post(`pages/${page.id}/settle/`, { line }));
  return html`<form onSubmit=${(/** @type {Event} */ event) => (event.preventDefault(), request.run(settle))}>
      <input required aria-label="How it was settled" placeholder="Is it over? Say how, in a line." value=${line} onInput=${(/** @type {any} */ { target }) => setLine(target.value)} />
      <button aria-disabled=${request.busy}><${Icon} name="check" />Settle it</button>
    </form>
    <${Trouble} problem=${request.problem} />`;
}

/** @param {Props} props */
export function PageView({ page, onChange }) {
  const plays = useTable().snapshot.me?.role !== "spectator";
  const wide = page.kind === "handout" || (page.kind === "place" && Boolean(page.picture));
  /** @type {{ id: number, title: string, url: string }[]} */
  const threads = page.threads;
  /** @type {{ text: string, where: string, author: string | null, at: string, page: number | null }[]} */
  const mentions = page.mentions;
  const lines = mentions.filter((each) => !each.page).slice(0, MOST_LINES);
  return html`<div class="page-top">
      ${!wide && page.picture_url && html`<img class="emblem" src=${page.picture_url} alt="Picture of ${page.title}" />`}
      <div>
        <p class="eyebrow">${page.kind} ${page.secret && html`<span class="badge warn"><${Icon} name="lock" />Secret</span>`}</p>
        ${page.aliases.length > 0 && html`<p class="muted">Also known as ${page.aliases.join(", ")}</p>`}
        ${page.figure && !page.html && html`<p class="story">${page.excerpt}</p>`}
      </div>
    </div>
    ${wide && html`<${PagePlate} page=${page} />`}
    ${
      threads.length > 0 &&
      html`<ul class="threads plain notice accent" aria-label="Open threads">
        ${threads.map(({ id, title, url }) => html`<li><${Icon} name="hourglass" /><a href=${url} data-page=${id}>${title}</a></li>`)}
      </ul>`
    }
    ${page.html && html`<div class="prose page-body" dangerouslySetInnerHTML=${{ __html: page.html }} />`}
    ${page.settled_at && html`<p class="notice good" role="status"><b>Settled.</b> ${page.settlement}</p>`}
    ${page.kind === "thread" && !page.settled_at && plays && html`<${Settling} page=${page} onChange=${onChange} />`}
    ${
      lines.length > 0 &&
      html`<h3 class="eyebrow">Heard at the table</h3>
        <ol class="mentions plain">
          ${lines.map(
            ({ text, where, author, at }) => html`<li>
              <p class="small muted">${where} · ${formatMoment(at)}</p>
              <p class="story">${author && html`<span class="mention-by">${author}</span> `}<span class="written">${text}</span></p>
            </li>`,
          )}
        </ol>`
    }`;
}
