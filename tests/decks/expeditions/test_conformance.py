import random

import pytest
from msgspec.structs import replace

from campaigns.kernel import ChildEnded
from decks.expedition.rules.fights import combatant, fight_at
from decks.expedition.rules.game import EXPEDITION
from decks.expedition.rules.merging import brought_home
from decks.expedition.rules.route import draw_route
from decks.expedition.rules.state import ExpeditionSetup
from decks.rules import library
from decks.rules.checks import combatant_problems
from decks.rules.setup import check_setup
from tests.conformance.harness import play_at_random
from tests.decks.expeditions.trail_talk import recruit
from tests.decks.fights.random_decks import NAMES, random_card
from tests.support.rules import seeded_dice


def fought(state, rng):
    check_setup(fight_at(state, state.stop, state.going))
    won = rng.random() < 0.85
    beaten = tuple(seat for seat in state.party if rng.random() < (0.3 if won else 0.9))
    return ChildEnded(state.fights, played=state.party, winners=state.party if won else (), beaten=beaten)


def decks_stay_whole(state):
    for hero in state.heroes:
        assert combatant_problems(combatant(hero)) == []
        assert [len(track.cards) for track in hero.tracks] in ([5] * 3, [5] * 4)
        assert len({track.name for track in hero.tracks}) == len(hero.tracks)
        assert hero.wounds >= 0


def scramble(state, viewer, rng):
    """Put something else at every stop that the rulebook says the party cannot know yet."""
    stops = [
        stop for row in draw_route(ExpeditionSetup(recruits=()), seeded_dice(rng.random())) for stop in row
    ]

    def hidden(depth, lane, stop):
        in_sight = state.phase == "fork" and depth == len(state.trail) and lane in state.lanes_ahead
        if stop.kind == "boss" or state.trail[depth : depth + 1] == (lane,):
            return False
        return stop.kind == "event" or not (in_sight or state.mapped)

    def another(stop):
        return replace(rng.choice([each for each in stops if each.kind == stop.kind]), exits=stop.exits)

    route = tuple(
        tuple(another(stop) if hidden(depth, lane, stop) else stop for lane, stop in enumerate(row))
        for depth, row in enumerate(state.route)
    )
    return replace(state, route=route)


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.long) for seed in range(3, 30))]
)
def test_expeditions_keep_the_promises_of_every_game(seed):
    rng, seats = random.Random(seed), seed % 5 + 1
    setup = ExpeditionSetup(
        recruits=tuple(
            recruit(rng.choice(list(library.HEROES)), bot=rng.random() < 0.2) for _ in range(seats)
        ),
        stops=rng.randint(6, 8),
        own_cards=tuple(random_card(name, rng) for name in (*NAMES, "Boo", "clobber")) if seed % 2 else (),
    )
    match = play_at_random(
        EXPEDITION,
        setup,
        seats,
        seed,
        steps=rng.choice([25, 300, 300]),
        conserved=decks_stay_whole,
        scramble=scramble,
        child=fought,
        upsets=0.1,
    )
    for hero in match.state.heroes:
        unedited = brought_home(hero.recruit.tracks, hero.tracks, hero.recruit.tracks)
        assert sorted(map(repr, unedited)) == sorted(map(repr, hero.tracks))
