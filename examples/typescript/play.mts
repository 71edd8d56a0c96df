// Starts a race, makes a move and hears of it on the socket, with types that are made from the server's file.
// docs/api.md says how to build and run it.
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];
type Args = Schemas["ArgsByGame"];

declare const process: { argv: string[]; env: Record<string, string | undefined> };

const site = process.argv[2];
const token = process.env.WICKED_TOKEN;
if (!site || !token) throw new Error("Run it as: WICKED_TOKEN=... node play.mjs http://SITE");
const api = createClient<paths>({ baseUrl: site, headers: { Authorization: `Bearer ${token}` } });

async function reply<Data>(request: Promise<{ data?: Data; error?: { detail: string } }>): Promise<Data> {
  const { data, error } = await request;
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

function describe(snapshot: Schemas["Snapshot"]): string {
  if (!snapshot.view) return "A lobby.";
  switch (snapshot.game) {
    case "story":
      return `A story in scene ${snapshot.view.scene}, with ${snapshot.view.cast.length} NPCs.`;
    case "board":
      return `A race to ${snapshot.options.points_to_win}, with a goal at ${snapshot.view.goals[0][0]}.`;
    case "combat":
      return `A fight in ${snapshot.options.encounter}, as a ${snapshot.seats[0].choices.deck}.`;
    case "expedition":
      return `An expedition of ${snapshot.view.heroes.length}.`;
    default:
      return "A game that this server has added.";
  }
}

/** The path of the next piece that moves after this snapshot. */
function nextMove({ id, seq }: Schemas["Snapshot"]): Promise<string[]> {
  const socket = new WebSocket(`${site.replace(/^http/, "ws")}/ws/v1/sessions/${id}/?after=${seq}`);
  const send = (frame: Schemas["ClientFrame"]) => socket.send(JSON.stringify(frame));
  return new Promise((resolve, reject) => {
    socket.onopen = () => token && send({ type: "auth", token });
    socket.onclose = ({ code }) => reject(new Error(`The socket closed with ${code}.`));
    socket.onmessage = ({ data }) => {
      const frame: Schemas["ServerFrame"] = JSON.parse(data);
      if (frame.type !== "update") return;
      for (const event of frame.events) {
        if (event.type !== "piece_moved") continue;
        resolve(event.data.path);
        socket.close();
      }
    };
  });
}

const { username: user } = await reply(api.GET("/api/v1/me/"));
const campaign = await reply(api.POST("/api/v1/campaigns/", { body: { name: "Typed" } }));
const open = (body: Schemas["NewSession"]) =>
  reply(
    api.POST("/api/v1/campaigns/{campaign_id}/sessions/", {
      params: { path: { campaign_id: campaign.id } },
      body,
    }),
  );

const fight = await open({
  game: "combat",
  options: { encounter: "The Rat Cellar" },
  seats: [{ user, deck: "Rogue" }],
});
console.log(describe(fight));

const race = await open({
  game: "board",
  options: { points_to_win: 2 },
  seats: [{ user }, { user }, { user }],
});
console.log(describe(race));

const offer = race.offers.find((each) => each.type === "move");
const step = offer?.schema.properties.step.oneOf?.[0].const;
if (!offer || typeof step !== "string") throw new Error("There is no move to make.");
const args: Args["board"]["move"] = { step };
await reply(
  api.POST("/api/v1/sessions/{session_id}/commands/", {
    params: { path: { session_id: race.id } },
    body: { offer: offer.id, args, key: crypto.randomUUID() },
  }),
);
console.log(`Moved along ${(await nextMove(race)).join(">")}.`);
