// What has been picked of a reward so far. The stage picks, and the prompt confirms.
import { useDraft, useTable } from "../../campaigns/table/kit.js";

/** @import { Hero } from "./types.js" */

/** @type {Record<string, string>} */
const OFFERS = {
  card: "take_card",
  track: "take_track",
  further_track: "take_track",
  improve: "improve",
  camp: "improve",
};

/** Null unless the viewer's hero has cards or tracks to choose among. */
export function usePicking() {
  const table = useTable();
  /** @type {Hero | undefined} */
  const hero = table.view.heroes[table.seat];
  const type = OFFERS[hero?.choice?.kind ?? ""];
  const offer = type && table.offer(type);
  const [draft, pick] = useDraft(offer);
  if (!offer || !hero?.choice) return null;
  const { kind, cards, tracks } = hero.choice;
  const held = hero.tracks.flatMap((track) => track.cards);
  return {
    offer,
    hero,
    kind,
    pick,
    held,
    cards,
    tracks,
    card: cards.find(({ name }) => name === draft.card),
    track: tracks.find(({ name }) => name === draft.track) ?? tracks[0],
    /** The card that would be given up, or improved. */
    own: held.find(({ value }) => value === (type === "improve" ? draft.card : draft.replace)),
    ownTrack: kind === "track" ? hero.tracks[draft.replace] : undefined,
  };
}

/** @typedef {NonNullable<ReturnType<typeof usePicking>>} Picking */
