// The stage: the turn that is being played, or whatever the viewer is asked to choose among.
import { html, Pane, useLayoutEffect, useRef, useTable } from "../../campaigns/table/kit.js";
import { Action, declaration } from "./action.js";
import { Ballot } from "./awards.js";
import { Coach } from "./coach.js";
import { Coming } from "./coming.js";
import { Feed } from "./feed.js";
import { Bill } from "./interlude.js";
import { lead, mapOnStage } from "./leading.js";
import { TribalMap } from "./map.js";
import { Mood } from "./matters.js";
import { CurtainCall } from "./outcome.js";
import { useRevealing } from "./reveal.js";
import { useKeptStars } from "./stars.js";

/** @typedef {import("./types.js").StoryEvent} StoryEvent */

const CAVE = new URL("../../campaigns/img/cave.svg", import.meta.url).pathname;
const BEGINNINGS = ["scene_began", "declared", "interlude_proposed"];

/**
 * The event that began what is on stage, if it has been loaded, and those since.
 * @param {StoryEvent[]} all
 * @returns {[StoryEvent | undefined, StoryEvent[]]}
 */
function latestPassage(all) {
  const events = all.filter((event) => !event.withdrawn);
  const start = events.findLastIndex((event) => BEGINNINGS.includes(event.type));
  return [events[start], events.slice(start + 1)];
}

/** @param {{ scene: number }} props */
const BareStage = ({ scene }) => html`<div class="stage-bare">
  <img src=${CAVE} alt="" />
  <p><b>Scene ${scene}</b> Nothing is true here until one of you says it.</p>
</div>`;

/**
 * Stays at its newest line, as a column that is laid out from the bottom does, and goes back there for each prompt.
 * @param {{ children: unknown }} props
 */
function Floor({ children }) {
  const table = useTable();
  const lines = useRef();
  useLayoutEffect(() => void (lines.current.parentElement.scrollTop = 0), [lead(table)?.id]);
  return html`<${Pane} class="stage-floor"><div class="stage-lines" ref=${lines}>${children}</div><//>`;
}

/**
 * It goes with no step of the game, so it hands the focus back to the prompt itself.
 * @param {{ onClick: () => void }} props
 */
function Skip({ onClick }) {
  const button = useRef();
  useLayoutEffect(() => {
    const drawn = button.current;
    return () => {
      const heading = /** @type {HTMLElement | null} */ (document.querySelector("[data-refocus]"));
      if (document.activeElement === drawn) heading?.focus();
    };
  }, []);
  return html`<button type="button" class="small stage-skip" ref=${button} onClick=${onClick}>Turn them all over</button>`;
}

function Play() {
  const table = useTable();
  const { view } = table;
  const reveal = useRevealing();
  const [start, events] = latestPassage(table.events);
  const asked = lead(table);
  if (mapOnStage(table) && !reveal.running) return html`<${TribalMap} />`;
  const settled = events.some((event) => event.type === "interlude_ended" && !event.data.called_off);
  const bill = start?.type === "interlude_proposed" && !settled && html`<${Bill} call=${start.data} />`;
  if (bill && view.interlude?.stage === "vote") return html`${bill}<${Coach} />`;
  const voting = asked?.type === "award" && !reveal.running;
  const declared = view.turn ? declaration(view) : start?.type === "declared" && start.data;
  const bare = view.stage === "opening" && !events.some((event) => event.type === "proclaimed");
  const head = declared ? html`<${Action} declared=${declared} events=${events} />` : bill;
  return html`${!(voting && view.stage === "final_seven") && head}
    ${
      voting
        ? html`<${Pane} class="stage-ballot" key=${asked.subject}><${Ballot} offer=${asked} /><//>`
        : html`<${Floor} key=${start?.id}>
            ${bare && html`<${BareStage} scene=${view.scene} />`}
            <${Feed} events=${events} /><${Coming} />${!reveal.running && html`<${Mood} />`}
          <//>`
    }
    ${reveal.running ? html`<${Skip} onClick=${reveal.skip} />` : html`<${Coach} />`}`;
}

export function Stage() {
  const { result } = useTable().snapshot;
  useKeptStars();
  return html`<section class="story-stage" aria-label="The stage">
    ${result && !result.called_off ? html`<${CurtainCall} />` : html`<${Play} />`}
  </section>`;
}
