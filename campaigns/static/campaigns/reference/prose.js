// The little Markdown that the OpenAPI file uses: headings, lists, paragraphs, `code` and **bold**.
import { html } from "../table/ui.js";

export function Inline({ text = "" }) {
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part[0] === "`" ? html`<code>${part.slice(1, -1)}</code>` : html`<b>${part.slice(2, -2)}</b>`;
  });
}

export function Prose({ text = "" }) {
  return text.split(/\n{2,}/).filter(Boolean).map((block) => {
    if (block.startsWith("#")) return html`<h3>${block.replace(/^#+ /, "")}</h3>`;
    if (!block.startsWith("- ")) return html`<p><${Inline} text=${block} /></p>`;
    return html`<ul>${block.split(/^- /m).slice(1).map((item) => html`<li><${Inline} text=${item} /></li>`)}</ul>`;
  });
}

export const Code = ({ value, label }) => html`
  <pre class="api-code" tabindex="0" role="group" aria-label=${label}>${
    typeof value === "string" ? value : JSON.stringify(value, null, 2)
  }</pre>`;
