// At a table with understudies: what this step is for, and a line for anyone whose mind has gone blank.
import { choices, html, Icon, useDraft, useEffect, useState, useTable } from "../../campaigns/table/kit.js";

const nth = (items, count) => items[count % items.length];

function action(lines, { view, seat }, offer) {
  const { text, inability, drawback } = nth(lines.actions, view.players[seat].turns);
  const listed = (field, test) => choices(offer, field).find(test)?.value;
  const claim = drawback && listed("drawback", ({ title }) => title.includes(drawback));
  return { text, inability: listed("inability", ({ value }) => value === inability), ...(claim && { drawback: claim }) };
}

function answer(lines, { view }, offer) {
  const asked = view.turn.rounds.flatMap((round) => round.asked).find(({ entry }) => offer.subject === `answer:${entry}`);
  const known = lines.interviews.find(({ question }) => question === asked?.text);
  return known && { text: known.answer };
}

/** For each thing that can be asked: what it is for, and how to find a line for it. */
function advice({ view, seat }, offer) {
  switch (offer?.type) {
    case "declare":
      return ["Say what you do. It will work: everything does. Then pick the Inability that makes it a bad idea.", action];
    case "hinder":
      return view.turn.action.seat === seat
        ? ["Every fact in your way adds a die, and dice mean trouble. Strike one with another fact, or freeze the pool as it is."]
        : ["Now you get in the way. Tap any fact of yours that would make this harder."];
    case "answer":
      return ["The others get to ask what you think you are doing. Whatever you answer is true from now on.", answer];
    case "ask":
      return ["Ask something awkward. The answer becomes a fact.", (lines) => ({ text: nth(lines.your_questions, view.turns >> 1) })];
    case "award":
      return ["Thingies are the score. Give one for whatever made you laugh; it costs you nothing."];
    case "proclaim":
      return view.turn
        ? ["This wicked die is yours. The action worked; say what else happened.", (lines) => ({ text: nth(lines.your_consequences, view.facts.filter((fact) => fact.kind === "consequence" && fact.seat === seat).length) })]
        : ["A new scene. Say one thing about it, and it is so."];
    default:
      return [view.phase === "consequences" ? "Each low die is a consequence, and the table takes turns to say what." : "The understudies are thinking. It is not what they are best at."];
  }
}

function Suggestion({ offer, args }) {
  const [draft, change] = useDraft(offer);
  function use() {
    change(args);
    requestAnimationFrame(() => document.querySelector(".prompt-answer button.primary")?.focus());
  }
  return html`<button type="button" class="coach-line" aria-pressed=${draft.text === args.text} onClick=${use}>
    <span class="eyebrow">Stuck? Use this line</span> <q>${args.text}</q>
  </button>`;
}

function Coaching() {
  const table = useTable();
  const { view, snapshot, seat } = table;
  const [lines, setLines] = useState(null);
  useEffect(() => {
    // Without the lines the coach still explains each step.
    fetch(new URL("guided.json", import.meta.url)).then((reply) => reply.json()).then(setLines, () => {});
  }, []);
  const offer = table.offers.find((each) => each.awaited);
  const [purpose, suggest] = advice(table, offer);
  const args = lines && suggest?.(lines, table, offer);
  const firstTurnOver = view.players[seat].turns > (view.turn?.action.seat === seat ? 1 : 0);
  return html`<div class="coach stack tight" role="group" aria-label="Coach">
    ${firstTurnOver &&
    html`<p class="coach-done"><b>That was a whole turn.</b> Play on if you like, but it is far funnier with people who can hear you. <a href="/campaigns/${snapshot.campaign}/members/">Invite your friends</a></p>`}
    ${view.turns === 0 && html`<p class="coach-scene">${view.facts.map((fact) => fact.text).join(" ")}</p>`}
    <p><${Icon} name="lamp" /> ${view.turns === 0 && `You are ${view.players[seat].name}. `}${purpose}</p>
    ${args && html`<${Suggestion} offer=${offer} args=${args} />`}
  </div>`;
}

export function Coach() {
  const { snapshot, view, seat, replay } = useTable();
  const guided = snapshot.seats.some((each) => each.bot === "understudy");
  return guided && !replay && seat !== null && snapshot.status === "playing" && !view.ending && html`<${Coaching} />`;
}
