// Asks which page a new pin leads to, and offers to make that page.
import { api } from "../campaigns/table/api.js";
import { Dialog } from "../campaigns/table/dialog.js";
import { Icon, Trouble } from "../campaigns/table/marks.js";
import { html, useEffect, useState } from "../campaigns/table/ui.js";

/** @typedef {{id: number, title: string, label: string, secret: boolean}} Suggestion */

const PAUSE = 120;

/** @param {{campaign: string, map: number, onChoose: (page: number) => void, onClose: () => void}} props */
export function PinTarget({ campaign, map, onChoose, onClose }) {
  const [typed, setTyped] = useState("");
  const [{ pages = [], asked, problem }, setFound] = useState({});
  const title = typed.trim();
  const fail = (/** @type {unknown} */ failure) => setFound({ pages, asked, problem: failure });
  useEffect(() => {
    let wanted = true;
    const take = (/** @type {{results: Suggestion[]}} */ { results }) =>
      wanted && setFound({ pages: results.filter(({ id }) => id !== map), asked: title });
    const timer = setTimeout(
      () => api.get(`campaigns/${campaign}/pages/complete/`, { q: title }).then(take, fail),
      PAUSE,
    );
    return () => ((wanted = false), clearTimeout(timer));
  }, [title]);

  async function make() {
    // A place on a secret map is a secret too.
    const { secret } = await api.get(`pages/${map}/`);
    onChoose((await api.post("pages/", { campaign, title, kind: "place", secret })).id);
  }

  const isNew =
    title && asked === title && !pages.some((/** @type {Suggestion} */ page) => page.title === title);
  return html`<${Dialog} title="Where does this pin lead?" onClose=${onClose}>
    <input type="search" autofocus aria-label="A page’s name" placeholder="A page’s name" maxlength="200" value=${typed} onInput=${(/** @type {any} */ { target }) => setTyped(target.value)} />
    <${Trouble} problem=${problem} />
    <div class="pin-targets">
      ${pages.map((/** @type {Suggestion} */ page) => html`<button type="button" class="quiet" key=${page.id} onClick=${() => onChoose(page.id)}>${page.secret && html`<${Icon} name="lock" />`}<b>${page.title}</b> <span class="small muted">${page.label}</span></button>`)}
      ${isNew && html`<button type="button" class="quiet" onClick=${() => make().catch(fail)}><${Icon} name="plus" />Make a place called “${title}”</button>`}
    </div>
  <//>`;
}
