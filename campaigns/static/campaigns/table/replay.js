// The replay page: any game's table, under a slider.
import { formatMoment } from "../site/times.js";
import { useTable } from "./context.js";
import { Heading, mountTable } from "./layout.js";
import { Icon, Trouble } from "./marks.js";
import { Recording } from "./recording.js";
import { Result } from "./result.js";
import { Room } from "./room.js";
import { html, useEffect, useState } from "./ui.js";

/** Long enough to read the step's lines. A step that shows the viewer nothing is passed at once. */
const dwell = (lines) =>
  lines.length ? Math.min(6000, 500 + 22 * lines.reduce((sum, event) => sum + event.text.length, 0)) : 0;

function Controls() {
  const { session, snapshot, events } = useTable();
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const { at, first, last } = session;
  const lines = events.filter((event) => event.seq === snapshot.seq);
  const latest = events.filter((event) => event.seq === events.at(-1).seq);
  const go = (step) => (setPlaying(false), session.goTo(step));

  useEffect(() => {
    // Browsers limit how often the address may change.
    const timer = setTimeout(() => history.replaceState(null, "", `?at=${snapshot.seq}`), 300);
    return () => clearTimeout(timer);
  }, [snapshot.seq]);
  useEffect(() => {
    if (snapshot.seq === last && at === last) setPlaying(false);
    const timer = playing && setTimeout(() => session.goTo(snapshot.seq + 1), dwell(lines) / speed);
    return () => clearTimeout(timer);
  }, [playing, snapshot.seq, speed]);

  function play() {
    if (!playing) session.goTo(at === last ? first : at + 1);
    setPlaying(!playing);
  }

  return html`<section class="replay card" aria-label="Replay">
    <div class="replay-controls">
      <button type="button" aria-label="Back one step" aria-disabled=${at === first} onClick=${() => go(at - 1)}><${Icon} name="left" /></button>
      <button type="button" class="primary" aria-label=${playing ? "Pause" : "Play"} onClick=${play}><${Icon} name=${playing ? "pause" : "play"} /></button>
      <button type="button" aria-label="Forward one step" aria-disabled=${at === last} onClick=${() => go(at + 1)}><${Icon} name="right" /></button>
      <button type="button" class="quiet number" aria-label="Speed: ${speed}×" onClick=${() => setSpeed(speed === 4 ? 1 : speed * 2)}>${speed}×</button>
      <input type="range" min=${first} max=${last} value=${at} aria-label="Step" aria-valuetext="Step ${at} of ${last}" onInput=${({ target }) => go(Number(target.value))} />
      <span class="muted small number">${at} / ${last}</span>
    </div>
    <p class="replay-caption" tabindex="0">
      ${latest[0] && html`<span class="muted small">${formatMoment(latest[0].at)} </span>`}
      <span class=${lines.length ? "" : "muted"}>${latest.map((event) => event.text).join(" ")}</span>
      ${latest[0]?.withdrawn && html` <span class="badge warn">later undone</span>`}
    </p>
    <${Trouble} problem=${session.problem} />
  </section>`;
}

function Replay() {
  const { page } = useTable();
  return html`<${Heading}>${page.table && html`<a class="button small" href=${page.table}><${Icon} name="left" /> Table</a>`}<//>
    <${Room} docked=${html`<${Result} /><${Controls} />`} />`;
}

const Waiting = ({ session }) =>
  session.problem
    ? html`<${Trouble} problem=${session.problem} />`
    : html`<p class="empty" role="status">Winding back…</p>`;

function open(page) {
  const recording = new Recording(page.api);
  recording.open(Number.parseInt(new URLSearchParams(location.search).get("at"), 10) || 1);
  return recording;
}

mountTable(open, Replay, Waiting);
