"""Whatever the workshop saves can move to another site, and so can what the first release saved."""

import pytest
from django.core.exceptions import ValidationError

from decks.models import Deck, DeckCard
from tests.support.archives import archive_of, bring_in, download, frozen, rows_in
from tests.support.workshop import ARENA, Workshop


@pytest.mark.parametrize("number", ["luck", "armor", "hold"])
def test_a_draft_cannot_hold_a_number_that_no_archive_can(ann, number):
    reply = Workshop(ann).post("decks", name="Ogre", monster=True, draft=True, **{number: 32_768})
    # On PostgreSQL the field's own range refuses it first.
    assert reply.status_code in (400, 422)
    assert number in reply.json()["detail"].lower()
    assert not Deck.objects.filter(name="Ogre").exists()


def test_the_admins_forms_are_held_to_the_same_numbers(ann):
    deck = Deck.objects.get(pk=Workshop(ann).deck("Brawn", "Shield", "Grit")["id"])
    deck.luck = 99_999
    with pytest.raises(ValidationError, match=r"32,?767"):
        deck.full_clean()
    with pytest.raises(ValidationError, match="1 to 999 times"):
        DeckCard(deck=deck, card_id=Workshop(ann).id("cards", "Dash"), copies=1_000).full_clean()


def test_the_largest_of_everything_is_exported_and_imported(ann, olga):
    shop, words = Workshop(ann), {"name": "🔥" * 100, "description": "\ufdd0t1\x07" * 1_000}
    card = shop.make("cards", **words, perception=9, muscle=9, speed=12)
    track = shop.make("tracks", **words, cards=[{"card": card["id"], "copies": 5}])
    loose = [{"card": each["id"], "copies": 999} for each in shop.all("cards")]
    numbers = dict.fromkeys(("luck", "armor", "hold"), 32_767)
    parts = {"tracks": [track["id"]] * 12, "loose_cards": loose}
    deck = shop.make("decks", **words, **numbers, **parts, note="n" * 100, draft=True)
    obstacles = [{"name": words["name"], "stat": "speed", "difficulty": 9}] * 5
    shop.make("encounters", **words, rows=ARENA, obstacles=obstacles, party=8)
    bring_in(olga, download(ann))
    [moved] = Workshop(olga).all("decks", builtin=False)
    same = ("name", "description", "size", "version", *numbers)
    assert [moved[name] for name in same] == [deck[name] for name in same]


def test_an_export_of_the_first_release_with_any_numbers_imports(olga):
    rows = rows_in(frozen())
    [deck] = [each for each in rows["decks.deck"] if not each["builtin"]]
    deck.update(monster=True, luck=99_999, hold=2**62)
    rows["decks.deckcard"] = [{"id": 1, "deck": deck["id"], "card": 1, "copies": 40_000}]
    [version] = rows["decks.deckversion"]
    version["contents"].update(monster=True, luck=99_999)
    version["contents"]["loose"] = [{"card": {"name": "Dash"}, "copies": 40_000}]
    version["keys"]["loose"] = ["box-dash"]
    bring_in(olga, archive_of(rows))
    [deck] = Workshop(olga).all("decks", builtin=False)
    assert (deck["luck"], deck["hold"], deck["loose_cards"][0]["copies"]) == (32_767, 32_767, 999)
    restored = olga.api.post(f"decks/{deck['id']}/restore/", {"version": 1}).json()
    assert (restored["luck"], restored["hold"], restored["size"]) == (32_767, 1, 15 + 999)
