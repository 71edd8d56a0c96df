from itertools import chain, pairwise

import pytest

from decks.expedition.rules.content import bestiary, lairs, treasures
from decks.expedition.rules.content.oddities import ODDITIES
from decks.expedition.rules.oddities import promised
from decks.expedition.rules.route import draw_route
from decks.expedition.rules.state import ExpeditionSetup
from decks.lists.names import list_key
from decks.rules import checks, library
from tests.support.rules import seeded_dice

BEASTS = [beast.who for beast in (*bestiary.ENEMIES, *bestiary.BOSSES)]


def test_everything_is_legal_and_no_name_means_two_things():
    assert not [problem for each in treasures.TRACKS.values() for problem in checks.track_problems(each)]
    assert not [
        problem for each in lairs.LAIRS.values() for problem in checks.encounter_problems(each.encounter)
    ]
    monsters_cards = {entry.card for who in BEASTS for entry in who.cards}
    cards = [*library.CARDS.values(), *treasures.CARDS.values(), *monsters_cards]
    assert len({list_key(card.name) for card in cards}) == len(cards)
    assert not treasures.TRACKS.keys() & library.TRACKS.keys()


def test_every_enemy_is_met_somewhere_and_every_choice_does_something():
    assert set(BEASTS) <= {foe.who for each in lairs.LAIRS.values() for foe in each.encounter.foes}
    fates = [
        fate
        for each in ODDITIES
        for choice in each.choices
        for fate in (choice.fate, choice.otherwise)
        if fate
    ]
    assert all(promised(fate) and fate.found_in in ("", *treasures.TRACKS) for fate in fates)


@pytest.mark.parametrize("stops", [6, 7, 8])
def test_every_route_forks_reaches_all_of_its_stops_and_repeats_none(stops):
    routes = [draw_route(ExpeditionSetup(recruits=(), stops=stops), seeded_dice(seed)) for seed in range(20)]
    assert len(set(routes)) == len(routes)
    for route in routes:
        assert len(route) == stops
        assert {stop.kind for stop in chain(*route)} == {
            "fight",
            "elite",
            "obstacle",
            "event",
            "camp",
            "boss",
        }
        for row, after in pairwise(route):
            assert {lane for stop in row for lane in stop.exits} == set(range(len(after)))
            assert all(len(stop.exits) == min(2, len(after)) for stop in row)
        names = [stop.words[0] for stop in chain(*route) if stop.kind != "camp"]
        assert len(set(names)) == len(names)


def test_the_rulebook_has_every_card_and_every_paragraph_that_an_offer_links_to(client):
    page = client.get("/rules/expedition/").text
    assert [name for name in (*treasures.CARDS, *(who.name for who in BEASTS)) if name not in page] == []
    assert all(
        f'id="{rule}"' in page for rule in ("route", "events", "obstacles", "camps", "scars", "rewards")
    )
