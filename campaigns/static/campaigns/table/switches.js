// The options that each game's sessions start from in this campaign.
import { api } from "./api.js";
import { useRequest } from "./context.js";
import { Fields } from "./fields.js";
import { Icon, Trouble } from "./marks.js";
import { fieldsOf, valueOf } from "./schema.js";
import { mountSetup } from "./setup.js";
import { html, useState } from "./ui.js";

function Switches({ page, game }) {
  const [options, setOptions] = useState(game.options);
  const [saved, setSaved] = useState(null);
  const request = useRequest();
  async function save(event) {
    event.preventDefault();
    const path = `campaigns/${page.campaign}/games/${game.name}/options/`;
    if (await request.run(() => api.put(path, valueOf(game.options_schema, options)))) setSaved(options);
  }
  return html`<form class="card stack" aria-label=${game.title} novalidate onSubmit=${save}>
    <div class="cluster spread">
      <h2><${Icon} name=${page.icons[game.name] ?? "dice"} /> ${game.title}</h2>
      ${game.rulebook && html`<a class="rule-link" href=${game.rulebook}><${Icon} name="book" />Rules</a>`}
    </div>
    <fieldset class="setup-options" disabled=${!page.me.owner}><${Fields} schema=${game.options_schema} value=${options} onChange=${setOptions} /></fieldset>
    <${Trouble} problem=${request.problem} schema=${game.options_schema} />
    ${
      page.me.owner &&
      html`<div class="cluster">
      <button class="primary" aria-disabled=${request.busy}>Save</button>
      <span role="status">${saved === options && html`<span class="badge good"><${Icon} name="check" /> Saved</span>`}</span>
    </div>`
    }
  </form>`;
}

mountSetup(
  ({ page, games }) => html`<div class="setup">
  ${games.filter((game) => fieldsOf(game.options_schema).length).map((game) => html`<${Switches} key=${game.name} page=${page} game=${game} />`)}
</div>`,
);
