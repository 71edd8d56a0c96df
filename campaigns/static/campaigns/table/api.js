// The public API, called with the site's cookie. Every failure is thrown as a Problem.
import { withLabels } from "./words.js";

const ROOT = "/api/v1/";
const PATIENCE = 30_000;

/** Problem details. `status` is 0 and `code` is "offline" when no answer came. */
export class Problem extends Error {
  constructor({ status = 0, code = "error", detail = "Something went wrong.", errors = {} }) {
    super(detail);
    Object.assign(this, { status, code, detail: withLabels(detail), errors });
  }

  /** Whether the same request may yet succeed. It may also have been carried out already. */
  get passing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

export function csrfToken() {
  // The cookie comes first, since logging in again in another tab replaces the token.
  const cookie = document.cookie.match(/(?:^|; )(?:__\w+-)?csrftoken=([^;]+)/);
  return cookie?.[1] ?? document.querySelector("[name=csrfmiddlewaretoken]")?.value ?? "";
}

/** A path under /api/v1/, a path from the site's root, or a list's `next` link. */
function address(path, query = {}) {
  const { pathname, searchParams } = new URL(path, location.origin + ROOT);
  for (const [name, value] of Object.entries(query)) {
    if (value !== null && value !== undefined) searchParams.set(name, value);
  }
  return `${pathname}?${searchParams}`.replace(/\?$/, "");
}

async function exchange(method, path, body, query, more = {}) {
  const headers = { Accept: "application/json", ...more };
  if (method !== "GET") headers["X-CSRFToken"] = csrfToken();
  const isFile = body instanceof Blob;
  if (body !== undefined) headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
  let reply, text;
  try {
    const signal = AbortSignal.timeout(PATIENCE);
    reply = await fetch(address(path, query), { method, headers, signal, body: isFile ? body : JSON.stringify(body) });
    text = await reply.text();
  } catch {
    throw new Problem({
      code: "offline",
      detail: "The server cannot be reached. Check your connection and try again.",
    });
  }
  let data;
  try {
    data = text ? JSON.parse(text) : null;
  } catch {
    throw new Problem({
      status: reply.ok ? 502 : reply.status,
      detail: `The server's answer (${reply.status}) could not be read. Try again.`,
    });
  }
  if (!reply.ok) throw new Problem({ ...data, status: reply.status });
  return { data, etag: reply.headers.get("ETag") };
}

const request = async (...parts) => (await exchange(...parts)).data;

const DOUBLE_TAP = 1000;
const unsettled = new Map();

/** A double tap, or a retry after no answer came, goes with the first one's key and so makes nothing twice. */
async function post(path, body = {}, query) {
  if (body.key) return request("POST", path, body, query);
  const what = JSON.stringify([path, query, body instanceof Blob ? [body.name, body.size, body.lastModified] : body]);
  if (!unsettled.has(what)) unsettled.set(what, freshKey());
  try {
    const data = await request("POST", path, body, query, { "Idempotency-Key": unsettled.get(what) });
    setTimeout(() => unsettled.delete(what), DOUBLE_TAP);
    return data;
  } catch (problem) {
    if (!problem.passing) unsettled.delete(what);
    throw problem;
  }
}

export const api = {
  get: (path, query) => request("GET", path, undefined, query),
  post,
  /** A POST that makes nothing, and so needs no key. */
  ask: (path, body) => request("POST", path, body),
  put: (path, body, query) => request("PUT", path, body, query),
  patch: (path, body, query) => request("PATCH", path, body, query),
  delete: (path, query) => request("DELETE", path, undefined, query),
  read: (path) => exchange("GET", path),
  ifMatch: (etag, method, path, body) => request(method, path, body, undefined, { "If-Match": etag }),

  /** Every row of a list, through all its pages. */
  async all(path, query) {
    let page = await api.get(path, query);
    const rows = [...page.results];
    while (page.next) {
      page = await api.get(page.next);
      rows.push(...page.results);
    }
    return rows;
  },
};

/** A command key. `crypto.randomUUID` is missing on plain HTTP, which a group on a home network may use. */
export function freshKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
