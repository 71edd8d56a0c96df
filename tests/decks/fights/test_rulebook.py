import re

from decks.rules import library
from decks.rules.engine import ASK


def test_the_rulebook_has_every_card_and_every_paragraph_that_an_offer_points_to(client, db):
    page = client.get("/rules/combat/").content.decode()
    assert {*ASK, "obstacles", "secrecy", "winning", "orders", "plan", "team-turn"} <= set(
        re.findall(r'id="([-\w]+)"', page)
    )
    assert [name for name in library.CARDS if name not in page] == []
