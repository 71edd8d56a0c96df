"""From one stop to the next: votes, arrivals, the outcome of a fight, and coming home."""

from collections import Counter

from msgspec.structs import replace

from campaigns.kernel import ChildEnded
from decks.expedition.rules import events as log
from decks.expedition.rules import oddities, rewards
from decks.expedition.rules.state import Ending, ExpeditionHero, ExpeditionState, Journey

MOST_RETREATS = 3
SCARS = (
    "Flinches at any mention of {}",
    "Tells everybody about {}, and wins it a little more each time",
    "Checks behind every door, ever since {}",
    "Has a knee that aches before danger, and during it, ever since {}",
    "Lies down when spoken to sharply, a habit from {}",
)


def advance(journey: Journey) -> None:
    """Go on until somebody has to be asked, or a fight has to be fought."""
    state = journey.state
    while state.phase not in ("fight", "over"):
        if state.phase == "choices":
            for hero in state.heroes:
                rewards.deal(journey, hero)
            if any(hero.pending for hero in state.heroes):
                return
            _move_on(journey)
        elif set(state.voters) - state.votes.keys() or (state.phase == "fork" and not state.voters):
            return
        elif state.phase == "fork":
            _arrive(journey)
        else:
            assert state.stop.oddity
            choices = state.stop.oddity.choices
            chosen, backers, _ = _count(journey, (len(choices) - 1,))
            state.phase, state.votes = "choices", {}
            oddities.befall(journey, choices[chosen], backers)


def _move_on(journey: Journey) -> None:
    if journey.state.ending:
        come_home(journey, journey.state.ending)
    else:
        journey.state.phase, journey.state.votes = "fork", {}
        journey.next_question()


def _count(journey: Journey, in_silence: tuple[int, ...]) -> tuple[int, list[int], bool]:
    """What was chosen, who voted for it, and whether chance had to decide."""
    state = journey.state
    votes = {seat: vote for seat in state.voters if (vote := state.votes[seat]) is not None}
    counts = Counter(votes.values())
    level = sorted(each for each in counts if counts[each] == max(counts.values())) or in_silence
    chosen = journey.dice.pick(level) if len(level) > 1 else level[0]
    return chosen, [seat for seat, vote in votes.items() if vote == chosen], len(level) > 1


def _arrive(journey: Journey) -> None:
    state = journey.state
    lane, backers, tied = _count(journey, state.lanes_ahead)
    # Whoever was silent is left behind, rather than waited for all through a fight.
    silent = [seat for seat in state.voters if backers and state.votes[seat] is None]
    state.party = tuple(hero.seat for hero in state.heroes if hero.present and hero.seat not in silent)
    state.trail, state.votes = (*state.trail, lane), {}
    stop, resting = state.stop, tuple(hero.seat for hero in state.heroes if hero.seat not in state.party)
    journey.tell(log.ExpeditionStopReached(len(state.trail), lane, stop.kind, *stop.words, tied, resting))
    if stop.lair:
        state.phase, state.fights = "fight", state.fights + 1
        return
    state.phase = "event" if stop.oddity else "choices"
    journey.next_question()
    for hero in state.going:
        hero.passed += (stop.kind,)
        if stop.kind == "camp" or stop.kind == "obstacle":
            rewards.owe(hero, stop.kind)


def end_fight(journey: Journey, fight: ChildEnded) -> None:
    state = journey.state
    stop, name = state.stop, state.stop.words[0]
    state.phase = "choices"
    if fight.called_off:
        journey.tell(
            log.ExpeditionFightEnded(len(state.trail), stop.kind, name, fight.number, "called_off", ())
        )
        state.trail, state.retreats = state.trail[:-1], state.retreats + 1
        state.ending = "turned_back" if state.retreats >= MOST_RETREATS else None
        return
    won = bool(fight.winners)
    journey.tell(
        log.ExpeditionFightEnded(
            len(state.trail), stop.kind, name, fight.number, "won" if won else "lost", fight.beaten
        )
    )
    state.retreats, state.omens = 0, replace(state.omens, ambush="none", luck=0)
    state.ending = "lost" if not won else "won" if stop.kind == "boss" else None
    for hero in state.going:
        if won:
            hero.passed += (stop.kind,)
            if stop.kind != "fight":
                rewards.owe(hero, "track" if stop.kind == "elite" else "further_track")
            rewards.owe(hero, "card")
        if hero.seat in fight.beaten and not state.ending:
            rewards.change_wounds(journey, hero, 1)
        elif hero.seat in fight.beaten and hero.recruit.character:
            rewards.owe(hero, "scar")


def suggested_scar(state: ExpeditionState, hero: ExpeditionHero) -> str:
    lair = state.stop.lair
    place = f"“{lair.name}”" if lair and not lair.own else "that last expedition"
    return SCARS[(hero.seat + len(state.trail)) % len(SCARS)].format(place)


def scar(journey: Journey, hero: ExpeditionHero, words: str) -> None:
    hero.scar = words
    journey.tell(log.ExpeditionScarred(hero.seat, words), hero.seat)


def come_home(journey: Journey, ending: Ending) -> None:
    """Rewards that are still on offer are left behind. A scar is not so easily declined."""
    state = journey.state
    for hero in state.heroes:
        if any(each.kind == "scar" for each in hero.pending):
            scar(journey, hero, suggested_scar(state, hero))
        hero.pending = ()
    state.phase, state.ending, state.votes = "over", ending, {}
    journey.tell(log.ExpeditionEnded(ending, len(state.trail), len(state.route)))
