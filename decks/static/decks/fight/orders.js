// Standing orders and the policy. They are private, and the server answers by them.
import { api, Dialog, html, RuleLink, usePrivate, useTable } from "../../campaigns/table/kit.js";

const ASK = [
  ["always", "Always", "Whenever I could be holding an answer."],
  ["usually", "Usually", "Not about my own actions, or moves that answer nothing."],
  ["targeted", "When we are targeted", "Only when an enemy aims at me or an ally, or answers us."],
];
const BLOCK = [["allies", "Me and my allies"], ["me", "Me"], ["nobody", "Nobody"]];
const HABITS = [
  ["dodge", "Dodge blows that are slow enough"],
  ["strike", "Strike first, and press my team’s attacks"],
  ["reveal", "Reveal my best card"],
  ["react", "React when it changes the outcome"],
];

/** One set of orders serves all of a player's characters on a team. */
export function useOrders() {
  const { seat, mine, view, snapshot, session } = useTable();
  const [now, save] = usePrivate(seat);
  const team = (each) => view.scene.characters[each].team;
  function change(changes) {
    const next = { ...now, ...changes };
    for (const other of mine.filter((each) => each !== seat && team(each) === team(seat))) {
      api.put(`sessions/${snapshot.id}/seats/${other}/private/`, next).catch((problem) => session.outbox.complain("Saving your orders", problem));
    }
    return save(next);
  }
  return { now, change };
}

function Tick({ on, change, children }) {
  return html`<label class="check"><input type="checkbox" checked=${on} onChange=${({ target }) => change(target.checked)} /> <span>${children}</span></label>`;
}

/** Against bots it is on unless turned off. Against people it has a price, so the player is told. */
export function SkipEmpty({ orders: { now, change }, onTicked }) {
  const { view } = useTable();
  if (view.scene.tempo !== "brisk" || !now) return null;
  const tick = (skip_empty) => (change({ skip_empty }), skip_empty && onTicked?.());
  return html`<${Tick} on=${now.skip_empty ?? view.against_bots} change=${tick}>
    Pass for me when I hold no answer.${!view.against_bots && html` <span class="fight-warning">A quick pass tells the other side that you hold none.</span>`}
  <//>`;
}

function Sheet({ orders: { now, change } }) {
  const byPost = useTable().snapshot.pace === "post";
  const setPolicy = (changes) => change({ policy: { ...now.policy, ...changes } });
  return html`<p class="muted small">Nobody else sees these. Changes are saved at once. <${RuleLink} rule="orders" /></p>
    <${SkipEmpty} orders=${{ now, change }} />
    <${Tick} on=${now.keep_last} change=${(keep_last) => change({ keep_last })}>Pass my team’s turn as soon as that is allowed<//>
    ${!byPost && html`<${Tick} on=${now.use_policy} change=${(use_policy) => change({ use_policy })}>
      Answer for me, so that I only choose actions<br /><span class="muted small">Tick this to set a policy: whom you block for, and whether you dodge, strike first, reveal and react.</span>
    <//>`}
    ${!byPost && !now.use_policy
      ? html`<fieldset class="stack tight">
          <legend>Ask me to respond or modify</legend>
          ${ASK.map(([value, title, help]) => html`<label class="choice">
            <input type="radio" name="ask" checked=${now.ask === value} onChange=${() => change({ ask: value })} />
            <span><strong>${title}</strong><br /><span class="muted small">${help}</span></span>
          </label>`)}
        </fieldset>`
      : html`<fieldset class="stack tight">
          <legend>My policy</legend>
          ${byPost && html`<p class="muted small">By post it answers everything but your choice of action.</p>`}
          <label class="fight-contest">Block for
            <select value=${now.policy.block} onChange=${({ target }) => setPolicy({ block: target.value })}>
              ${BLOCK.map(([value, title]) => html`<option value=${value}>${title}</option>`)}
            </select>
          </label>
          ${HABITS.map(([name, title]) => html`<${Tick} on=${now.policy[name]} change=${(on) => setPolicy({ [name]: on })}>${title}<//>`)}
        </fieldset>`}`;
}

export function OrdersDialog({ orders, onClose, children }) {
  return html`<${Dialog} title="Standing orders" onClose=${onClose}>${children}<${Sheet} orders=${orders} /><//>`;
}
