"""The sheet and the book tell what a scar has earned."""

import pytest

from campaigns.chronicle.services.book import markdown
from characters.models import Drawback
from characters.services.making import roll_character
from tests.support.evening import Evening

SCAR = "Bows to geese"


@pytest.mark.parametrize("stretch", [False, True])
def test_a_thingie_for_a_scar_is_told_unless_it_was_taken_back(campaign, ann, bo, cy, stretch):
    hero = roll_character(ann.member)
    Drawback.objects.create(campaign=campaign, character=hero, text=SCAR, scar=True)
    evening = Evening.start("story", ann, bo, cy, pace="post")
    for person in (ann, bo, cy):
        evening.do(person, "proclaim", text="There is a goose")
    for person in (ann, bo):
        view = evening.do(person, "ready")["view"]
    [scar] = [each["key"] for each in view["players"][0]["drawbacks"] if each["scar"]]
    view = evening.do(ann, "declare", text="I bow", inability="silly", drawback=scar)["view"]
    if stretch:
        evening.say(cy, "challenge", "claim", claim=view["claims"][0]["number"])
        evening.do(bo, "judge", uphold=True)
    evening.finish()
    sheet = ann.site.get(hero.get_absolute_url()).text
    book = b"".join(markdown.edition(campaign)).decode()
    told = (f"1 Thingie for the scar: {SCAR}" in sheet, f"A Thingie for “{SCAR}”" in book)
    assert told == (not stretch, not stretch)
