// What an import would do, or has done, with every file accounted for.
import { html, useEffect, useRef } from "../campaigns/table/ui.js";
import { counted } from "../campaigns/table/words.js";

/**
 * @typedef {{file: string, message: string}} Remark
 * @typedef {{file: string, title: string, kind: string, change: string}} Note
 * @typedef {{images: number, new_images: number, problems: Remark[], remarks: Remark[], notes: Note[]}} VaultReport
 */

/** @type {Record<string, string[]>} */
const KINDS = {
  person: ["person", "people"],
  place: ["place"],
  faction: ["faction"],
  thing: ["thing"],
  handout: ["handout"],
  thread: ["thread"],
  note: ["note"],
};
const SAMPLE = 4;

/** @param {{label: unknown, names: string[]}} props */
const Group = ({ label, names }) =>
  names.length > 0 &&
  html`<details class="vault-group">
    <summary>${label}<span class="small muted sample">${names.slice(0, SAMPLE).join(" · ")}${names.length > SAMPLE && " …"}</span></summary>
    <ul class="plain small" tabindex="0">${names.map((name) => html`<li>${name}</li>`)}</ul>
  </details>`;

/** @param {{title: string, remarks: Remark[]}} props */
function Remarks({ title, remarks }) {
  const messages = [...new Set(remarks.map(({ message }) => message))];
  const filesOf = (/** @type {string} */ message) =>
    remarks.filter((each) => each.message === message).map(({ file }) => file);
  // The rare reasons come first, since hundreds of plug-in files would bury one damaged note.
  const groups = messages
    .map((message) => ({ message, files: filesOf(message) }))
    .sort((a, b) => a.files.length - b.files.length);
  return (
    remarks.length > 0 &&
    html`<section class="card flat">
      <h2>${title}</h2>
      ${groups.map(({ message, files }) => html`<${Group} label=${html`<b>${counted(files.length, "file")}.</b> ${message}`} names=${files} />`)}
    </section>`
  );
}

/** @param {{report: VaultReport, title: string, done?: boolean, children: unknown}} props */
export function Report({ report, title, done, children }) {
  const heading = useRef();
  useEffect(() => heading.current.focus(), []);
  const [made, updated, same] = ["new", "updated", "unchanged"].map((change) =>
    report.notes.filter((note) => note.change === change),
  );
  const titles = (/** @type {Note[]} */ notes) => notes.map((note) => note.title);
  const tally = Object.entries({
    "New pages": made.length,
    "New pictures": report.new_images,
    Updated: updated.length,
    "Here already": same.length + report.images - report.new_images,
    "Left out": report.problems.length,
  });
  return html`<section class="card lit stack">
      <h2 ref=${heading} tabindex="-1">${title}</h2>
      <dl class="vault-tally">${tally.map(([name, count], at) => (count > 0 || at === 0) && html`<div><dt>${name}</dt><dd class="number">${count.toLocaleString()}</dd></div>`)}</dl>
      <div class="cluster">${children}${!done && html`<span class="small muted">Nothing is saved yet.</span>`}</div>
    </section>
    ${
      made.length + updated.length > 0 &&
      html`<section class="card flat">
        <h2>Pages</h2>
        ${Object.entries(KINDS).map(([kind, [one, many]]) => {
          const names = titles(made.filter((note) => note.kind === kind));
          return html`<${Group} label=${html`<b>${counted(names.length, one, many)}</b>`} names=${names} />`;
        })}
        <${Group} label=${html`<b>${updated.length} updated.</b> What they said before stays in their history.`} names=${titles(updated)} />
      </section>`
    }
    <${Remarks} title="Worth a look" remarks=${report.remarks} />
    <${Remarks} title="Left out" remarks=${report.problems} />`;
}
