// Makes a page or a thread out of something that was said.
import { api } from "./api.js";
import { useRequest } from "./context.js";
import { Dialog } from "./dialog.js";
import { Trouble } from "./marks.js";
import { html, useEffect, useState } from "./ui.js";

/**
 * @typedef {object} Line
 * @property {string} words
 * @property {string} [by]
 * @property {{ title: string, url: string }} source Where it was said.
 * @property {boolean} [secret] Not everyone could hear it.
 */

const KINDS = ["Person", "Place", "Faction", "Thing", "Note", "Thread"];
const LONGEST_TITLE = 100;
const CAPITALISED = /\p{Lu}[\p{L}'’-]+(?: (?:of |the )*\p{Lu}[\p{L}'’-]+)*/gu;

/**
 * The longest run of capitalised words, unless that is only the first word of a sentence.
 * @param {string} words
 */
function likelyName(words) {
  const startsSentence = (/** @type {number} */ at) => /(^|[.!?…:“"]\s*)$/.test(words.slice(0, at));
  const runs = [...words.matchAll(CAPITALISED)].filter(
    ({ 0: run, index }) => !/^I['’]/.test(run) && (run.includes(" ") || !startsSentence(index)),
  );
  const longest = runs.map(([run]) => run).sort((one, other) => other.length - one.length)[0];
  return (longest ?? "").replace(/['’]s$/, "");
}

/** @param {string} words */
function opening(words) {
  const letters = [...words.replace(/\s+/g, " ").trim()];
  if (letters.length <= LONGEST_TITLE) return letters.join("").replace(/\.$/, "");
  return `${letters
    .slice(0, LONGEST_TITLE - 1)
    .join("")
    .replace(/ \S*$/, "")}…`;
}

/** @param {Line} line */
function quotation({ words, by, source }) {
  const plain = (/** @type {string} */ text) => text.replace(/[\\`*_[\]<>#|~=%&]/g, "\\$&");
  const credit = [by && plain(by), `[${plain(source.title)}](${source.url})`].filter(Boolean).join(", in ");
  return `${plain(words).replace(/^/gm, "> ")}\n\n— ${credit}\n`;
}

/** @typedef {{ campaign: string, line: Line, onMade: (page: { id: number }) => void, onClose: () => void }} Props */

/** @param {Props} props */
export function KeepLine(props) {
  const { campaign, line } = props;
  const [name, setName] = useState(null);
  useEffect(() => {
    // A name that has a page already must not be offered a second.
    const unknown = (/** @type {import("./names.js").Part} */ { text, page }) => (page ? "_" : text);
    api.ask(`campaigns/${campaign}/pages/names/`, { texts: [line.words] }).then(
      ({ results }) => setName(likelyName(results[0].parts.map(unknown).join(""))),
      () => setName(""),
    );
  }, []);
  return name !== null && html`<${KeepForm} ...${props} name=${name} />`;
}

/** @param {Props & { name: string }} props */
function KeepForm({ campaign, line, name, onMade, onClose }) {
  const [kind, setKind] = useState(name ? "person" : "note");
  const [typed, setTyped] = useState(null);
  const [secret, setSecret] = useState(Boolean(line.secret));
  const request = useRequest();
  const title = typed ?? (name && !["thread", "note"].includes(kind) ? name : opening(line.words));

  /** @param {SubmitEvent} event */
  function make(event) {
    event.preventDefault();
    const page = { campaign, title, kind, secret, body: quotation(line) };
    request.run(async () => onMade(await api.post("pages/", page)));
  }

  return html`<${Dialog} title="Keep this in the world" onClose=${onClose}>
    <form class="stack keep-line" onSubmit=${make}>
      <blockquote class="written">${line.words}</blockquote>
      <label class="field">
        <b>Title</b>
        <input required autofocus maxlength=${LONGEST_TITLE} value=${title} onInput=${(/** @type {any} */ { target }) => setTyped(target.value)} />
      </label>
      <fieldset class="kind-choices">
        <legend class="sr-only">Kind</legend>
        ${KINDS.map((each) => {
          const value = each.toLowerCase();
          return html`<label><input type="radio" name="kind" checked=${kind === value} onChange=${() => setKind(value)} />${each}</label>`;
        })}
      </fieldset>
      <label class="check"><input type="checkbox" checked=${secret} onChange=${() => setSecret(!secret)} /> Keep it secret</label>
      <${Trouble} problem=${request.problem} />
      <button class="primary" aria-disabled=${request.busy}>${kind === "thread" ? "Open the thread" : "Make the page"}</button>
    </form>
  <//>`;
}
