// The play being put together: a card, then one of its uses, then an aim. In a brisk fight a turn is planned instead.
import { choices, percent, useTable } from "../../campaigns/table/kit.js";
import { squareName } from "../squares.js";
import { usePlanning } from "./planning.js";
import { NOTHING, useLastAnswer, usePicks } from "./shared.js";

export function aimTitle(table, use, aim) {
  if (aim.direction) return `Slide ${table.name(aim.target)} ${aim.direction}`;
  if (use.type === "move") return aim.to ? `${use.title} to ${squareName(aim.to)}` : "Stay put";
  const whom = aim.target === undefined || aim.target === table.seat ? "" : ` ${table.name(aim.target)}`;
  return ({ contest: "Challenge", heal: "Heal" }[use.type] ?? use.title.split(",")[0]) + whom;
}

export function aimOdds(table, use, aim) {
  if (aim.chance === undefined) return "";
  return use.kind === "modifier" ? `${percent(table.view.chance)} → ${percent(aim.chance)}` : percent(aim.chance);
}

/** A sealed answer stays in the hand when another's goes on the stack instead. */
function outrunBy(sent, { view, seat, events }) {
  if (sent?.seat !== seat || sent.stack !== view.scene.stack_number) return null;
  const first = events.find((event) => event.seq > sent.after && event.type === "card_answered")?.data;
  return first?.kind === "action" && first.play.seat !== seat ? { card: sent.card, by: first.play.seat } : null;
}

function useOnePlay(hand, names) {
  const table = useTable();
  const { view: { scene }, seat } = table;
  const offer = table.offer("play");
  const showing = table.offer("reveal") ?? table.offer("prepare");
  const [picks, pick] = usePicks(`${seat}/${scene.prompt}`, names);
  const [sent, setSent] = useLastAnswer();

  const usesOf = (card) => (offer ? hand.uses.filter((use) => use.card === card) : []);
  const live = usesOf(picks.card).filter((each) => each.aims.length);
  const plain = live.find((each) => each.effect === null);
  const effects = live.filter((each) => each !== plain);
  // The plain move's squares share the map with an effect's targets, but not with its squares.
  const shares = effects.length > 0 && effects.every((each) => each.aims.every((aim) => !aim.to && !aim.direction));
  const uses = shares ? effects : live;
  const use = uses[picks.use] ?? uses[0];
  const targets = [...new Set(use?.aims.map((aim) => aim.target))];
  // A slide needs a target and then a direction.
  const sliding = use?.type === "slide";
  const target = picks.target ?? (targets.length === 1 ? targets[0] : null);
  const aims = [use, shares && plain].filter(Boolean).flatMap((each) => each.aims.filter((aim) => !aim.direction || aim.target === target).map((aim) => ({ use: each, aim })));

  function play({ use, aim }) {
    setSent(scene.step === "respond" ? { card: use.card, seat, stack: scene.stack_number, after: table.snapshot.seq } : null);
    table.send(offer, { play: aim.value, ...(picks.reveal && use.kind === "action" && { reveal: picks.reveal }) });
  }

  const spots = aims.filter(({ aim }) => aim.to || aim.target !== undefined).map(({ use, aim }) => ({
    at: aim.to ?? scene.characters[aim.target].at,
    value: aim.value,
    kind: aim.to ? "step" : "mark",
    label: [aimTitle(table, use, aim), aimOdds(table, use, aim)].filter(Boolean).join(" · "),
    chance: aim.chance,
    act: () => play({ use, aim }),
  }));
  const slid = (sliding ? targets : []).filter((each) => each !== target).map((each) => ({
    at: scene.characters[each].at, kind: "mark", label: `Slide ${table.name(each)}…`, act: () => pick({ target: each }),
  }));
  const asked = Boolean(offer ?? showing ?? table.offer("pass"));
  const sealed = names.indexOf(hand?.sealed);

  return {
    offer,
    showing,
    names,
    outrun: outrunBy(sent, table),
    whyNot: usesOf(picks.card).find((each) => each.hindrance)?.hindrance ?? hand?.idle?.[picks.card],
    card: picks.card,
    place: picks.place,
    reveal: picks.reveal,
    uses,
    use,
    aims,
    /** The uses in the whole hand that need no aiming. */
    ready: offer ? hand.uses.filter((each) => each.aims.length === 1 && each.type !== "move").map((each) => ({ use: each, aim: each.aims[0] })) : [],
    spots: [...spots, ...slid],
    usable: (card) => !asked || (showing ? choices(showing, "card").some((each) => each.value === card) : usesOf(card).some((each) => each.aims.length)),
    tagOf: (place) => (place === sealed ? "readied" : null),
    pickCard: (card, place) => pick(card === null || place === picks.place ? NOTHING : { ...NOTHING, card, place }),
    pickUse: (chosen) => pick({ use: uses.indexOf(chosen), target: null }),
    pickReveal: (reveal) => pick({ reveal }),
    play,
  };
}

export function useChoice() {
  const { view, seat, offer } = useTable();
  const hand = view.hands.find((each) => each.seat === seat);
  const me = view.scene.characters[seat];
  const names = !hand ? [] : offer("prepare") ? Object.keys(me.cards) : [...me.face_up, ...hand.face_down];
  const onePlay = useOnePlay(hand, names);
  const plan = usePlanning(hand, names);
  return plan ? { ...plan, outrun: onePlay.outrun } : onePlay;
}
