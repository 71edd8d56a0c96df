// The campaign's chat. It has a session's lines, form and scroller, and hears of new lines by a long poll.
import { formatMoment } from "../campaigns/site/times.js";
import { ChatForm, HideButton } from "../campaigns/table/chat.js";
import { Company } from "../campaigns/table/company.js";
import { TableContext, useRequest } from "../campaigns/table/context.js";
import { Icon, seatClass } from "../campaigns/table/marks.js";
import { Named } from "../campaigns/table/names.js";
import { Scroller } from "../campaigns/table/scroller.js";
import { html, render, useLayoutEffect } from "../campaigns/table/ui.js";
import { useWatched } from "../campaigns/table/watched.js";
import "./lines.js";

/** @typedef {{ id: number, member: number, name: string, words: string, hidden: boolean, at: string }} Line */

const LINES = 50;
const WAIT_SECONDS = 25;
const KEEP = "Make a page or a thread of this";
const RETRY = 3_000;
const SAME_BREATH = 5 * 60_000;

/** @type {{ campaign: string, member: number, plays: boolean, moderates: boolean, line?: number, before?: number | null }} */
const page = JSON.parse(document.getElementById("chat-page")?.textContent ?? "");
const CHAT = `campaigns/${page.campaign}/chat/`;

class CampaignChat extends Company {
  loaded = false;
  trouble = "";

  /** The server holds each request until the latest lines read differently, so hiding one is news too. */
  async follow() {
    let etag = "";
    for (;;) {
      try {
        const reply = await fetch(`/api/v1/${CHAT}?limit=${LINES}&wait=${etag ? WAIT_SECONDS : 0}`, {
          headers: etag ? { "If-None-Match": etag } : {},
          cache: "no-store",
          signal: AbortSignal.timeout(2000 * WAIT_SECONDS),
        });
        if ([401, 403, 404].includes(reply.status)) {
          return this.report("You have logged out, or are no longer in this campaign. Reload the page.");
        }
        if (reply.status !== 304) {
          if (!reply.ok) throw new Error(reply.statusText);
          this.takeLatest(await reply.json());
          etag = reply.headers.get("ETag") ?? '""';
        }
        this.report("");
      } catch {
        this.report("The server cannot be reached just now. New messages will come as soon as it can.");
        etag = "";
        await new Promise((resolve) => setTimeout(resolve, RETRY));
      }
    }
  }

  /** @param {number} before */
  async lookBack(before) {
    Object.assign(this, { older: `${CHAT}?limit=${LINES}&before=${before}` });
    await this.loadOlder().then(
      () => this.report(""),
      (problem) => this.report(problem.message),
    );
  }

  /** @param {string} trouble */
  report(trouble) {
    Object.assign(this, { trouble, loaded: this.loaded || !trouble });
    this.changed();
  }

  /** @returns {Line[]} */
  get shown() {
    return this.lines;
  }
}

const chat = new CampaignChat(CHAT, page.campaign, {});

/** @param {{ line: Line, above?: Line, onHide: () => void }} props */
function Message({ line, above, onHide }) {
  const day = formatMoment(line.at, "date");
  const newDay = !above || day !== formatMoment(above.at, "date");
  const runsOn =
    !newDay && above.member === line.member && Date.parse(line.at) - Date.parse(above.at) < SAME_BREATH;
  const marks = [
    line.member === page.member && "mine",
    runsOn && "runs-on",
    line.id === page.line && "sought",
  ];
  return html`${newDay && html`<li class="chat-day eyebrow">${day}</li>`}
    <li id="line-${line.id}" class="log-line message ${seatClass(line.member - 1)} ${marks.filter(Boolean).join(" ")}">
      <span class="initial" data-letter=${[...line.name][0]} aria-hidden="true" />
      <div class="bubble">
        <p class=${runsOn ? "sr-only" : "small"}>
          <bdi class="seat-name">${line.name}</bdi>${" "}
          <time class="muted" datetime=${line.at}>${formatMoment(line.at, "time")}</time>
        </p>
        <p class="written" dir="auto">
          ${line.hidden ? html`<em class="muted">Hidden by an owner</em>` : html`<${Named} text=${line.words} />`}
        </p>
      </div>
      ${page.plays && !line.hidden && html`<button type="button" class="quiet small line-tool" data-keep="line-${line.id}" data-by=${line.name} data-source="the chat" data-campaign=${page.campaign} data-url="?line=${line.id}" aria-label=${KEEP} title=${KEEP}><${Icon} name="note" /></button>`}
      ${page.moderates && html`<${HideButton} line=${line} onHide=${onHide} />`}
    </li>`;
}

function ChatPage() {
  const { shown, loaded, trouble, older } = useWatched(chat);
  const request = useRequest();
  useLayoutEffect(() => {
    const sought = document.getElementById(`line-${page.line}`);
    const box = sought?.closest("[role=log]");
    sought?.scrollIntoView({ block: "nearest" });
    // The scroller must know at once that the reader has left the end, or it would take them back there.
    box?.dispatchEvent(new Event("scroll"));
  }, [loaded]);
  /** @type {(line: Line, place: number) => unknown} */
  const message = (line, place) =>
    html`<${Message} key=${line.id} line=${line} above=${shown[place - 1]} onHide=${() => request.run(() => chat.hide(line, !line.hidden))} />`;
  const silence = html`<div class="empty">
    <${Icon} name="chat" />
    <p>Nobody has said anything yet. Plans, excuses and gloating go here, and stay between sessions.</p>
  </div>`;
  const foot = page.before
    ? html`<a class="button" href=${location.pathname}><${Icon} name="down" />Back to the latest</a>`
    : html`<${ChatForm} company=${chat} kept="chat:${page.campaign}:${page.member}" request=${request} />`;
  return html`${
    loaded
      ? html`<${Scroller} label="Chat" first=${shown[0]?.id} last=${shown.at(-1)?.id} loadOlder=${older && (() => chat.loadOlder())}>
            ${shown.length ? html`<ol class="plain">${shown.map(message)}</ol>` : silence}
          <//>`
      : html`<p class="muted grow">Loading…</p>`
  }
    ${trouble && html`<p class="notice warn" role="status">${trouble}</p>`} ${foot}`;
}

const table = { page: { campaign: { id: page.campaign } } };
render(html`<${TableContext.Provider} value=${table}><${ChatPage} /><//>`, document.getElementById("chat"));
void (page.before ? chat.lookBack(page.before) : chat.follow());
