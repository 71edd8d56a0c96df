// The table of Yes, But...: the turn on a stage, what to say next under it, and the rest in panels.
import { counted, Face, html, Icon } from "../../campaigns/table/kit.js";
import { AwardForm } from "./awards.js";
import { Facts } from "./facts.js";
import { AskForm, LevelDownForm, ReadyForm, RollForm, SummonForm, WriteForm } from "./forms.js";
import { HinderForm } from "./hindering.js";
import { AgreeForm } from "./interlude.js";
import { fitsAHeading, lead, mapOnStage, questionFor } from "./leading.js";
import { MapPanel, MoveForm } from "./map.js";
import { Matters } from "./matters.js";
import { moment } from "./moments.js";
import { Outcome } from "./outcome.js";
import { line } from "./script.js";
import { Sheets } from "./sheets.js";
import { Stage } from "./stage.js";

const STAGES = {
  map: "Drawing the map",
  invasions: "First invasions",
  last_call: "A closing turn?",
  final_seven: "The final seven",
  farewell: "Last Level Downs",
};

function status({ view }) {
  const within = view.turn ? `Turn ${view.turn.number}` : view.stage === "opening" ? "Setting the scene" : "Between turns";
  return STAGES[view.stage] ?? `Scene ${view.scene} · ${view.interlude ? "An interlude" : within}`;
}

const DOING = {
  accept_map: "to agree on the map",
  accuse: "to accuse somebody",
  agree: "to agree or not",
  answer: "to answer",
  ask: "to ask a question",
  award: "to give Thingies",
  declare: "to take a turn",
  finish: "to finish",
  hinder: "to settle the dice",
  invade: "to invade",
  proclaim: "to say what is so",
  ready: "to say whether the scene is set",
  roll: "to roll",
  suggest_rule: "to amend the laws of reality",
  supply_word: "to supply a word",
};
const MOST_NAMED = 2;

/** Says what they are doing, when it is the same thing. The seats show who, when there are many or the viewer is asked too. */
function waiting({ view, seat, offers }, names) {
  if (offers.some((offer) => offer.awaited)) return false;
  const waits = view.waits.filter((wait) => wait.seat !== seat);
  const count = new Set(waits.map((wait) => wait.seat)).size;
  const who = count > MOST_NAMED ? `${count} players` : names;
  const asking = waits.some((wait) => wait.type === "ask");
  const doing = ({ type }) => (type === "proclaim" && view.stage !== "opening" ? "to make it worse" : DOING[asking && type === "hinder" ? "ask" : type]);
  const [deed, other] = new Set(waits.map(doing));
  return html`Waiting for ${who} ${!other && deed}`;
}

/** A long question stands in its form, and the stakes of an interlude on the stage. */
function heading(offer, { view, name }) {
  if (offer.type === "agree") return view.interlude.game === "combat" ? "Shall we settle it with cards?" : "Shall we race for it?";
  const asked = questionFor(offer, view);
  return asked && html`<${Face} seat=${asked.seat} />${name(asked.seat)} asks${fitsAHeading(asked) ? html`: ${asked.text}` : " at length"}`;
}

function panels(table) {
  const { view } = table;
  return [
    view.scene > 0 && { id: "facts", title: "Facts", icon: "note", Panel: Facts },
    { id: "sheets", title: "Sheets", icon: "mask", Panel: Sheets },
    view.map && !mapOnStage(table) && { id: "map", title: "Map", icon: "map", Panel: MapPanel },
  ];
}

/** The key makes the number pop afresh whenever it changes. */
function seatDetail(seat, { view }) {
  if (!view.players[seat]) return null;
  const { thingies, attendance } = view.players[seat];
  const away = attendance !== "in";
  return html`<span class="thingies ${away ? "away" : ""}" role="img" aria-label="${counted(thingies, "Thingie")}${away ? ", not playing just now" : ""}">
    <${Icon} name=${away ? "moon" : "thingie"} /><b key=${thingies}>${thingies}</b>
  </span>`;
}

// These are answered on the stage, on the fact cards, in the script, on a sheet, beside another form, or by a notice of their own.
const ELSEWHERE = [
  ...["shape_map", "name_cell", "pass", "confess", "sit_out", "interlude"],
  ...["challenge", "make_lasting", "pin_canon", "strike"],
  ...["judge", "rewrite", "come_back", "call_hesitation", "replace_drawback"],
];

export default {
  Table: Stage,
  PromptBody: Matters,
  Outcome,
  panels,
  lead,
  heading,
  status,
  waiting,
  line,
  moment,
  wins: ["rocks", "rock"],
  seatDetail,
  forms: {
    ...Object.fromEntries(ELSEWHERE.map((type) => [type, null])),
    proclaim: WriteForm,
    declare: WriteForm,
    ask: AskForm,
    answer: WriteForm,
    accuse: WriteForm,
    suggest_rule: WriteForm,
    hinder: HinderForm,
    summon: SummonForm,
    level_down: LevelDownForm,
    ready: ReadyForm,
    roll: RollForm,
    award: AwardForm,
    agree: AgreeForm,
    invade: MoveForm,
    extra_move: MoveForm,
  },
};
