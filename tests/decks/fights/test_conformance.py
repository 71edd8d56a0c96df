import random

import pytest

from decks.rules.bots import at_random, steady
from decks.rules.fight import COMBAT
from tests.conformance.harness import play_at_random
from tests.decks.fights.random_decks import conservation, random_setup, scramble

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
