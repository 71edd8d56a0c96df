// The button that uploads a picture, with its progress and its refusal.
import { Icon } from "../campaigns/table/marks.js";
import { html, useRef, useState } from "../campaigns/table/ui.js";
import { PICTURE_TYPES, uploadPicture } from "./upload.js";

/**
 * @param {object} props
 * @param {string} props.campaign
 * @param {string} props.label
 * @param {(picture: import("./upload.js").Picture) => unknown} props.onPicture Its failure is shown too.
 * @param {() => void} [props.onDone] Called once every chosen picture has been taken.
 * @param {boolean} [props.multiple]
 * @param {string} [props.class]
 * @param {HTMLElement} [props.target] Pictures that are dropped or pasted on it are taken as well.
 */
export function PictureButton({ campaign, label, onPicture, onDone, multiple, class: classes, target }) {
  const chooser = useRef();
  const [sent, setSent] = useState(null);
  const [trouble, setTrouble] = useState("");

  /** @param {File[]} files */
  async function take(files) {
    const failures = [];
    chooser.current.value = "";
    setTrouble("");
    for (const file of multiple ? files : files.slice(0, 1)) {
      setSent(0);
      try {
        await onPicture(await uploadPicture(campaign, file, setSent));
      } catch (problem) {
        failures.push(`${file.name}: ${/** @type {{detail: string}} */ (problem).detail}`);
      }
    }
    setSent(null);
    setTrouble(failures.join(" "));
    if (files.length && !failures.length) onDone?.();
  }

  /** @type {(event: Event, data: DataTransfer | null) => void} */
  function takeFrom(event, data) {
    // Words that are copied from an office program come with a picture of themselves.
    if (!data?.files.length || (event.type === "paste" && data.getData("text/rtf"))) return;
    event.preventDefault();
    take([...data.files]);
  }
  if (target) {
    target.ondragover = (event) =>
      void (event.dataTransfer?.types.includes("Files") && event.preventDefault());
    target.ondrop = (event) => takeFrom(event, event.dataTransfer);
    target.onpaste = (event) => takeFrom(event, event.clipboardData);
  }

  const busy = sent !== null;
  const doing = sent < 1 ? `Sending… ${Math.round(sent * 100)}%` : "Preparing…";
  return html`<input type="file" hidden ref=${chooser} accept=${PICTURE_TYPES} multiple=${multiple} onChange=${() => take([...chooser.current.files])} />
    <button type="button" class=${classes} title=${label} aria-disabled=${busy} onClick=${() => busy || chooser.current.click()}>
      <${Icon} name=${busy ? "hourglass" : "upload"} /><span class="upload-label" aria-live="polite">${busy ? doing : label}</span>
    </button>
    ${trouble && html`<p class="notice bad upload-trouble" role="alert">${trouble}</p>`}`;
}
