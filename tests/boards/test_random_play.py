"""Seeded random play: the promises of every game, under any notes that can be passed."""

import random
import re
from contextlib import suppress
from typing import get_args

import msgspec
import pytest

from boards.rules import language
from boards.rules.bots import BOTS, random_mover
from boards.rules.game import BOARD
from boards.rules.hexes import FIELD, PIECES
from boards.rules.motions import nays
from boards.rules.state import BoardSetup, opening_position
from boards.rules.vetting import enacted
from campaigns.kernel import Ballot, Refusal
from tests.conformance.harness import play_at_random
from tests.support.rules import Match, seeded_dice

HEXES = sorted(FIELD)


def one_of(rng, literal):
    return rng.choice(get_args(literal))


def random_who(rng):
    kind = rng.choice(["all", "all", one_of(rng, language.WhoKind)])
    return {"kind": kind, "seats": [rng.randrange(3)] if kind == "seats" else []}


def random_zone(rng):
    kind = one_of(rng, language.ZoneKind)
    hexes = rng.sample(HEXES, 12) if kind == "hexes" else []
    return {"kind": kind, "ring": rng.randint(1, 6), "piece": one_of(rng, language.Neighbour), "hexes": hexes}


def random_condition(rng):
    kind = one_of(rng, language.ConditionKind)
    if kind in language.MEASURES:
        return {"kind": kind, "compare": one_of(rng, language.Comparison), "number": rng.randint(1, 4)}
    return (
        {"kind": kind, "zone": random_zone(rng)}
        if kind == "in_zone"
        else {"kind": kind, "who": random_who(rng)}
    )


def random_effects(rng):
    kinds = [one_of(rng, language.EffectKind) for _ in range(rng.randint(1, 2))]
    whom = rng.choice([{"kind": "actor"}, random_who(rng)])
    return [
        {"kind": kind, "who": whom, "amount": rng.randint(*language.AMOUNTS.get(kind, (1, 1)))}
        for kind in kinds
    ]


def random_clause(rng):
    kind = rng.choice(["set", "forbid", "permit", "add", "on"] * 3 + ["repeal"])
    if kind == "repeal":
        return {"type": kind, "note": rng.randint(1, 6)}
    if kind == "add":
        return {
            "type": kind,
            "piece": one_of(rng, language.Unusual),
            "hexes": rng.sample(HEXES, rng.choice([2, 2, 6])),
        }
    clause = {"type": kind, "conditions": [random_condition(rng) for _ in range(rng.choice([0, 0, 1, 2]))]}
    if kind == "on":
        event = one_of(rng, language.Occasion)
        zone = random_zone(rng) if event == "enter" else None
        return clause | {"event": event, "zone": zone, "effects": random_effects(rng)}
    clause["who"] = random_who(rng)
    if kind == "permit":
        return clause | {"ability": one_of(rng, language.Ability)}
    if kind == "set":
        parameter = one_of(rng, language.Parameter)
        return clause | {"parameter": parameter, "value": rng.randint(*language.PARAMETERS[parameter])}
    act = one_of(rng, language.Act)
    piece, zone = (
        rng.choice([None, one_of(rng, language.Mover)]),
        random_zone(rng) if act == "enter" else None,
    )
    return clause | {"act": act, "piece": piece, "zone": zone, "soft": rng.random() < 0.5}


def random_note(rng):
    clauses = [random_clause(rng) for _ in range(rng.randint(0, 3))]
    return {"text": "A rule", "clauses": clauses, "forfeit": "Sing", "rounds": rng.choice([None, None, 2])}


def setup_with_random_notes(rng, count):
    setup = BoardSetup(rng.randint(3, 6), rng.choice(["live", "post"]), rng.randint(2, 5))
    position, rules = opening_position(setup), []
    while len(rules) < count:
        with suppress(Refusal):
            rule = msgspec.convert(random_note(rng), language.NoteRule)
            position = enacted(position, rule, None, len(rules) + 1)
            rules.append(rule)
    return msgspec.structs.replace(setup, adopted=tuple(rules))


def conserved(state):
    position = state.position
    standing = [at for player in position.players for at in player.pieces if at] + list(position.assassins)
    assert len(set(standing)) == len(standing), "two pieces share a hex"
    assert not any(position.fixtures[at].kind == "wall" for at in standing if at in position.fixtures)
    for player in position.players:
        assert len(player.pieces) == PIECES
        assert player.pieces.count(None) == player.scored + player.reserve
        assert player.points >= player.scored >= 0
    assert len(position.assassins) == 5 + len(position.hired)
    assert all(map(position.note, [*position.hired, *(each.note for each in position.fixtures.values())]))
    assert len(position.notes) <= 12
    assert len(position.turn.steps) <= 24


def scramble_ballots(state, viewer, rng):
    if not state.ballot:
        return state
    votes, stakes = dict(state.ballot.votes), dict(state.stakes)
    for seat in set(votes) - viewer:
        votes[seat] = rng.choice(["yea", "nay", "absent"])
        stakes[seat] = rng.choice([(), *nays(state.position, state.motion, seat).values()])
    return msgspec.structs.replace(state, ballot=Ballot(state.ballot.voters, votes), stakes=stakes)


def purposeful(match, offers, rng):
    """Random movers hardly ever score, so mix in a bot's moves, and random notes when they do."""
    awaited = [offer for offer in offers if offer.awaited]
    if not awaited or rng.random() < 0.25:
        return None
    offer = rng.choice(awaited)
    if offer.type == "propose":
        return offer, random_note(rng)
    if offer.type == "punish":
        return offer, {"effects": random_effects(rng)}
    return BOTS["sprinter"](match.view(offer.seat), match.offers(offer.seat), match.dice)


@pytest.mark.parametrize("seed", range(8))
def test_the_race_keeps_the_promises_of_every_game(seed):
    setup = setup_with_random_notes(random.Random(seed), [0, 0, 5, 12][seed % 4])
    checks = {"conserved": conserved, "scramble": scramble_ballots, "choose": purposeful}
    assert BOARD.over(play_at_random(BOARD, setup, setup.seats, seed, steps=200, **checks).state)


def play_out_under_random_notes(seed):
    rng = random.Random(seed)
    setup = setup_with_random_notes(rng, rng.randint(1, 12))
    match = Match(BOARD, setup, seeded_dice(seed))
    players = [rng.choice([*BOTS.values(), *BOTS.values(), random_mover]) for _ in range(setup.seats)]
    for _ in range(20_000):
        conserved(match.state)
        if BOARD.over(match.state):
            return match
        offer = next(each for each in BOARD.offers(match.view(*range(setup.seats))) if each.awaited)
        if offer.type == "propose" and rng.random() < 0.9:
            with suppress(Refusal):
                match.answer(offer, random_note(rng))
        else:
            match.answer(*players[offer.seat](match.view(offer.seat), match.offers(offer.seat), match.dice))
    raise AssertionError("the game hangs")


@pytest.mark.parametrize("seed", range(12))
def test_random_notes_never_hang_or_crash_a_game_and_no_bot_is_refused(seed):
    match = play_out_under_random_notes(seed)
    assert match.state.position.round <= 50
    sentences = [event.what.sentence() for event in match.events]
    assert all("None" not in each for each in sentences)
    assert [each for each in sentences if re.search(r"-?\d,-?\d", each)] == [], "the log has no coordinates"
