// Importing a vault: choose its zip, see what would happen, and then watch it happen.
import { api } from "../campaigns/table/api.js";
import { Icon } from "../campaigns/table/marks.js";
import { html, render, useEffect, useRef, useState } from "../campaigns/table/ui.js";
import { counted } from "../campaigns/table/words.js";
import { sendFile } from "./upload.js";
import { Report } from "./vault-report.js";

const root = /** @type {HTMLElement} */ (document.getElementById("vault"));
const { campaign, mostBytes, world } = root.dataset;
const IMPORT = `campaigns/${campaign}/pages/import/`;
const PROGRESS_EVERY = 700;

/** @param {{sent: number, importing: boolean}} props */
function Progress({ sent, importing }) {
  const [{ done, total }, setProgress] = useState({ done: 0, total: 0 });
  useEffect(() => {
    if (!importing) return undefined;
    const ask = () =>
      api.get(IMPORT).then(
        (now) => now.total && setProgress(now),
        () => {},
      );
    const timer = setInterval(ask, PROGRESS_EVERY);
    return () => clearInterval(timer);
  }, [importing]);
  const [share, doing] = total
    ? [done / total, "Importing…"]
    : sent < 1
      ? [sent, "Sending it…"]
      : [null, "Reading it…"];
  return html`<div class="card lit stack tight">
    <p class="cluster spread"><b role="status">${doing}</b>${total > 0 && html`<span class="number muted">${done} of ${counted(total, "file")}</span>`}</p>
    <progress key=${doing} aria-label=${doing} ...${share === null ? {} : { value: share }} />
  </div>`;
}

function Importer() {
  const chooser = useRef();
  const [file, setFile] = useState(null);
  const [secret, setSecret] = useState(false);
  const [{ sent, importing, report, failure }, setState] = useState({});

  /** @type {(zip: File, asSecret: boolean, forReal: boolean) => Promise<void>} */
  async function send(zip, asSecret, forReal) {
    const onProgress = (/** @type {number} */ share) => setState({ sent: share, importing: forReal });
    onProgress(0);
    try {
      const path = `${IMPORT}${forReal ? "" : "preview/"}?secret=${asSecret}`;
      setState({ importing: forReal, report: await sendFile(path, zip, onProgress) });
    } catch (problem) {
      const { detail, status } = /** @type {{detail: string, status: number}} */ (problem);
      const cutOff = forReal && (!status || status >= 500);
      setState({
        failure: cutOff
          ? `${detail} Importing the same zip again finishes the job, and makes nothing twice.`
          : detail,
      });
    }
  }

  /** @param {File | undefined} zip */
  function choose(zip) {
    if (!zip) return;
    setFile(zip);
    if (zip.size <= Number(mostBytes)) send(zip, secret, false);
    else
      setState({
        failure:
          "A zip may be 100 MB at most. Import the pictures’ folder first, in parts, and then the notes.",
      });
  }

  /** @param {DragEvent} event */
  function drop(event) {
    event.preventDefault();
    if (event.type === "drop") choose(event.dataTransfer?.files[0]);
  }

  if (sent !== undefined) return html`<${Progress} sent=${sent} importing=${importing} />`;
  if (report && importing) {
    return html`<${Report} report=${report} done title="Your world is in">
      <a class="button primary" href=${world}>Open the world</a>
    <//>`;
  }
  if (report) {
    return html`<${Report} report=${report} title=${file.name}>
      <button class="primary" onClick=${() => send(file, secret, true)}><${Icon} name=${secret ? "lock" : "check"} />${secret ? "Import as my secrets" : "Import for everyone"}</button>
      <button class="quiet" onClick=${() => setState({})}>Back</button>
    <//>`;
  }
  return html`<p class="lede">Zip your vault’s folder, or any folder of Markdown notes and pictures. You will see what comes of each file before anything is saved.</p>
    <label class="check"><input type="checkbox" checked=${secret} onChange=${() => setSecret(!secret)} /> Keep its pages secret, until I reveal them one by one</label>
    ${failure && html`<p class="notice bad" role="alert">${failure}</p>`}
    <div class="empty vault-drop" onDragOver=${drop} onDrop=${drop}>
      <${Icon} name="upload" />
      <input type="file" hidden ref=${chooser} accept=".zip,application/zip" onChange=${() => choose(chooser.current.files[0])} />
      <button class="primary" onClick=${() => ((chooser.current.value = ""), chooser.current.click())}>Choose the zip</button>
      <p class="small">Or drop it here. Importing it again later brings in what has changed, and keeps what anyone has written here.</p>
    </div>`;
}

render(html`<${Importer} />`, root);
