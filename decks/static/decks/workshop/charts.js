// Charts as lists, so that a screen reader gets the same numbers.
import { html } from "../../campaigns/table/ui.js";

/** `bars` are [label, value]. `noun` says what is counted. */
export function Columns({ title, bars, noun, caption }) {
  const highest = Math.max(1, ...bars.map(([, value]) => value));
  return html`<figure class="card flat chart ${bars.length > 14 ? "dense" : ""}">
    <figcaption><b>${title}</b>${caption && html`<span class="small muted">${caption}</span>`}</figcaption>
    <ol class="plain columns">
      ${bars.map(([label, value]) => html`<li key=${label} title="${label}: ${value} ${noun}">
        <span class="column-label">${label}</span>
        <span class="column ${value ? "" : "none"}" style=${{ height: `${(5 * value) / highest}rem` }}></span>
        <span class="column-value">${value || html`<span class="sr-only">0</span>`}<span class="sr-only"> ${noun}</span></span>
      </li>`)}
    </ol>
  </figure>`;
}

/** One bar in parts. `parts` are [class, share of the whole]. */
export function Shares({ parts, label }) {
  return html`<span class="shares" role="img" aria-label=${label} title=${label}>
    ${parts.map(([kind, share]) => html`<span class="share-${kind}" style=${{ width: `${share * 100}%` }}></span>`)}
  </span>`;
}

export function Legend({ entries }) {
  return html`<ul class="plain cluster small legend">${entries.map(([kind, label]) => html`<li><span class="share-${kind}"></span>${label}</li>`)}</ul>`;
}
