// What every component on a table page can ask for, whether the game is live or replayed.
import { api } from "./api.js";
import { questionOf } from "./drafts.js";
import { saveOver } from "./saving.js";
import { createContext, useContext, useEffect, useLayoutEffect, useRef, useState } from "./ui.js";
import { useWatched } from "./watched.js";

export const TableContext = createContext(null);
export const useTable = () => useContext(TableContext);

export const isTableOffer = (offer) => offer.type.startsWith("table.");

/** `session` is a LiveSession or a Recording, `game` the game's module, and `page` what the page's view supplied. */
export function tableOf(session, game, page) {
  const { snapshot, seat, outbox, company } = session;
  const all = snapshot.offers ?? [];
  const offers = all.filter((offer) => offer.seat === seat && !isTableOffer(offer));
  const refusal = outbox?.refusal;
  return {
    session,
    page,
    game: snapshot.view === null ? {} : game,
    snapshot,
    view: snapshot.view,
    events: session.history.events,
    replay: !outbox,
    seat,
    mine: session.mine,
    typing: snapshot.seats.filter((each) => company?.typing.includes(each.member)).map((each) => each.seat),
    previews: session.previews?.bySeat ?? {},
    offers,
    offer: (type, subject) =>
      offers.find((offer) => offer.type === type && (subject === undefined || offer.subject === subject)),
    tableOffers: (...types) => all.filter((offer) => types.includes(offer.type)),
    skipOffer: (number) => all.find((offer) => offer.type === "table.skip" && offer.subject.startsWith(`${number}@`)),
    name: (number) => snapshot.seats[number]?.character?.name ?? snapshot.seats[number]?.name ?? `Seat ${number + 1}`,
    choose: (number) => session.choose(number),
    send: (offer, args) => session.send(offer, args),
    sending: (offer) => (offer && outbox?.entryFor(offer)?.state) ?? null,
    problem: (offer) => (offer && refusal?.question === questionOf(offer) ? refusal.problem : null),
  };
}

export function useDraft(offer) {
  const drafts = useWatched(useTable().session.drafts);
  return offer && drafts ? [drafts.of(offer), (changes) => drafts.change(offer, changes)] : [{}, () => {}];
}

export function useNewEvents(callback) {
  const { news } = useTable().session;
  const latest = useRef();
  latest.current = callback;
  useEffect(() => news.watch((events) => latest.current(events)), [news]);
}

export function usePrivate(seat) {
  const { session, replay } = useTable();
  const [loaded, setLoaded] = useState(null);
  const saving = useRef(Promise.resolve());
  const path = replay || seat === null ? null : `${session.path}seats/${seat}/private/`;
  const load = () =>
    api.get(path).then(
      (data) => setLoaded({ path, data: data ?? {} }),
      () => {},
    );
  // Another device may have changed it while this page was cut off.
  useLayoutEffect(() => void (path && load()), [path, session.link?.state]);

  function save(data) {
    const base = loaded?.data ?? {};
    setLoaded({ path, data });
    // One at a time, so that the last change is the one that stays.
    saving.current = saving.current
      .then(() => saveOver(path, { base, yours: data, fieldsOf: (row) => row ?? {}, yoursWin: true }))
      .then(
        (stored) => (setLoaded((now) => (now?.data === data ? { path, data: stored ?? {} } : now)), true),
        async (problem) => {
          session.outbox.complain("Saving your private settings", problem);
          await load();
          return false;
        },
      );
    return saving.current;
  }
  return [loaded?.path === path ? loaded.data : null, save];
}

/** Runs requests for a component, and keeps whether one is under way and why the last one failed. */
export function useRequest() {
  const [state, setState] = useState({ busy: false, problem: null });
  const running = useRef(false);
  async function run(request) {
    if (running.current) return false;
    running.current = true;
    setState({ busy: true, problem: null });
    const problem = await request().then(
      () => null,
      (error) => error,
    );
    running.current = false;
    setState({ busy: false, problem });
    return !problem;
  }
  return { ...state, run };
}
