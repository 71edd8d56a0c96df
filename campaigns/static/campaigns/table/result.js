import { keepAsking } from "../site/polling.js";
import { api } from "./api.js";
import { BackToParent } from "./child.js";
import { useTable } from "./context.js";
import { Ending } from "./ending.js";
import { Face, Icon, seatClass, SeatName, SeatNames } from "./marks.js";
import { Pane } from "./pane.js";
import { Player } from "./seats.js";
import { html, useEffect, useRef, useState } from "./ui.js";
import { UnsentWords } from "./unsent.js";

const MOST_FACES = 3;

export function Scores({ seats }) {
  const { snapshot, name } = useTable();
  const { result } = snapshot;
  const best = Math.max(1, ...result.scores);
  const ranked = result.scores
    .map((score, seat) => ({ seat, score, won: result.winners.includes(seat) }))
    .filter(({ seat }) => !seats || seats.includes(seat))
    .sort((a, b) => b.won - a.won || b.score - a.score);
  return html`<ol class="scores plain" aria-label="Scores">
    ${ranked.map(
      ({ seat, score, won }) => html`<li key=${seat} class=${seatClass(seat)}>
        <${Face} seat=${seat} size="2.6rem" />
        <p class="score-head"><bdi class="seat-name">${name(seat)}</bdi> <${Player} seat=${snapshot.seats[seat]} />${won && html`<${Icon} name="crown" />`}<strong class="number">${score}</strong></p>
        <div class="score-bar" style=${{ width: `${(100 * Math.max(0, score)) / best}%` }} />
        <p class="score-lines muted small">
          ${(result.breakdown?.[seat] ?? []).filter((line) => line.points).map((line) => html`<span>${line.label} <b>${line.points}</b> </span>`)}
        </p>
      </li>`,
    )}
  </ol>`;
}

/** The newest lobby that has been opened since this session, so that friends can follow each other to it. */
function useNextLobby() {
  const { snapshot, page } = useTable();
  const [lobby, setLobby] = useState(null);
  useEffect(() => {
    const look = async () => {
      const open = await api.all(`campaigns/${page.campaign.id}/sessions/`, { status: "lobby" });
      setLobby(open.findLast((each) => each.number > snapshot.number));
    };
    look().catch(() => {});
    return keepAsking(look);
  }, []);
  return lobby;
}

function Onward({ played }) {
  const { snapshot, page, session } = useTable();
  const lobby = useNextLobby();
  const plays = snapshot.me?.role !== "spectator";
  return html`<div class="result-onward">
    <p class="result-next" role="status">${lobby && html`<bdi>${session.company.nameOf(lobby.host)}</bdi> has opened a new table.`}</p>
    <div class="cluster">
      ${lobby && html`<a class="button primary" href="/sessions/${lobby.id}/">Go to the new table</a>`}
      ${plays && html`<a class="button ${lobby ? "" : "primary"}" href="${page.newSession}?like=${snapshot.id}">Play again</a>`}
      ${played && html`<a class="button" href=${page.replay}><${Icon} name="play" /> Watch the replay</a>`}
      <a class="button quiet wide-only" href=${page.campaign.url}>Back to the campaign</a>
    </div>
  </div>`;
}

export function Result() {
  const table = useTable();
  const { snapshot, replay, game } = table;
  const { result } = snapshot;
  const over = snapshot.status === "finished";
  const overOnArrival = useRef(over).current;
  const [folded, setFolded] = useState(false);
  if (!over || (replay && !result)) return null;
  const [one, many] = game.wins ?? ["wins", "win"];
  const verdict = () =>
    result.winners.length
      ? html`<${SeatNames} seats=${result.winners} /> ${result.winners.length > 1 ? many : one}!`
      : "Nobody wins this one";
  const played = snapshot.view !== null;
  const scored = result && !result.called_off;
  const unscored = snapshot.table.imported ? "This game was left unfinished" : !played && "This table closed before play began";
  const closed = result?.called_off ? "This session was called off" : unscored;
  const faces = scored ? result.winners.slice(0, MOST_FACES) : [];
  return html`<section class="result card lit" aria-label="Result">
    <header class="result-head ${result?.winners.length > 2 ? "many" : ""}" aria-live="polite">
      ${
        faces.length
          ? html`<span class="result-faces">${faces.map((seat) => html`<${Face} seat=${seat} size="3rem" />`)}</span>`
          : html`<span class="medallion"><${Icon} name=${scored ? "flag" : closed ? "scroll" : "hourglass"} /></span>`
      }
      <h2 tabindex="-1" data-refocus>${scored ? (game.verdict?.(table) ?? verdict()) : closed || "Counting the points…"}</h2>
      ${scored && html`<button type="button" class="quiet small" aria-label="Details of the result" aria-expanded=${!folded} onClick=${() => setFolded(!folded)}><${Icon} name=${folded ? "up" : "down"} /></button>`}
    </header>
    <${Pane} class="result-body" hidden=${folded}>
      ${!replay && html`<${UnsentWords} />`}
      ${!result && snapshot.table.imported && html`<p>It could not be played on after the campaign moved here, so it has no score.</p>`}
      ${result?.called_off && html`<p>It ended ${snapshot.parent ? "early" : "before anybody had played"}, so nobody wins and nothing is counted.</p>`}
      ${scored && game.tieBreak?.(table) && html`<p class="muted">${game.tieBreak(table)}</p>`}
      ${scored && html`<${game.Outcome ?? Scores} />`}
      ${
        result?.best_loved?.length > 0 &&
        html`<h3 class="eyebrow"><${Icon} name="heart" /> Best-loved lines</h3>
        ${result.best_loved.map(
          (line) => html`<figure class="loved ${seatClass(line.seat)}">
            <blockquote class="written">${line.text}</blockquote>
            <figcaption class="small">${line.seat !== null && html`<${SeatName} seat=${line.seat} /> `}<span class="badge accent">+${line.points}</span></figcaption>
          </figure>`,
        )}`
      }
    <//>
    ${!replay && !snapshot.parent && scored && html`<${Ending} />`}
    ${!replay && (snapshot.parent ? html`<${BackToParent} watched=${!overOnArrival} />` : html`<${Onward} played=${played && !result?.called_off} />`)}
  </section>`;
}
