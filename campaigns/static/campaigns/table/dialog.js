import { Icon } from "./marks.js";
import { html, useId, useLayoutEffect, useRef } from "./ui.js";

/** A modal dialog, open for as long as it is drawn. */
export function Dialog({ title, onClose, children }) {
  const id = useId();
  const dialog = useRef();
  useLayoutEffect(() => {
    const element = dialog.current;
    element.showModal();
    // Closing, unlike removing, gives the focus back to whatever opened it.
    return () => element.close();
  }, []);
  const onBackdrop = ({ target }) => target === dialog.current && onClose();
  return html`<dialog class="sheet" ref=${dialog} aria-labelledby=${id} onClose=${onClose} onMouseDown=${onBackdrop}>
    <div class="stack">
      <header class="cluster spread">
        <h2 id=${id}>${title}</h2>
        <button type="button" class="quiet" aria-label="Close" onClick=${onClose}><${Icon} name="close" /></button>
      </header>
      ${children}
    </div>
  </dialog>`;
}
