// A story has no end of its own, so its host is shown the way to one.
import { api, Dialog, html, Icon, RuleLink, useState, useTable } from "../../campaigns/table/kit.js";

export const isPractice = (snapshot) => snapshot.seats.some((each) => each.bot === "understudy");

const mayEnd = ({ snapshot, view, replay }) => snapshot.me?.is_host && snapshot.status === "playing" && !view.ending && !replay;

/** With `ask`, it wants a second press. */
export function Curtain({ ask = false }) {
  const table = useTable();
  const [asking, setAsking] = useState(false);
  const [trouble, setTrouble] = useState(null);
  if (!mayEnd(table)) return null;
  const end = () => api.post(`sessions/${table.snapshot.id}/end/`).catch((problem) => setTrouble(problem.detail));
  const refusal = trouble && html`<p class="notice bad" role="alert">${trouble}</p>`;
  return html`<button type="button" class="small curtain ${ask ? "quiet" : ""}" onClick=${ask ? () => setAsking(true) : end}>
      <${Icon} name="flag" /> Bring down the curtain${ask && "…"}
    </button>
    ${asking
      ? html`<${Dialog} title="End the story?" onClose=${() => setAsking(false)}>
          <p>The story goes on until you, as host, end it. Then come the final seven Thingies, and somebody rocks. <${RuleLink} rule="ending" /></p>
          ${refusal}<button type="button" class="danger" onClick=${end}>Yes, end the story</button>
        <//>`
      : refusal}`;
}

/** Between turns, and while a later scene is being set. At a practice table the coach has the button. */
export function TimeToEnd() {
  const { view, snapshot } = useTable();
  return view.turns > 0 && ["between", "opening"].includes(view.stage) && !view.interlude && !isPractice(snapshot) && html`<${Curtain} ask />`;
}
