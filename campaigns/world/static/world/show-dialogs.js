// Choosing what to show the table, and looking at what was shown.
import { api } from "../campaigns/table/api.js";
import { useRequest, useTable } from "../campaigns/table/context.js";
import { Dialog } from "../campaigns/table/dialog.js";
import { Icon, Trouble } from "../campaigns/table/marks.js";
import { mayShow, shown } from "../campaigns/table/shown.js";
import { html, useEffect, useState } from "../campaigns/table/ui.js";
import { PinnedPicture } from "./map.js";
import { PictureButton } from "./picture-button.js";

/**
 * @typedef {import("../campaigns/table/shown.js").Showing} Showing
 * @typedef {{name: string, picture?: string | null, secret?: boolean, choose: () => void}} Tile
 */

const SHEET = html`<link rel="stylesheet" href=${new URL("pictures.css", import.meta.url).href} />`;

const mayReveal = (/** @type {boolean} */ secret) =>
  !secret || confirm("Showing this page reveals it to everyone in the campaign.");

/** @type {(session: string, what: {page: number} | {image: string}) => Promise<void>} */
async function showAt(session, what) {
  await api.post("showings/", { session, ...what });
  await shown.load(session);
}

/** @param {{page: any}} props A place or a handout that has been opened at a table. */
export function PagePlate({ page }) {
  const { snapshot } = useTable();
  const request = useRequest();
  const show = () => mayReveal(page.secret) && request.run(() => showAt(snapshot.id, { page: page.id }));
  return html`${SHEET}
    ${page.picture && html`<${PinnedPicture} key=${page.id} picture=${page.picture} page=${page.id} folded=${page.html.includes(page.picture)} alt="Picture of ${page.title}" />`}
    ${mayShow(snapshot) && html`<p><button type="button" class="small" onClick=${show}><${Icon} name="eye" />Show the table</button></p>`}
    <${Trouble} problem=${request.problem} />`;
}

/** @param {{showing: Showing, onClose: () => void}} props */
export function Viewer({ showing, onClose }) {
  const { session, snapshot } = useTable();
  const request = useRequest();
  const [page, setPage] = useState(null);
  useEffect(
    () => void (showing.page && request.run(async () => setPage(await api.get(`pages/${showing.page}/`)))),
    [],
  );
  const picture = showing.image ?? page?.picture;
  const by = session.company.nameOf(showing.member);
  const mine = snapshot.me?.member === showing.member || snapshot.me?.role === "owner";
  const takeBack = () =>
    request.run(async () => (await api.delete(`showings/${showing.id}/`), shown.load(snapshot.id)));
  return html`<${Dialog} title=${showing.title ?? html`${by} shows the table`} onClose=${onClose}>
    ${SHEET}
    <div class="stack shown">
      ${picture && html`<${PinnedPicture} picture=${picture} page=${showing.page} folded=${page?.html.includes(picture)} alt=${showing.title ?? `The picture that ${by} is showing`} />`}
      ${page?.html && html`<div class="prose page-body" dangerouslySetInnerHTML=${{ __html: page.html }} />`}
      <${Trouble} problem=${request.problem} />
    </div>
    <p class="cluster spread small muted">
      <span>${showing.page && html`Shown by ${by}. `}It stays in the table’s menu.</span>
      ${mine && html`<button type="button" class="small quiet" onClick=${takeBack}><${Icon} name="undo" />Take it back</button>`}
    </p>
  <//>`;
}

/** @param {{title: string, tiles: Tile[]}} props */
const Shelf = ({ title, tiles }) =>
  tiles.length > 0 &&
  html`<section>
    <h3 class="eyebrow">${title}</h3>
    <div class="shelf">
      ${tiles.map(
        ({ name, picture, secret, choose }) => html`<button type="button" title=${name} onClick=${choose}>
          ${picture ? html`<img src=${picture} alt="" loading="lazy" />` : html`<${Icon} name="scroll" />`}
          <span>${secret && html`<${Icon} name="lock" /><span class="sr-only">Secret: </span>`}${name}</span>
        </button>`,
      )}
    </div>
  </section>`;

/** @param {{onClose: () => void}} props */
export function Chooser({ onClose }) {
  const { session, snapshot } = useTable();
  const { campaign } = snapshot;
  const request = useRequest();
  const [[handouts, places, pictures], setHeld] = useState([[], [], []]);
  const [typed, setTyped] = useState("");
  const may = mayShow(snapshot);
  useEffect(() => {
    /** @type {(path: string, kind?: string) => Promise<any[]>} */
    const all = (path, kind) => api.all(path, { campaign, kind, limit: 500 });
    if (may)
      request.run(async () =>
        setHeld(await Promise.all([all("pages/", "handout"), all("pages/", "place"), all("images/")])),
      );
  }, []);

  const show = (/** @type {any} */ what) => showAt(snapshot.id, what);
  /** @type {(page: any) => Tile} */
  const pageTile = ({ id, title, picture_url: picture, secret }) => ({
    name: title,
    picture,
    secret,
    choose: () => mayReveal(secret) && request.run(() => show({ page: id })),
  });
  /** @type {(image: any) => Tile} */
  const pictureTile = ({ id, name, thumbnail_url: picture }) => ({
    name: name.split("/").at(-1),
    picture,
    choose: () => request.run(() => show({ image: id })),
  });
  const earlier = shown.all.map((each) => ({
    name: each.title ?? session.company.nameOf(each.member),
    picture: each.thumbnail_url,
    choose: () => shown.show(each),
  }));
  const fitting = (/** @type {Tile[]} */ tiles) =>
    tiles.filter(({ name }) => name.toLowerCase().includes(typed.toLowerCase())).toReversed();
  const maps = places.filter((/** @type {any} */ place) => place.picture);

  return html`<${Dialog} title=${may ? "Show the table" : "What was shown"} onClose=${onClose}>
    ${SHEET}
    ${
      may &&
      html`<div class="cluster">
        <${PictureButton} class="primary" campaign=${campaign} label="Upload and show" onPicture=${(/** @type {{id: string}} */ { id }) => show({ image: id })} />
        ${pictures.length + handouts.length > 8 && html`<input class="shelf-search" type="search" aria-label="Find by name" placeholder="Find by name" onInput=${(/** @type {any} */ { target }) => setTyped(target.value)} />`}
      </div>`
    }
    <${Trouble} problem=${request.problem} />
    <${Shelf} title="Look again" tiles=${earlier} />
    <${Shelf} title="Show a handout or a map" tiles=${fitting([...maps, ...handouts].map(pageTile))} />
    <${Shelf} title="Show a picture" tiles=${fitting(pictures.map(pictureTile))} />
  <//>`;
}
