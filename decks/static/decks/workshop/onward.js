// What each thing is for, once it is saved: a card goes in a track, a track in a deck, and the rest into a fight.
import { api } from "../../campaigns/table/api.js";
import { here, pageOf } from "./place.js";

/** A fight's choices name what is in the box, and give the key of anything else. */
const choiceOf = (row) => (row.builtin ? row.name : row.key);

async function openLobby(options) {
  const { suggested_options: suggested } = (await api.all(`campaigns/${here.campaign}/games/`)).find(({ name }) => name === "combat");
  return api.post(`campaigns/${here.campaign}/sessions/`, { game: "combat", options: { ...suggested, ...options } });
}

const goTo = (session) => location.assign(`/sessions/${session.id}/`);

const wayToSit = ({ offers, you }) => offers.find((offer) => (you.length ? offer.type === "table.choose" && offer.seat === you[0] : offer.type === "table.sit"));
const seatWith = (deck, lobby) => api.post(`sessions/${lobby.id}/commands/`, { offer: wayToSit(lobby).id, args: { deck: choiceOf(deck) }, key: `deck-${deck.id}-${Date.now()}` });

/** The lobby whose "Build a deck" led here, while it has a place for the builder. */
async function lobbyLeft() {
  const [, id] = document.referrer.match(/\/sessions\/([0-9a-f-]{36})\//) ?? [];
  const session = id && (await api.get(`sessions/${id}/`).catch(() => null));
  return session?.game === "combat" && session.campaign === here.campaign && wayToSit(session) ? session : null;
}

export const ONWARD = {
  card: { label: "Put it in a track", go: (card) => location.assign(pageOf(`tracks/new/?card=${card.id}`)) },
  track: { label: "Build a deck with it", go: (track) => location.assign(pageOf(`decks/new/?track=${track.id}`)) },
  encounter: { label: "Open a lobby for it", go: async (encounter) => goTo(await openLobby({ encounter: choiceOf(encounter) })) },
  deck: { label: "Fight with it", go: async (deck) => goTo(await seatWith(deck, (await lobbyLeft()) ?? (await openLobby({})))) },
};

/** The ids that the page before handed over, by name. They leave the address, so that a reload does not add them again. */
export function handedOver() {
  const ids = Object.fromEntries([...new URLSearchParams(location.search)].map(([name, id]) => [name, Number(id)]));
  history.replaceState(null, "", location.pathname + location.hash);
  return ids;
}
