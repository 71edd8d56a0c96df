import random

import pytest

from decks.rules.bots import at_random, steady
from decks.rules.fight import COMBAT
from decks.rules.orders import FightOrders, answer_for
from tests.conformance.harness import play_at_random
from tests.decks.fights.random_decks import conservation, random_plan, random_setup, scramble

SEEDS = range(10)


def fight_on(match, offers, rng):
    """Mostly a bot's move. Left to itself the harness would wander about and soon give up."""
    seat = rng.choice(match.state.scene.asking)
    if (rng.random() < 0.1 and not match.offers(seat, "concede")) or rng.random() < 0.02:
        return None
    return rng.choice([steady, at_random])(match.view(seat), match.offers(seat), match.dice)


@pytest.mark.parametrize("custom", [False, True], ids=["random tracks", "random custom cards"])
@pytest.mark.parametrize("seed", SEEDS)
def test_random_fights_keep_every_card_and_every_secret(seed, custom):
    setup = random_setup(random.Random(seed), custom)
    seats = len(setup.entrants)
    checks = {"conserved": conservation(setup), "scramble": scramble}
    play_at_random(COMBAT, setup, seats, seed, steps=60, choose=fight_on, **checks)


def plan_or_fight_on(match, offers, rng):
    """The harness overlooks a refusal, so the answer that a plan gives is checked here."""
    seat = rng.choice(match.state.scene.asking)
    if match.state.scene.step == "choose" and seat in match.state.plans:
        move = answer_for(match.view(seat), match.offers(seat), FightOrders(), "live", match.dice)
        assert move or next(hand for hand in match.view(seat).hands if hand.yours).plan.stuck
        if move:
            assert "play" not in move.args or move.args["play"] in [
                option.value for option in move.offer.fields["play"].options
            ]
            return move
    if rng.random() < 0.3 and (plans := [offer for offer in offers if offer.type == "plan"]):
        offer = rng.choice(plans)
        return offer, random_plan(match.view(offer.seat), offer.seat, rng)
    return fight_on(match, offers, rng)


@pytest.mark.parametrize("custom", [False, True], ids=["random tracks", "random custom cards"])
@pytest.mark.parametrize("seed", SEEDS[:4])
def test_brisk_fights_with_random_plans_keep_every_card_and_every_secret(seed, custom):
    setup = random_setup(random.Random(seed), custom, "brisk")
    checks = {"conserved": conservation(setup), "scramble": scramble}
    play_at_random(COMBAT, setup, len(setup.entrants), seed, steps=60, choose=plan_or_fight_on, **checks)
