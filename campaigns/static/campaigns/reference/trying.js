// The form that sends one request to this server, and shows the reply and the same request as curl.
import { csrfToken } from "../table/api.js";
import { html, useState } from "../table/ui.js";
import { Code, Inline } from "./prose.js";

const SHOWN_CHARACTERS = 100_000;
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
// An id typed for one request is usually wanted for the next.
const remembered = {};

function addressOf({ path, parameters = [] }, values) {
  const url = new URL(path.replace(/{(\w+)}/g, (all, name) => encodeURIComponent(values[name]?.trim() || name)), location);
  for (const { name, in: where } of parameters) {
    if (where === "query" && values[name]) url.searchParams.set(name, values[name]);
  }
  return url.href;
}

function curlFor(operation, url, kind, body) {
  const lines = [`curl${operation.method === "GET" ? "" : ` -X ${operation.method}`} ${quoted(url)}`];
  if (operation.security?.some((way) => way.token)) lines.push('-H "Authorization: Bearer $TOKEN"');
  if (kind) lines.push(`-H 'Content-Type: ${kind}'`);
  if (kind) lines.push(typeof body === "string" ? `-d ${quoted(body.replace(/\n\s*/g, " "))}` : "--data-binary @FILE");
  return lines.join(" \\\n  ");
}

async function send(method, url, kind, body, token) {
  const headers = token ? { Authorization: `Bearer ${token}` } : { "X-CSRFToken": csrfToken() };
  if (kind) headers["Content-Type"] = kind;
  try {
    const reply = await fetch(url, { method, headers, body, credentials: token ? "omit" : "same-origin" });
    const type = reply.headers.get("Content-Type") ?? "";
    const blob = await reply.blob();
    if (blob.size && !/json|text|toml/.test(type)) return { status: reply.status, file: URL.createObjectURL(blob) };
    const text = await blob.text();
    return { status: reply.status, text: text && type.includes("json") ? JSON.stringify(JSON.parse(text), null, 2) : text };
  } catch (error) {
    return { status: 0, text: `The request could not be sent: ${error.message}` };
  }
}

function Parameter({ parameter: { name, required, description, schema }, id, value = "", set }) {
  const choices = schema.enum ?? (schema.type === "boolean" && [true, false]);
  const shared = { id, required, value, onInput: (event) => set(event.target.value) };
  return html`<div class="field">
    <label for=${id}><code>${name}</code>${!required && html` <span class="api-optional">optional</span>`}</label>
    ${choices
      ? html`<select ...${shared}>${["", ...choices].map((each) => html`<option>${String(each)}</option>`)}</select>`
      : html`<input ...${shared} type="text" autocomplete="off" spellcheck=${false} />`}
    ${description && html`<p class="help"><${Inline} text=${description.split("\n")[0]} /></p>`}
  </div>`;
}

const Reply = ({ reply: { status, text, file } }) => html`
  <p role="status"><span class="badge ${status && status < 400 ? "good" : "bad"}">${status || "No reply"}</span></p>
  ${file && html`<a href=${file} download>Save the file</a>`}
  ${text && html`<${Code} label="The reply" value=${text.slice(0, SHOWN_CHARACTERS)} />`}
  ${text?.length > SHOWN_CHARACTERS && html`<p class="muted small">Only the start is shown.</p>`}`;

export function Trying({ operation, token }) {
  const { operationId: id, method, parameters = [], requestBody } = operation;
  const json = requestBody?.content["application/json"];
  const kind = json ? "application/json" : requestBody && Object.keys(requestBody.content)[0].replace("*/*", "application/octet-stream");
  const [values, setValues] = useState(remembered);
  const [body, setBody] = useState(json && JSON.stringify(json.example ?? {}, null, 2));
  const [reply, setReply] = useState(null);
  const url = addressOf(operation, values);

  async function submit(event) {
    event.preventDefault();
    const deletes = method === "DELETE" || id.startsWith("delete_");
    if (reply === "waiting" || (deletes && !confirm("This really deletes it. Go on?"))) return;
    setReply("waiting");
    setReply(await send(method, url, kind, body, token.trim()));
  }
  const set = (name) => (value) => {
    if (name.endsWith("_id")) remembered[name] = value;
    setValues({ ...values, [name]: value });
  };

  return html`<form class="stack api-try" onSubmit=${submit} aria-label="Try: ${operation.summary}">
    <h4>Try it</h4>
    ${parameters.length > 0 && html`<div class="grid small">${parameters.map((each) => html`
      <${Parameter} parameter=${each} id="${id}-${each.name}" value=${values[each.name]} set=${set(each.name)} />`)}</div>`}
    ${kind && html`<div class="field"><label for="${id}--body">Body</label>${json
      ? html`<textarea id="${id}--body" rows=${Math.min(14, body.split("\n").length + 1)} spellcheck=${false}
          value=${body} onInput=${(event) => setBody(event.target.value)} />`
      : html`<input id="${id}--body" type="file" required onChange=${(event) => setBody(event.target.files[0])} />`}</div>`}
    <${Code} label="The same with curl" value=${curlFor(operation, url, kind, body)} />
    <div><button class="primary">${reply === "waiting" ? "Waiting…" : "Send"}</button></div>
    <div class="stack tight">${reply instanceof Object && html`<${Reply} reply=${reply} />`}</div>
  </form>`;
}
