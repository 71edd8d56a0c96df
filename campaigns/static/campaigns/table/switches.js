// The options that each game's sessions start from in this campaign.
import { useRequest } from "./context.js";
import { Fields } from "./fields.js";
import { Icon, Trouble } from "./marks.js";
import { Changed, Clashes, saveOver } from "./saving.js";
import { fieldsOf, valueOf } from "./schema.js";
import { mountSetup } from "./setup.js";
import { html, useState } from "./ui.js";

function Switches({ page, game }) {
  // Only what is touched is saved: a suggestion that was saved would hold for programs too.
  const [touched, setTouched] = useState({});
  const [suggested, setSuggested] = useState(game.suggested_options);
  const [saved, setSaved] = useState(null);
  const [base, setBase] = useState(game.options);
  const [clashes, setClashes] = useState([]);
  const request = useRequest();
  const sendable = (values) => valueOf(game.options_schema, values);
  const options = { ...base, ...suggested, ...touched };
  const those = (values, wanted) => Object.fromEntries(Object.entries(values).filter(([name]) => wanted(name)));
  const setOptions = (next) => setTouched({ ...touched, ...those(next, (name) => next[name] !== options[name]) });
  function rebase(now, set = {}) {
    setSuggested(those(suggested, (name) => !(name in set) && now[name] === base[name]));
    setBase(now);
  }
  function take({ name, theirs }) {
    setTouched({ ...touched, [name]: theirs });
    setClashes(clashes.filter((each) => each.name !== name));
  }
  async function save(event) {
    event.preventDefault();
    const path = `campaigns/${page.campaign}/games/${game.name}/options/`;
    const bodyOf = (merged) => those(merged, (name) => name in touched);
    await request.run(async () => {
      try {
        const now = await saveOver(path, { base: sendable(base), yours: sendable({ ...base, ...touched }), fieldsOf: sendable, bodyOf });
        rebase(now, touched);
        const none = {};
        [setTouched, setSaved].forEach((set) => set(none));
        setClashes([]);
      } catch (problem) {
        if (problem instanceof Changed) (rebase(problem.row), setClashes(problem.clashes));
        throw problem;
      }
    });
  }
  return html`<form class="card stack" aria-label=${game.title} novalidate onSubmit=${save}>
    <div class="cluster spread">
      <h2><${Icon} name=${page.icons[game.name] ?? "dice"} /> ${game.title}</h2>
      ${game.rulebook && html`<a class="rule-link" href=${game.rulebook}><${Icon} name="book" />Rules</a>`}
    </div>
    <fieldset class="setup-options" disabled=${!page.me.owner}><${Fields} schema=${game.options_schema} value=${options} onChange=${setOptions} /></fieldset>
    <${Trouble} problem=${request.problem} schema=${game.options_schema} />
    <${Clashes} clashes=${clashes} onTake=${take} labelOf=${(name) => game.options_schema.properties[name].title} />
    ${
      page.me.owner &&
      html`<div class="cluster">
      <button class="primary" aria-disabled=${request.busy}>Save</button>
      <span role="status">${saved === touched && html`<span class="badge good"><${Icon} name="check" /> Saved</span>`}</span>
    </div>`
    }
  </form>`;
}

mountSetup(
  ({ page, games }) => html`<div class="setup">
  ${games.filter((game) => fieldsOf(game.options_schema).length).map((game) => html`<${Switches} key=${game.name} page=${page} game=${game} />`)}
</div>`,
);
