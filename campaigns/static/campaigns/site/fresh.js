// Keeps each element that has an id and `data-fresh` as the server would draw it now, and the tab's title too.
import { keepAsking } from "./polling.js";
import { showLocalTimes } from "./times.js";

const partsOf = (page) => [...page.querySelectorAll("[data-fresh]")];

/** Call it before anything has changed those elements. */
export function keepFresh() {
  const drawn = new Map(partsOf(document).map((part) => [part.id, part.outerHTML]));
  if (!drawn.size) return;
  keepAsking(async () => {
    const reply = await fetch(location.href, { signal: AbortSignal.timeout(30_000) });
    if (reply.status >= 500 || reply.status === 429) return true;
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const parts = partsOf(page).filter((part) => drawn.has(part.id));
    // They have logged out or left the campaign, and this is some other page.
    if (!parts.length) return false;
    document.title = page.title;
    for (const part of parts.filter(({ id, outerHTML }) => outerHTML !== drawn.get(id))) {
      drawn.set(part.id, part.outerHTML);
      replace(document.getElementById(part.id), part);
    }
    return true;
  });
}

function replace(old, part) {
  const held = old.contains(document.activeElement) && document.activeElement.getAttribute("href");
  const unfolded = old.querySelector("details")?.open;
  if (unfolded) part.querySelector("details")?.setAttribute("open", "");
  old.replaceWith(part);
  showLocalTimes(part);
  if (held) part.querySelector(`[href="${CSS.escape(held)}"]`)?.focus({ preventScroll: true });
}
