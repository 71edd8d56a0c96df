// Starting a session: which game, at what pace, with whom.
import { api } from "./api.js";
import { useRequest } from "./context.js";
import { Field, Fields } from "./fields.js";
import { Icon, Trouble } from "./marks.js";
import { ClockChoice, USUAL_CLOCK } from "./pace.js";
import { Cards, hasCards, Presets, withFaces } from "./presets.js";
import { fieldsOf, valueOf } from "./schema.js";
import { mountSetup } from "./setup.js";
import { html, useEffect, useState } from "./ui.js";
import { humanize } from "./words.js";

const PACES = [
  { value: "live", icon: "bolt", title: "Live", blurb: "Everyone is here at once, on a call or round a table." },
  { value: "post", icon: "mail", title: "By post", blurb: "Move when you can. Your home page shows whose turn it is." },
];
const COMPANIES = [
  { value: "lobby", icon: "users", title: "With friends", blurb: "Open a lobby, and start once they have sat down." },
  { value: "bots", icon: "bot", title: "With bots", blurb: "Start now, with bots in the other seats." },
  {
    value: "alone",
    icon: "user",
    title: "Every seat myself",
    blurb: "Start now, to learn the game or to share one screen.",
  },
];

function seatsFor(company, count, user, bot, choices) {
  if (company === "lobby") return undefined;
  return [{ ...choices, user }, ...Array(count - 1).fill(company === "bots" ? { bot } : { user })];
}

/** The form for an earlier session. Its number of seats is no guide, since a game may add seats of its own. */
function like({ game, pace, options, table, seats, you }) {
  const others = seats.filter(({ seat }) => !you.includes(seat));
  const alone = you.length > 0 && others.every((seat) => seat.bot && seat.lent_by === null);
  return {
    game,
    pace,
    company: alone ? (others.length ? "bots" : "alone") : "lobby",
    bot: others[0]?.bot,
    options: { [game]: options },
    choices: { [game]: seats[you[0]]?.choices },
    clocks: { ...USUAL_CLOCK, [pace]: table.clock },
  };
}

const query = new URLSearchParams(location.search);
const earlier = query.has("like") && (await api.get(`sessions/${encodeURIComponent(query.get("like"))}/`).catch(() => null));

/** What a seat may choose can depend on the leading options: there are no teams to pick against foes. */
function useSeatSchema(campaign, game, leading) {
  const [found, setFound] = useState(null);
  useEffect(() => {
    if (!Object.keys(leading).length) return;
    let wanted = true;
    api.all(`campaigns/${campaign}/games/`, leading).then(
      (games) => wanted && setFound(games.find((each) => each.name === game.name)),
      () => {},
    );
    return () => (wanted = false);
  }, [game.name, JSON.stringify(leading)]);
  const { seat_schema: schema, characters } = found?.name === game.name ? found : game;
  return withFaces(schema, characters);
}

function NewSession({ page, games }) {
  const [form, setForm] = useState({
    game: query.get("game"),
    pace: "live",
    company: "lobby",
    title: "",
    options: {},
    choices: {},
    clocks: USUAL_CLOCK,
    ...(earlier && like(earlier)),
  });
  const request = useRequest();
  const set = (name) => (value) => setForm({ ...form, [name]: value });
  const game = games.find((each) => each.name === form.game) ?? games[0];
  const companies = COMPANIES.filter((each) => each.value !== "bots" || game.bots.length);
  const company = companies.some((each) => each.value === form.company) ? form.company : "lobby";
  const least = game.min_seats;
  const counts = {
    title: "Seats",
    oneOf: Array.from({ length: game.max_seats - least + 1 }, (_, step) => ({ const: least + step })),
  };
  const count = Math.min(game.max_seats, Math.max(least, form.count ?? 2));
  const bot = game.bots.includes(form.bot) ? form.bot : (game.bots.find((each) => each === "steady") ?? game.bots[0]);
  const options = { ...game.options, ...game.suggested_options, ...form.options[game.name] };
  const setOptions = (changes) => set("options")({ ...form.options, [game.name]: { ...options, ...changes } });
  const choices = form.choices[game.name] ?? {};
  const clock = form.clocks[form.pace];
  const leads = (field) => page.leadingOptions[game.name].includes(field.name);
  const leading = fieldsOf(game.options_schema).filter(leads);
  const uncarded = fieldsOf(game.options_schema).filter((field) => !hasCards(game.presets, field));
  const folded = uncarded.filter((field) => !leads(field));
  const seatSchema = useSeatSchema(page.campaign, game, Object.fromEntries(leading.map(({ name }) => [name, options[name]])));
  const optionTitles = [...(form.pace === "live" ? ["Time for each move"] : []), ...folded.map(({ schema }) => schema.title)];
  const option = (field) => html`<${Field} key="${game.name} ${field.name}" ...${field} value=${options[field.name]} onChange=${(next) => setOptions({ [field.name]: next })} />`;
  const cards = (legend, name, all, value) =>
    html`<${Cards} legend=${legend} cards=${all} chosen=${all.find((each) => each.value === value)} onChoose=${(card) => set(name)(card.value)} />`;
  const clockChoice = html`<${ClockChoice} pace=${form.pace} value=${clock} onChange=${(seconds) => set("clocks")({ ...form.clocks, [form.pace]: seconds })} />`;

  function start(event) {
    event.preventDefault();
    request.run(async () => {
      const { id } = await api.post(`campaigns/${page.campaign}/sessions/`, {
        game: game.name,
        pace: form.pace,
        title: form.title.trim() || undefined,
        options: { ...valueOf(game.options_schema, options), clock },
        seats: seatsFor(company, count, page.me.username, bot, valueOf(seatSchema, choices)),
      });
      location.assign(`/sessions/${id}/`);
      // The button stays busy until the page goes, so that a second click starts no second session.
      await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
    });
  }

  const gameCards = games.map((each) => ({
    value: each.name,
    icon: page.icons[each.name] ?? "dice",
    cover: page.covers[each.name],
    title: each.title,
  }));
  return html`<form class="setup" novalidate onSubmit=${start}>
    <div class="stack tight">
      ${cards("Game", "game", gameCards, game.name)}
      <p class="muted">${game.blurb} ${game.min_seats} to ${game.max_seats} seats.</p>
    </div>
    <${Presets} key=${game.name} presets=${game.presets} options=${options} onChoose=${setOptions} />
    ${uncarded.filter(leads).map(option)}
    ${cards("Players", "company", companies, company)}
    ${
      company !== "lobby" &&
      html`<div class="cluster setup-seats">
      <${Field} required schema=${counts} value=${count} onChange=${set("count")} />
      ${company === "bots" && html`<${Field} required schema=${{ title: "Bots", description: game.bot_blurbs[bot] && `${humanize(bot)}: ${game.bot_blurbs[bot]}.`, oneOf: game.bots.map((each) => ({ const: each, title: humanize(each) })) }} value=${bot} onChange=${set("bot")} />`}
      <${Fields} key=${game.name} schema=${seatSchema} value=${choices} onChange=${(next) => set("choices")({ ...form.choices, [game.name]: next })} />
      ${fieldsOf(seatSchema).length > 0 && html`<p class="help">These choices are for your own seat. To make them for every seat, open a lobby and fill it there.</p>`}
    </div>`
    }
    ${cards("Pace", "pace", PACES, form.pace)}
    ${form.pace === "post" && clockChoice}
    <details class="card flat">
      <summary>Title and options <span class="ask-optional">${optionTitles.slice(0, 3).join(", ")}${optionTitles.length > 3 && "…"}</span></summary>
      <div class="setup-options">
        <${Field} name="title" schema=${{ type: "string", title: "Title", maxLength: 100 }} value=${form.title} onChange=${set("title")} />
        ${form.pace === "live" && clockChoice}
        ${folded.map(option)}
      </div>
      ${fieldsOf(game.options_schema).length > 0 && html`<p class="help">These start from <a href=${page.switches}>the campaign's own</a>.</p>`}
    </details>
    <div class="cluster setup-start">
      <${Trouble} problem=${request.problem} schema=${game.options_schema} />
      <button class="primary large" aria-disabled=${request.busy}>${company === "lobby" ? "Open the lobby" : "Start playing"}</button>
      ${game.rulebook && html`<a class="rule-link" href=${game.rulebook}><${Icon} name="book" />How to play</a>`}
    </div>
  </form>`;
}

mountSetup(NewSession);
