// At a table with understudies: what this step is for, and a line for anyone whose mind has gone blank.
import { choices, html, Icon, RuleLink, useDraft, useEffect, useState, useTable } from "../../campaigns/table/kit.js";
import { Curtain, isPractice } from "./curtain.js";
import { lead, questionFor } from "./leading.js";

const nth = (items, count) => items[count % items.length];

// Each of these gives the arguments to suggest, from the file of lines.
function action(lines, { view, seat }, offer) {
  const { text, inability, drawback } = nth(lines.your_actions, view.players[seat].turns);
  const listed = (field, test) => choices(offer, field).find(test)?.value;
  const claim = drawback && listed("drawback", ({ title }) => title.includes(drawback));
  return { text, inability: listed("inability", ({ value }) => value === inability), ...(claim && { drawback: claim }) };
}

function question(lines, { view }) {
  const skit = [...lines.skits, lines.finale].find((each) => each.action === view.turn.action.text);
  return skit && { text: skit.your_question };
}

function answer(lines, { view }, offer) {
  const asked = questionFor(offer, view);
  const known = lines.interviews.find((each) => each.question === asked?.text);
  return known && { text: known.answer };
}

function consequence(lines, { view, seat }) {
  const said = view.facts.filter((fact) => fact.kind === "consequence" && fact.seat === seat);
  return { text: nth(lines.your_consequences, said.length + view.sealed.filter((each) => each.seat === seat).length) };
}

function beforeATurn({ view, seat }) {
  const { name, turns } = view.players[seat];
  if (view.ready[seat]) return "The understudies will agree to end the scene once you let somebody else go.";
  if (view.ending) return "You have acted least, so the last word is yours if you want it.";
  if (turns) return "You have now seen a whole round. Take another turn, pick a fight, or bring down the curtain and see who rocks.";
  return `You are ${name}. Say what you do: it will work. Then pick the Inability that makes it a bad idea.`;
}

function whileWaiting({ view, seat }) {
  if (view.stage === "last_call") return "Whoever has acted least gets a closing turn.";
  if (view.phase === "consequences") return "Each red die is a consequence, and whoever holds one says what.";
  if (view.phase === "hinder" && view.turn.action.seat === seat) return "It will work. But every fact in your way adds a die, and dice mean trouble.";
  return "The understudies are thinking. It is not what they are best at.";
}

/** For each thing that can be asked: what it is for, and how to find a line for it. */
function advice(table, offer) {
  const { view, seat } = table;
  switch (offer?.type) {
    case "declare":
      return [beforeATurn(table), action];
    case "hinder":
      return view.turn.action.seat === seat
        ? ["Every fact in your way adds a die, and dice mean trouble. Strike one with another fact, or freeze the pool as it is."]
        : ["Tap any fact of yours that would make this harder."];
    case "answer":
      return [`Whatever you answer is true from now on.${table.offer("strike") ? " Until your last answer, you can also strike a die." : ""}`, answer];
    case "ask":
      return [`${view.turns === 2 ? "That was a whole turn! " : ""}Now you get in the way. Ask something awkward: the answer becomes a fact.`, question];
    case "award":
      return view.stage === "final_seven"
        ? ["One last gift, and a big one: seven Thingies for whoever gave the best answers."]
        : ["Thingies are the score. Give one for whatever made you laugh; it costs you nothing."];
    case "proclaim":
      return view.turn || view.interlude
        ? ["This wicked die is yours. The action worked; say what else happened.", consequence]
        : ["A new scene. Say one thing about it, and it is so.", (lines) => ({ text: lines.your_opening })];
    case "suggest_rule":
      return ["You are a Gnobbit, and a Gnobbit may not go home without suggesting a change to the rules.", (lines) => ({ text: lines.your_rule })];
    default:
      return [offer?.help ?? whileWaiting(table)];
  }
}

const isCoached = ({ snapshot, seat, replay }) => isPractice(snapshot) && !replay && seat !== null && snapshot.status === "playing";

let fetched;

export function Suggestion({ offer }) {
  const table = useTable();
  const [draft, change] = useDraft(offer);
  const [lines, setLines] = useState(null);
  const coached = isCoached(table);
  useEffect(() => {
    // Without the lines the coach still explains each step.
    if (coached) (fetched ??= fetch(new URL("guided.json", import.meta.url)).then((reply) => reply.json())).then(setLines, () => {});
  }, [coached]);
  const args = lines && advice(table, offer)[1]?.(lines, table, offer);
  function use({ currentTarget }) {
    change(args);
    currentTarget.form.querySelector("button.primary").focus();
  }
  return args && !draft.text && html`<button type="button" class="coach-line" onClick=${use}><span class="eyebrow">Stuck? Use this line</span> <q>${args.text}</q></button>`;
}

export function Coach() {
  const table = useTable();
  if (!isCoached(table)) return null;
  const offer = lead(table);
  return html`<div class="coach" role="group" aria-label="Coach">
    <${Icon} name="lamp" />
    <p>${advice(table, offer)[0]} ${offer?.rule && html`<${RuleLink} rule=${offer.rule} />`}</p>
    ${offer?.type === "declare" && table.view.players[table.seat].turns > 0 && html`<${Curtain} />`}
  </div>`;
}

export function Encore() {
  const { snapshot } = useTable();
  return html`<section class="card flat encore stack tight" aria-label="What next">
    <h2>Now try it with people who can hear you</h2>
    <p>The understudies would have laughed at anything. Two friends and a link are all that it takes, round a table, on a call or by post.</p>
    <p><a class="button primary" href="/campaigns/${snapshot.campaign}/members/"><${Icon} name="users" /> Invite your friends</a></p>
  </section>`;
}
