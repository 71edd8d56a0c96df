// The play being put together: a card, then one of its uses, then an aim.
import { choices, useState, useTable } from "../../campaigns/table/kit.js";

const NOTHING = { card: null, place: null, use: null, target: null, reveal: null };

export function useChoice() {
  const table = useTable();
  const { view, seat } = table;
  const offer = table.offer("play");
  const question = `${seat}/${view.scene.prompt}`;
  const [kept, keep] = useState(NOTHING);
  const picked = kept.question === question ? kept : NOTHING;
  const change = (changes) => keep({ ...picked, ...changes, question });

  const all = view.hands.find((hand) => hand.seat === seat)?.uses ?? [];
  const usesOf = (card) => all.filter((use) => use.card === card);
  const uses = usesOf(picked.card);
  const use = uses[picked.use] ?? uses.find((each) => each.aims.length) ?? uses[0];
  const targets = [...new Set(use?.aims.map((aim) => aim.target).filter((target) => target !== undefined))];
  // A slide needs a target and then a direction.
  const sliding = use?.type === "slide";
  const target = sliding ? (picked.target ?? (targets.length === 1 ? targets[0] : null)) : null;
  const showing = table.offer("reveal") ?? table.offer("prepare");

  return {
    offer,
    showing,
    card: picked.card,
    place: picked.place,
    reveal: picked.reveal,
    uses,
    use,
    target,
    targets: sliding ? targets.filter((each) => each !== target) : [],
    aims: use?.aims.filter((aim) => !sliding || aim.target === target) ?? [],
    usable: (card) => (showing ? choices(showing, "card").some((each) => each.value === card) : usesOf(card).some((each) => each.aims.length)),
    pickCard: (card, place = null) => change({ ...NOTHING, card, place }),
    pickUse: (chosen) => change({ use: uses.indexOf(chosen), target: null }),
    pickTarget: (chosen) => change({ target: chosen }),
    pickReveal: (reveal) => change({ reveal }),
    play: (aim) => table.send(offer, { play: aim.value, ...(picked.reveal && use.kind === "action" && { reveal: picked.reveal }) }),
  };
}
