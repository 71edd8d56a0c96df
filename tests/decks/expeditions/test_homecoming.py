"""What scoring writes to decks, characters, sheets and the book."""

import pytest

from characters.services.making import roll_character
from decks.expedition.rules.content import treasures
from decks.models import Deck, Track
from decks.rules import library
from decks.services import combatant_for
from tests.support import archives
from tests.support.expeditions import Outing, choices, decide_fight
from tests.support.tables import Table, run_due
from tests.support.workshop import Workshop


@pytest.fixture
def hero(bo):
    return roll_character(bo.member)


def set_out(bo, hero, *company, **seat):
    return Outing.start(
        "expedition", {"user": "bo", "character": hero.key, **seat}, *company, host=bo, stops=6
    )


def own_decks(person):
    return Workshop(person).all("decks", builtin=False)


def cards_of(deck):
    return {entry.card.name: entry.copies for entry in Deck.objects.get(pk=deck["id"]).plan().combatant.cards}


def notes(person, deck):
    return [each["note"] for each in person.api.get(f"decks/{deck['id']}/versions/").json()["results"]]


def test_rewards_from_a_preset_go_into_a_deck_of_the_characters_own_and_the_box_is_left_alone(
    bo, hero, campaign
):
    trip = set_out(bo, hero, "steady", deck="Fighter").win_a_fight(put_out=[0])
    card = trip.take_card(bo, "0/Headbutt")
    trip.go_home()
    [deck] = own_decks(bo)
    assert (deck["name"], deck["character"], deck["size"], deck["problems"]) == (
        f"{hero.name}’s Fighter",
        hero.pk,
        15,
        [],
    )
    assert (cards_of(deck)[card], cards_of(deck)["Headbutt"]) == (1, 1)
    assert notes(bo, deck) == ["Rewards from “Session 1”.", "As it set out."]
    assert combatant_for(campaign, "box-fighter") == library.HEROES["Fighter"]

    again = set_out(bo, hero).win_a_fight()
    again.take_card(bo, "0/Headbutt")
    again.go_home()
    assert [each["version"] for each in own_decks(bo)] == [3]
    assert "Headbutt" not in cards_of(deck)
    assert [each.name for each in Track.objects.filter(builtin=False)] == [f"Brawn ({hero.name})"]


def test_a_further_track_is_legal_in_the_workshop_and_the_next_fight_and_a_scar_in_the_next_story(
    bo, cy, di, hero
):
    trip = set_out(bo, hero, "steady")
    decide_fight(trip.to_the_boss(), put_out=[0])
    track = choices(trip.offer(bo, "take_track"), "track")[0]
    trip.do(bo, "take_track", track=track)
    trip.do(bo, "decline")
    trip.do(bo, "scar", text="Bows to <b>geese</b>")
    run_due()
    [deck] = own_decks(bo)
    assert (deck["size"], deck["problems"], deck["expedition_tracks"]) == (20, [], 4)
    assert bo.api.patch(f"decks/{deck['id']}/", {"name": "Renamed"}).status_code == 200
    assert Workshop(bo).post("decks/review", tracks=deck["tracks"], expedition_tracks=4).json()["legal"]
    assert (
        Workshop(bo).post("decks", name="Greedy", tracks=deck["tracks"], expedition_tracks=4).status_code
        == 422
    )

    seat = {"user": "bo", "character": hero.key}
    assert (
        Table.start("combat", seat, "steady", host=bo).snapshot(bo)["view"]["scene"]["characters"][0]["draw"]
        == 4
    )
    assert "Bows to <b>geese</b>" in str(Table.start("story", seat, cy, di, host=bo).snapshot(bo)["view"])
    sheet = bo.site.get(hero.get_absolute_url()).text
    assert f"Gained the track {track}" in sheet
    assert "Scar: Bows to &lt;b&gt;geese" in sheet
    book = archives.download(bo, "book/markdown").decode()
    assert "### Stop 6" in book
    assert f"gains the track {track}, and now draws 4" in book


def test_a_deck_that_is_edited_meanwhile_keeps_the_edit_and_gains_the_reward(bo, hero):
    shop = Workshop(bo)
    deck = shop.deck("Brawn", "Shield", "Grit", character=hero.pk)
    trip = set_out(bo, hero).win_a_fight()
    card = trip.take_card(bo, "1/Shield Bash")
    bo.api.patch(f"decks/{deck['id']}/", {"tracks": shop.tracks("Brawn", "Wind", "Grit"), "note": "Windier"})
    trip.go_home()
    assert (cards_of(deck)[card], cards_of(deck)["Gust"], len(own_decks(bo))) == (1, 3, 1)
    assert notes(bo, deck)[:2] == ["Rewards from “Session 1”.", "Windier"]


def test_two_expeditions_at_once_bring_their_rewards_to_one_deck_and_a_later_one_is_numbered(bo, hero):
    trips = [set_out(bo, hero, deck="Fighter").win_a_fight() for _ in range(2)]
    cards = [trip.take_card(bo, "0/Headbutt") for trip in trips]
    for trip in trips:
        trip.go_home()
    [deck] = own_decks(bo)
    assert [cards_of(deck)[card] for card in cards] == [cards.count(card) for card in cards]

    later = set_out(bo, hero, deck="Fighter").win_a_fight()
    later.take_card(bo, "0/Headbutt")
    later.go_home()
    assert [each["name"] for each in own_decks(bo)] == [deck["name"], f"{deck['name']} 2"]


@pytest.mark.parametrize("mishap", ["deleted", "half edited", "borrowed"])
def test_a_deck_that_cannot_take_the_rewards_is_left_as_it_is_and_a_new_one_takes_them(bo, cy, hero, mishap):
    shop = Workshop(cy if mishap == "borrowed" else bo)
    deck = shop.deck("Brawn", "Shield", "Grit")
    trip = set_out(bo, hero, deck=deck["key"]).win_a_fight()
    card = trip.take_card(bo, "0/Headbutt")
    if mishap == "deleted":
        bo.api.delete(f"decks/{deck['id']}/")
    elif mishap == "half edited":
        bo.api.patch(f"decks/{deck['id']}/", {"tracks": shop.tracks("Brawn"), "draft": True})
    trip.go_home()
    *old, new = own_decks(bo)
    assert (new["character"], new["problems"], cards_of(new)[card]) == (hero.pk, [], 1)
    assert [card in cards_of(each) for each in old] == [False] * (mishap != "deleted")


def test_loose_cards_stay_loose_and_a_found_card_does_not_take_the_name_of_the_groups_own(ann, bo, hero):
    shop = Workshop(bo)
    ann.api.patch(f"campaigns/{shop.campaign}/deck-rules/", {"card_by_card": True})
    deck = shop.deck("Brawn", "Shield", loose_cards=shop.copies({"Dash": 3, "Hide": 2}), character=hero.pk)
    trip = set_out(bo, hero).win_a_fight()
    card = trip.take_card(bo, "0/Headbutt")
    shop.make("cards", name=card.upper(), speed=1)
    trip.go_home()
    [saved] = own_decks(bo)
    assert (saved["problems"], len(saved["loose_cards"])) == ([], 2)
    assert (
        Deck.objects.get(pk=deck["id"]).plan().tracks[0].cards[2].card.effects
        == treasures.CARDS[card].effects
    )
    assert cards_of(deck)[f"{card} 2"] == 1


def test_a_character_who_is_deleted_on_the_way_leaves_nothing_stuck(bo, hero):
    trip = set_out(bo, hero)
    hero.delete()
    decide_fight(trip.to_a_fight().id, won=False)
    trip.do(bo, "scar", text="Does not exist")
    run_due()
    [homecoming] = bo.api.get("homecomings/").json()["results"]
    assert (homecoming["character"], homecoming["outcome"], homecoming["scar"]) == (
        None,
        "lost",
        "Does not exist",
    )


def test_a_bot_that_plays_somebodys_character_changes_nothing_of_theirs(ann, hero):
    trip = Outing.start("expedition", ann, {"bot": "steady", "character": hero.key}).win_a_fight()
    assert trip.go_home()["view"]["heroes"][1]["gained"]
    assert own_decks(ann) == []
