import itertools

import pytest
from msgspec.structs import replace

from campaigns.kernel import Ballot, ChildEnded, Text, clone
from campaigns.kernel.fields import schema_of
from characters.rules import territory
from characters.rules.events import StoryAwarded, StoryClaimed
from characters.rules.game import STORY
from characters.rules.incidents import StoryChallengeDecided
from characters.rules.interlude_events import StoryInterludeEnded
from characters.rules.state import StoryGift
from tests.conformance.harness import play_at_random
from tests.support.forms import fill
from tests.support.story_table import setup_for

SWITCHES = ("summoning", "level_down", "hardcore_pvp", "tribal_warfare", "everyone_awards", "real_dice")
QUIRKS = ("hesitation", "never_agrees", "feared_letter", "rule_change")
DICE = ((6, 1), (4, 2), (20, 0), (2, 1), (10, 3))


def no_token_is_in_two_places(state):
    tokens = [cell.token for cell in state.map.cells.values() if cell.token is not None] if state.map else []
    assert len(tokens) == len(set(tokens))
    assert all(state.players[territory.owner(token)].attendance != "gone" for token in tokens)


def with_other_sealed_choices(state, viewer, rng):
    other = clone(state)
    for awards in other.awards:
        awards.gifts = [
            gift if gift.giver in viewer else StoryGift(gift.giver, rng.choice(awards.nominees))
            for gift in awards.gifts
        ]
    for challenge in other.challenges:
        votes = {voter: rng.choice(["yea", "nay"]) for voter in challenge.ballot.votes}
        challenge.ballot = Ballot(challenge.ballot.voters, votes)
    other.sealed = [
        each
        if each.seat in viewer
        else replace(each, text=Text("Other words"), lasting=not each.lasting, drawback="lies", cell="a1")
        for each in other.sealed
    ]
    return other


def any_outcome(state, rng):
    heroes = state.interlude.heroes
    winners, beaten = (tuple(seat for seat in heroes if rng.random() < 0.4) for _ in range(2))
    return ChildEnded(
        state.interlude.number, False, tuple(heroes), winners, beaten, rng.random() < 0.2 and not winners
    )


def spoiling_for_a_fight(match, offers, rng):
    calls = [offer for offer in offers if offer.type == "interlude"]
    if calls and rng.random() < 0.4:
        offer = rng.choice(calls)
        return offer, fill(schema_of(offer.fields), rng, optional=0.25)
    return None


def random_session(seed, switches, steps, **options):
    seats = 3 + seed % 6
    sides, exploding = DICE[seed % len(DICE)]
    setup = setup_for(
        seats,
        pace="post" if seed % 11 < 5 and not options.get("together") else "live",
        quirks={seat: QUIRKS[(seat + seed) % 4] for seat in range(seats)},
        credit=7,
        canon=("The cave is large",) * (seed % 2),
        die_sides=sides,
        exploding_faces=exploding,
        **dict(zip(SWITCHES, switches, strict=True)),
        **options,
    )
    return play_at_random(
        STORY,
        setup,
        seats,
        seed,
        steps=steps,
        conserved=no_token_is_in_two_places,
        scramble=with_other_sealed_choices,
        choose=spoiling_for_a_fight if options.get("interludes") else None,
        child=any_outcome,
    )


MIXES = [
    pytest.param(seed, switches, marks=[pytest.mark.long] if seed % 7 else [])
    for seed, switches in enumerate(itertools.product([False, True], repeat=len(SWITCHES)))
]


@pytest.mark.parametrize(("seed", "switches"), MIXES)
def test_every_mix_of_switches_keeps_the_promises_and_the_log_explains_the_score(seed, switches):
    check_the_log(random_session(seed, switches, steps=140 if switches[3] else 100))


@pytest.mark.parametrize(
    ("seed", "switches"),
    [pytest.param(*mix.values, marks=[pytest.mark.long] if mix.values[0] % 21 else []) for mix in MIXES[::3]],
)
def test_so_does_a_table_that_writes_together(seed, switches):
    check_the_log(random_session(seed, switches, steps=200 if switches[3] else 140, together=True))


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 12), marks=pytest.mark.long)])
def test_so_does_a_story_with_interludes(seeds):
    played = 0
    for seed in seeds:
        switches = [seed % prime == 1 for prime in (2, 3, 5, 7, 4, 6)]
        match = random_session(seed, switches, steps=160, interludes=True, together=seed % 2 == 0)
        check_the_log(match)
        played += sum(not ended.called_off for ended in match.happened(StoryInterludeEnded))
    assert played >= len(seeds) / 2


def check_the_log(match):
    logged = [0] * len(match.state.players)
    for ended in match.happened(StoryInterludeEnded):
        for seat in ended.winners:
            logged[seat] += 1
    for awarded in match.happened(StoryAwarded):
        for gift in awarded.gifts:
            assert gift.giver != gift.to
            logged[gift.to] += awarded.each
    paid = [(claimed.seat, claimed.summoner, 1) for claimed in match.happened(StoryClaimed)]
    lost = [each for each in match.happened(StoryChallengeDecided) if each.upheld and each.claim]
    for seat, summoner, thingies in paid + [(each.author, each.summoner, -1) for each in lost]:
        logged[seat] += thingies
        if summoner is not None:
            logged[summoner] += thingies
    assert list(STORY.score(match.state).scores) == logged
