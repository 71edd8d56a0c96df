"""Plays a random game and checks, after every step, the promises that all games make."""

import random
from contextlib import suppress

import msgspec

from campaigns.kernel import ChildEnded, Left, PaceChanged, Refusal, Returned
from campaigns.kernel.fields import schema_of
from tests.support.forms import fill
from tests.support.rules import Match, frozen, seeded_dice


def play_at_random(
    game,
    setup,
    seats,
    seed,
    *,
    steps=300,
    conserved=None,
    scramble=None,
    choose=None,
    upsets=0.05,
    child=None,
):
    """Play `steps` steps, then have the host end the game, and play that out. Returns the `Match`.

    `conserved(state)` asserts that no piece or card came or went.
    `scramble(state, viewer_seats, rng)` returns a copy that differs only in what the viewer must not know.
    `choose(match, offers, rng)` may return `(offer, args)` to try richer input, which may be refused.
    `upsets` is the chance, each step, of silence, a change of pace, or a player leaving or returning.
    `child(state, rng)` returns the `ChildEnded` of the child session that the game waits for.
    """
    rng = random.Random(seed)
    match = Match(game, setup, seeded_dice(seed))
    gone, children = set(), set()
    for step in range(steps + 2_000):
        offers = check_state(match, seats, rng, conserved, scramble)
        if game.over(match.state):
            check_score(game.score(match.state), seats)
            return match
        state, before = match.state, frozen(match.state)
        if step == steps:
            events = match.end()
            assert not game.child(match.state), "a game that is ended still waits for its child"
            assert game.over(match.state) or not game.end(match.state, match.dice)[1], "ending twice"
        elif step < steps and rng.random() < upsets:
            events = upset(match, offers, seats, gone, rng)
        elif wanted := game.child(state):
            called_off = rng.random() < upsets
            events = match.notify(ChildEnded(wanted.number, True) if called_off else child(state, rng))
            assert wanted.number not in children, "two children share a number"
            assert game.child(match.state) != wanted, "the game waits for a child that has ended"
            children.add(wanted.number)
        else:
            events = answer(match, offers, gone, rng, choose, awaited_only=step > steps)
        assert frozen(state) == before, "the rules changed their input"
        for event in events:
            check_event(game, event, seats)
    raise AssertionError("the game did not finish after the host ended it")


def answer(match, offers, gone, rng, choose, awaited_only):
    awaited = [offer for offer in offers if offer.awaited]
    if absent := [offer for offer in awaited if offer.seat in gone]:
        return match.take(match.game.default(match.state, absent[0].question, match.dice))
    offers = [offer for offer in offers if offer.seat not in gone]
    if not offers:
        return match.notify(Returned(gone.pop()))
    with suppress(Refusal):
        if choose and not awaited_only and (move := choose(match, offers, rng)):
            return match.answer(*move)
    offer = rng.choice(awaited if awaited and (awaited_only or rng.random() < 0.85) else offers)
    schema = schema_of(offer.fields)
    with suppress(Refusal):
        return match.answer(offer, fill(schema, rng, optional=0.3))
    return match.answer(offer, fill(schema, rng))


def upset(match, offers, seats, gone, rng):
    awaited = [offer for offer in offers if offer.awaited]
    luck = rng.random()
    if awaited and luck < 0.6:
        before = frozen(match.state)
        events = match.take(match.game.default(match.state, rng.choice(awaited).question, match.dice))
        assert frozen(match.state) != before, "silence did not move the game on"
        return events
    if luck < 0.8:
        return match.notify(PaceChanged(rng.choice(["live", "post"])))
    if gone:
        return match.notify(Returned(gone.pop()))
    gone.add(seat := rng.randrange(seats))
    return match.notify(Left(seat))


def check_state(match, seats, rng, conserved, scramble):
    game, state = match.game, match.state
    assert msgspec.json.decode(msgspec.json.encode(state), type=game.state_type) == state
    if conserved:
        conserved(state)
    offers = list(game.offers(match.view(*range(seats))))
    assert len({offer.question for offer in offers}) == len(offers), "two offers share a name"
    if game.over(state) or game.child(state):
        assert not offers
    else:
        assert game.halted(state) or any(offer.awaited for offer in offers), "nobody is awaited"
    assert not game.offers(match.view()), "a spectator has offers"

    seat = rng.randrange(seats)
    assert match.offers(seat) == [offer for offer in offers if offer.seat == seat]
    viewer = frozenset(rng.choice([[seat], [seat], []]))
    view = game.view(state, viewer)
    msgspec.json.decode(msgspec.json.encode(view), type=game.view_type)
    if scramble:
        other = scramble(state, viewer, rng)
        assert frozen(game.view(other, viewer)) == frozen(view), "the view depends on a secret"
        others = game.offers(game.view(other, frozenset(range(seats))))
        assert waits(others) == waits(offers), "who is awaited depends on a secret"
    return offers


def waits(offers):
    return {(offer.seat, offer.seconds) for offer in offers if offer.awaited}


def check_event(game, event, seats):
    assert type(event.what) in game.happenings
    assert event.what.sentence().strip()
    assert event.audience == "public" or all(0 <= seat < seats for seat in event.audience)
    msgspec.json.decode(msgspec.json.encode(event.what), type=type(event.what))


def check_score(score, seats):
    assert len(score.scores) == seats
    assert [sum(line.points for line in lines) for lines in score.breakdown] == list(score.scores)
    assert set(score.winners) <= set(range(seats))
