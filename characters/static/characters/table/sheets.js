// The characters' sheets, the viewer's own first.
import {
  counted,
  Face,
  html,
  OfferButton,
  RuleLink,
  seatClass,
  useTable,
} from "../../campaigns/table/kit.js";
import { Speaker } from "./speech.js";

/** @type {Record<string, string>} */
const AWAY = { out: "sitting out", arriving: "joins next turn", gone: "has left" };
/** @type {Record<string, string>} */
const SOURCES = { race: "race", class: "class", own: "their own", level_down: "Level Down" };

/** @param {{ player: Record<string, any> }} props */
function Sheet({ player }) {
  const table = useTable();
  const { options } = table.view;
  const rest = player.seat === table.seat && table.offer("sit_out");
  /** @type {{ name: string, word: string, rank: number }[]} */
  const ranks = player.ranks;
  /** @type {{ text: string, source: string, scar: boolean }[]} */
  const drawbacks = player.drawbacks;
  const ledger = [
    player.credit && `${player.credit} of credit`,
    player.earmarks && `${counted(player.earmarks, "earmark")} made`,
  ].filter(Boolean);
  return html`<li class="story-sheet card flat stack tight ${seatClass(player.seat)}">
    <div class="media">
      <${Face} seat=${player.seat} size="3.2rem" />
      <div>
        <h2><${Speaker} seat=${player.seat} /></h2>
        <p class="small muted">
          ${player.race} ${player.character_class} ${AWAY[player.attendance] && html`<span class="badge warn">${AWAY[player.attendance]}</span>`}
        </p>
      </div>
    </div>
    <ul class="sheet-ranks plain" aria-label="Inabilities">
      ${ranks.map(({ name, word, rank }) => html`<li title="${word} ${name.toLowerCase()}"><b class="number">−${rank}</b> ${name}</li>`)}
    </ul>
    <ul class="sheet-drawbacks plain" aria-label="Drawbacks">
      ${drawbacks.map(({ text, source, scar }) => html`<li><span class="written">${text}</span> <span class="muted">(${scar ? "scar" : SOURCES[source]})</span></li>`)}
    </ul>
    ${
      (options.summoning || options.level_down || options.hardcore_pvp) &&
      html`<p class="small muted">
        ${counted(player.available, "Thingie")} free to earmark${ledger.length > 0 && ` (${ledger.join(", ")})`}. <${RuleLink} rule="earmarks" />
      </p>`
    }
    ${rest && html`<${OfferButton} offer=${rest} class="small" title=${rest.help} />`}
  </li>`;
}

export function Sheets() {
  const { view, seat } = useTable();
  const from = seat ?? 0;
  const players = [...view.players.slice(from), ...view.players.slice(0, from)];
  return html`<ul class="story-sheets plain" aria-label="Sheets">
    ${players.map((player) => html`<${Sheet} key=${player.seat} player=${player} />`)}
  </ul>`;
}
