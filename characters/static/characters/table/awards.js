// Giving a Thingie by tapping the line that earned it, and the final seven.
import { api, choices, counted, Face, html, Icon, OfferButton, seatClass, useEffect, useState, useTable } from "../../campaigns/table/kit.js";
import { useReveal } from "./reveal.js";
import { Bubble, Speaker } from "./speech.js";
import { useStars } from "./stars.js";

const roundOf = (view, offer) => view.awards.find((each) => offer.subject === `award:${each.number}`);

/** The viewer's own lines come last, since they cannot be chosen. */
function Lines({ offer, round }) {
  const entries = choices(offer, "entry").map((choice) => choice.value);
  const bubble = (line, badge) => html`<${Bubble} seat=${line.seat} kind=${round.kind} words=${line.text}>${badge}<//>`;
  return html`<ul class="nominees plain">
    ${round.lines
      .filter((line) => entries.includes(line.entry))
      .map(
        (line) => html`<li key=${line.entry}>
          <${OfferButton} offer=${offer} args=${{ to: line.seat, entry: line.entry }} class="nominee">
            ${bubble(line, html`<span class="badge give">Give <${Icon} name="thingie" /></span>`)}
          <//>
        </li>`,
      )}
    ${round.lines.filter((line) => !entries.includes(line.entry)).map((line) => html`<li key=${line.entry} class="own">${bubble(line)}</li>`)}
  </ul>`;
}

/** The view holds only this scene, so the session's answers come from the play records. */
function useAnswers() {
  const { snapshot } = useTable();
  const [answers, setAnswers] = useState([]);
  useEffect(() => void api.all("entries/", { session: snapshot.id, kind: "answer", withdrawn: false, limit: 500 }).then(setAnswers, () => {}), [snapshot.id]);
  return answers;
}

function FinalSeven({ offer }) {
  const { name } = useTable();
  const { stars } = useStars();
  const answers = useAnswers();
  const quote = (answer) => html`<li class="written" key=${answer.id}>${stars.includes(answer.number) && html`<${Icon} name="star" /> `}${answer.text}</li>`;
  return html`<ul class="nominees plain">
    ${choices(offer, "to").map(({ value: to }) => {
      const theirs = answers.filter((answer) => answer.seat === to);
      const starred = theirs.filter((answer) => stars.includes(answer.number));
      const shown = starred.length ? starred : theirs.slice(-1);
      const others = theirs.filter((answer) => !shown.includes(answer));
      return html`<li class="finalist ${seatClass(to)}" key=${to}>
        <div class="finalist-head">
          <${Face} seat=${to} /><${Speaker} seat=${to} />
          <${OfferButton} offer=${offer} args=${{ to }} class="small primary"><${Icon} name="thingie" /> All seven<span class="sr-only"> to ${name(to)}</span><//>
        </div>
        <ul class="plain" aria-label=${starred.length ? "Answers that you starred" : "Their latest answer"}>${shown.map(quote)}</ul>
        ${others.length > 0 && html`<details class="offer-more"><summary>Reread ${counted(others.length, "other answer")}</summary><ul class="plain">${others.map(quote)}</ul></details>`}
      </li>`;
    })}
  </ul>`;
}

export function Ballot({ offer }) {
  const round = roundOf(useTable().view, offer);
  return round.kind === "final" ? html`<${FinalSeven} offer=${offer} />` : html`<${Lines} offer=${offer} round=${round} />`;
}

/** An award that play waits for has the stage to itself. */
export function AwardForm({ offer }) {
  const { view } = useTable();
  const { running } = useReveal();
  if (!offer.awaited) return html`<${Ballot} offer=${offer} />`;
  const how = roundOf(view, offer).kind === "final" ? "Choose a player on the stage." : "Tap your favourite on the stage.";
  return html`<p class="stage-pointer"><${Icon} name="up" /> ${running ? "Here they come…" : how}</p>`;
}
