// The editor's tabs. `parts` names the fields of a setting that each one holds.
import { api } from "../../campaigns/table/api.js";
import { Icon } from "../../campaigns/table/marks.js";
import { html, useState } from "../../campaigns/table/ui.js";
import { Entries } from "./entries.js";
import { Field, frame, useFault } from "./fields.js";

const { limits } = frame;

const Name = (props) => html`<${Field} name="name" label="Name" most=${limits.name} ...${props} />`;
const About = (props) => html`<${Field} name="about" label="Description" rows="2" most=${limits.about} ...${props} />`;
const Drawback = (props) => html`<${Field} name="drawback" label="Drawback" rows="2" most=${limits.drawback} ...${props} />`;

function IdeaRoller({ set }) {
  const [rolled, setRolled] = useState(null);
  const roll = (dice) => api.get("settings/roll-idea/", { dice }).then(setRolled, (problem) => setRolled({ problem }));
  return html`<div class="card lit stack">
    <h2>Short of an idea?</h2>
    <div class="cluster">
      <button type="button" onClick=${() => roll(1)}><${Icon} name="dice" />Roll one d10</button>
      <button type="button" onClick=${() => roll(2)}><${Icon} name="dice" />Roll two and combine</button>
    </div>
    <p class="idea" role="status">
      ${rolled?.rolls?.map((face) => html`<span class="d10">${face}</span>`)} <b>${rolled?.idea}</b>${rolled?.problem?.message}
    </p>
    ${rolled?.idea && html`<button type="button" class="small" onClick=${() => set({ name: rolled.idea })}>Use it as the name</button>`}
  </div>`;
}

const Basics = ({ draft, set }) => html`
  <${Name} of=${draft} set=${set} />
  <${About} of=${draft} set=${set} rows="4" most=${limits.text} help="Where are we, and what is wrong with it?" />
  <${IdeaRoller} set=${set} />
`;

const Inability = (props) => html`<div class="grid">
  <${Name} ...${props} most=${limits.word} hint="Clumsy" />
  <${Field} ...${props} name="covers" label="What it hampers" most=${limits.name} hint="agility and trickery" />
</div>`;

function Inabilities({ draft, set }) {
  const example = draft.inabilities.find((each) => each.name)?.name ?? "Clumsy";
  const words = draft.rank_words.split("\n").filter((word) => word.trim());
  return html`
    <p class="muted">
      From ${limits.fewestInabilities} to ${limits.mostInabilities} ways of being bad at things. Renaming one keeps everybody’s rank in it.
    </p>
    <${Entries} draft=${draft} set=${set} list="inabilities" noun="Inability" most=${limits.mostInabilities} gist="covers" Form=${Inability} />
    <${Field} of=${draft} set=${set} name="rank_words" label="Rank words" rows="6" help="One on each line, from the least bad to the worst, and at least one for each Inability." />
    <p class="cluster">${words.map((word, index) => html`<span class="badge">−${index + 1} ${word} ${example}</span>`)}</p>
  `;
}

const Race = (props) => html`
  <${Name} ...${props} /><${About} ...${props} /><${Drawback} ...${props} />
  <${Field} ...${props} name="quirk" label="What the table does about it" options=${frame.quirks} />
  ${props.of.quirk === "feared_letter" && html`<${Field} ...${props} name="letter" label="The letter" most="1" />`}
`;
const Class = (props) => html`
  <${Name} ...${props} /><${About} ...${props} /><${Drawback} ...${props} />
  <${Field} ...${props} name="deck" label="Starting deck" most=${limits.name} hint="Brawn + Wind + Ward"
    help="Fighter, Rogue or Cleric; or mix their tracks with plus signs: Brawn, Shield, Grit, Wind, Strike, Stealth, Mercy, Radiance, Ward. With anything else, the site picks a deck for the class." />
`;
const Place = (props) => html`<${Name} ...${props} /><${About} ...${props} />`;

function Npc({ of, set, draft }) {
  const props = { of, set };
  const fault = useFault(`${of.uid}.ranks`);
  const words = draft.rank_words.split("\n").filter((word) => word.trim());
  const ranks = Array.from({ length: limits.mostInabilities }, (_, index) => [index + 1, `−${index + 1} ${words[index] ?? ""}`]);
  return html`
    <${Name} ...${props} /><${About} ...${props} /><${Drawback} ...${props} />
    <div class="grid small">
      <${Field} ...${props} name="race" label="Race" most=${limits.name} />
      <${Field} ...${props} name="character_class" label="Class" most=${limits.name} />
      <${Field} ...${props} name="home" label="Home" most=${limits.name} list="homes" />
    </div>
    <div class="grid small">
      ${draft.inabilities.filter((each) => each.name).map(
        ({ uid, name }) => html`<${Field} key=${uid} of=${{ ...of.ranks, uid: of.uid }} name=${uid} label=${name}
          options=${[["", "Not known yet"], ...ranks]} set=${(change) => set({ ranks: { ...of.ranks, [uid]: Number(change[uid]) || undefined } })} />`,
      )}
    </div>
    ${fault && html`<p class="errorlist" id="${of.uid}.ranks" tabindex="-1">${fault}</p>`}
  `;
}

const listOf = (lede, list, noun, Form, gist, most = limits.entries) => (props) => html`
  <p class="muted">${lede}</p>
  <${Entries} ...${{ ...props, list, noun, Form, gist, most }} />
`;

const Names = ({ draft, set }) => html`
  <p class="muted">What the dice choose from, one on each line. A list that is left empty is borrowed from the Very Large Cave.</p>
  <${Field} of=${draft} set=${set} name="names" label="Names" rows="9" help="A rolled name is two of these, joined." />
  <${Field} of=${draft} set=${set} name="own_drawbacks" label="Spare Drawbacks" rows="9" help="For players who cannot think of their third." />
`;

export const SECTIONS = [
  { title: "Idea", parts: ["name", "about"], Body: Basics },
  { title: "Inabilities", parts: ["inabilities", "rank_words"], Body: Inabilities },
  { title: "Races", parts: ["races"], Body: listOf("A race’s Drawback binds the player, while declaring or answering.", "races", "race", Race, "drawback") },
  { title: "Classes", parts: ["classes"], Body: listOf("A class’s Drawback binds the character.", "classes", "class", Class, "drawback") },
  { title: "Places", parts: ["places"], Body: listOf("Somewhere to set a scene. A Tribal Warfare map uses up to 25.", "places", "place", Place, "about", limits.places) },
  { title: "NPCs", parts: ["npcs"], Body: listOf("They join the campaign’s cast when this setting is played.", "npcs", "NPC", Npc, "drawback") },
  { title: "Names", parts: ["names", "own_drawbacks"], Body: Names },
];
