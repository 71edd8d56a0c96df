// The API's reference, drawn from the OpenAPI file.
import { html, render, useEffect, useState } from "../table/ui.js";
import { Code, Inline, Prose } from "./prose.js";
import { Fields, File, Fold, Shape } from "./shapes.js";
import { Trying } from "./trying.js";

const root = document.getElementById("reference");
const anchor = (name) => name.toLowerCase().replace(/\W+/g, "-");

function Content({ title, described }) {
  const [kind, media] = Object.entries(described.content ?? {})[0] ?? [];
  return html`<div>
    <h4>${title} ${kind && kind !== "application/json" && html`<span class="api-type">${kind}</span>`}</h4>
    ${media ? html`<${Shape} schema=${media.schema} />` : html`<p class="api-said">No body.</p>`}
    ${media?.example && html`<${Fold} title="An example"><${Code} label="An example" value=${media.example} /><//>`}
  </div>`;
}

function Operation({ operation, token }) {
  const { operationId, method, path, summary, description, requestBody, responses, "x-scope": scope } = operation;
  const title = html`<span class="api-method ${method.toLowerCase()}">${method}</span>
    <code>${path.replace("/api/v1/", "").split(/(?<=\/)/).map((part) => html`${part}<wbr />`)}</code><span class="api-summary">${summary}</span>`;
  return html`<${Fold} id=${operationId} class="api-operation" title=${title} open=${location.hash === `#${operationId}`}>
    <div class="stack api-body">
      <div><${Prose} text=${description} /></div>
      <p class="cluster small">
        ${scope && html`<span class="badge info">Scope: ${scope}</span>`}<a href="#${operationId}"><code>${operationId}</code></a>
      </p>
      ${requestBody && html`<${Content} title="Request" described=${requestBody} />`}
      ${Object.entries(responses).filter(([, reply]) => !reply.$ref).map(([status, reply]) => html`
        <${Content} title="Reply ${status}" described=${reply} />`)}
      <${Trying} operation=${operation} token=${token} />
    </div>
  <//>`;
}

const Section = ({ name, children }) => html`
  <section id=${anchor(name)} class="stack tight"><h2>${name}</h2>${children}</section>`;

function Appendix({ file }) {
  const { GameView, EventData, CommandArgs, WebhookMessage } = file.components.schemas;
  const byName = (refs) => Object.fromEntries(refs.map((each) => [each.$ref.split("/").pop(), each]));
  return html`
    <${Section} name="Sockets">${Object.entries(file["x-sockets"]).map(([path, socket]) => html`<div class="card flat">
      <h3><code>${path}</code></h3><${Prose} text=${socket.description} />
      <h4>The server sends</h4><${Fields} named=${byName(socket.sends)} />
      <h4>You may send</h4><${Fields} named=${byName(socket.takes)} />
    </div>`)}<//>
    <${Section} name="Views, offers and events"><div class="card flat">
      <${Fold} title="Each game's view"><${Shape} schema=${GameView} /><//>
      ${Object.entries(CommandArgs["x-by-offer-type"]).map(([game, offers]) => html`
        <${Fold} title="Arguments of ${game} offers"><${Fields} named=${offers} /><//>`)}
      <${Fold} title="Each event's data"><${Shape} schema=${EventData} /><//>
      <${Fold} title="What a webhook is sent"><${Shape} schema=${WebhookMessage} /><//>
    </div><//>
    <${Section} name="Error codes"><div class="card flat">${Object.entries(file["x-error-codes"]).map(([status, codes]) => html`
      <${Fold} title="Status ${status}"><ul class="api-fields">${Object.entries(codes).map(([code, meaning]) => html`
        <li><code>${code}</code><span class="api-said"><${Inline} text=${meaning} /></span></li>`)}</ul><//>`)}
    </div><//>`;
}

function Reference({ file }) {
  const [token, setToken] = useState("");
  const [sought, setSought] = useState("");
  useEffect(() => document.getElementById(location.hash.slice(1))?.scrollIntoView(), []);
  const words = sought.toLowerCase().split(/\s+/).filter(Boolean);
  const operations = Object.entries(file.paths)
    .flatMap(([path, methods]) => Object.entries(methods).map(([method, each]) => ({ ...each, path, method: method.toUpperCase() })))
    .filter((each) => words.every((word) => `${each.method} ${each.path} ${each.summary} ${each.description}`.toLowerCase().includes(word)));
  const tags = file.tags.filter(({ name }) => operations.some((each) => each.tags.includes(name)));
  const names = tags.map((tag) => tag.name);
  const contents = words.length ? names : ["Introduction", ...names, "Sockets", "Views, offers and events", "Error codes"];
  const { user } = root.dataset;

  return html`<${File.Provider} value=${file}><div class="rulebook">
    <nav class="rulebook-side" aria-label="Contents">
      <p class="eyebrow">Contents</p>
      <ol>${contents.map((name) => html`<li><a href="#${anchor(name)}">${name}</a></li>`)}</ol>
    </nav>
    <div class="stack loose api-main">
      <div class="card grid">
        <div class="field">
          <label for="sought">Find a request</label>
          <input id="sought" type="search" value=${sought} onInput=${(event) => setSought(event.target.value)} />
          <p class="help" role="status">${operations.length} ${operations.length === 1 ? "request" : "requests"}</p>
        </div>
        <div class="field">
          <label for="token">Token</label>
          <input id="token" type="password" autocomplete="off" value=${token} onInput=${(event) => setToken(event.target.value)} />
          <p class="help">${user ? `Without one, requests are sent as ${user}.` : "Paste one, or log in. This page does not keep it."}</p>
        </div>
      </div>
      ${!words.length && html`<${Section} name="Introduction"><div class="api-guide"><${Prose} text=${file.info.description} /></div><//>`}
      ${tags.map(({ name, description }) => html`<${Section} key=${name} name=${name}>
        <p class="muted"><${Inline} text=${description} /></p>
        <div class="api-operations">${operations.filter((each) => each.tags.includes(name)).map((each) => html`
          <${Operation} key=${each.operationId} operation=${each} token=${token} />`)}</div>
      <//>`)}
      ${!words.length && html`<${Appendix} key="appendix" file=${file} />`}
    </div>
  </div><//>`;
}

const file = await fetch(root.dataset.schema).then((reply) => reply.json()).catch(() => null);
root.replaceChildren();
render(file?.paths
  ? html`<${Reference} file=${file} />`
  : html`<p class="notice bad" role="alert">The OpenAPI file could not be read. Reload the page.</p>`, root);
