// The devices that get notices by Web Push, and turning them on for this one.
import { api } from "../campaigns/table/api.js";
import { html, render, useEffect, useState } from "../campaigns/table/ui.js";

// A subscription belongs to its worker's address, so this one has no version.
const WORKER = "/static/post/worker.js";
const BLOCKED = "Notifications are blocked for this site. Allow them in the browser’s settings, and try again.";
const INSTALL = "On an iPhone or iPad, choose Share, then Add to Home Screen. Open Wicked Table from there, and come back to this page.";
const BROWSERS = { Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };
const SYSTEMS = ["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"];

function hindrance() {
  if (!isSecureContext) return "Browsers allow pushes only from a site on HTTPS, which this one is not.";
  if ("PushManager" in window && navigator.serviceWorker) return null;
  // Only Apple's browsers have `standalone`, and on a phone they offer pushes to an installed site alone.
  return navigator.standalone === false ? INSTALL : "This browser cannot get pushes.";
}

function deviceName() {
  const named = (names) => names.find((name) => navigator.userAgent.includes(name));
  return [BROWSERS[named(Object.keys(BROWSERS))], named(SYSTEMS)].filter(Boolean).join(" on ");
}

async function subscription() {
  const registration = hindrance() ? null : await navigator.serviceWorker.getRegistration(WORKER);
  return registration?.pushManager.getSubscription();
}

async function digestOf({ endpoint }) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(endpoint));
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") throw new Error(BLOCKED);
  const registration = await navigator.serviceWorker.register(WORKER);
  // `serviceWorker.ready` is for a worker whose scope holds the page, and this one's does not.
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    if (!worker) throw new Error("The browser could not set pushes up. Reload, and try again.");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  const { public_key } = await api.get("push-key/");
  // An old subscription may be dead, or made for another key.
  await (await subscription())?.unsubscribe();
  const made = await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: public_key });
  await api.post("me/devices/", { ...made.toJSON(), name: deviceName() });
  // A push gives its times in the account's zone, which is UTC until one is saved. An unknown zone is no failure.
  const { time_zone } = await api.get("me/preferences/");
  if (!time_zone) await api.patch("me/preferences/", { time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone }).catch(() => {});
}

function Devices() {
  const [{ devices, here }, setLoaded] = useState({});
  const [{ busy, said, bad }, setState] = useState({});

  async function load() {
    const mine = await subscription().catch(() => null);
    setLoaded({ devices: await api.all("me/devices/"), here: mine && (await digestOf(mine)) });
  }
  async function run(action, done) {
    if (busy) return;
    setState({ busy: true });
    try {
      await action().finally(load);
      setState({ said: done });
    } catch (error) {
      setState({ said: error.message, bad: true });
    }
  }
  useEffect(() => void run(async () => {}), []);

  const row = ({ id, name, digest }) => html`<li key=${id}>
    <span class="grow"><bdi>${name || "A browser"}</bdi> ${digest === here && html`<span class="badge good">This one</span>`}</span>
    <button class="small" onClick=${() => run(() => api.post(`me/devices/${id}/try/`), "Sent. It should show in a moment.")}>Try it</button>
    <button class="small quiet danger" onClick=${() => run(() => api.delete(`me/devices/${id}/`), "Removed.")}>Remove</button>
  </li>`;
  const offer = devices && !devices.some((each) => each.digest === here);
  return html`
    ${devices?.length > 0 && html`<ul class="rows">${devices.map(row)}</ul>`}
    ${offer && hindrance() && html`<p class="notice">${hindrance()}</p>`}
    ${offer && !hindrance() && html`<div><button class="primary" aria-disabled=${busy} onClick=${() => run(turnOn, "This device will get your notices.")}>Turn on for this device</button></div>`}
    <div role="status">${said && html`<p class="notice ${bad ? "bad" : "good"}">${said}</p>`}</div>`;
}

render(html`<${Devices} />`, document.getElementById("devices"));
