import re

import pytest

from campaigns.chronicle.services.book import html, markdown
from campaigns.pictures.portraits import Look, draw_portrait
from characters.models import Character, Npc
from characters.services.making import roll_character
from tests.support.archives import bring_in, download
from tests.support.evening import Evening

RANKS = {"flabby": 1, "clumsy": 2, "yucky": 3, "silly": 4, "squeamish": 5}
AL = {"name": "Al", "race": "Gnork", "character_class": "Werewolf", "own_drawback": "Hums"}


def test_a_player_rolls_another_face_and_can_go_back(ann, bo, cy):
    hero = roll_character(bo.member)
    path = f"characters/{hero.pk}/"
    first = bo.api.get(path).json()["portrait"]
    assert cy.api.post(f"{path}roll-portrait/").status_code == 403
    second = bo.api.post(f"{path}roll-portrait/").json()
    page = bo.site.post(hero.get_absolute_url(), {"do": "portrait"}, follow=True).text
    third = Character.objects.get().portrait
    assert third in page and len({first, second["portrait"], third}) == 3
    assert (
        bo.api.patch(path, {"portrait_seed": second["portrait_seed"]}).json()["portrait"]
        == second["portrait"]
    )
    assert bo.api.patch(path, {"portrait_seed": ""}).json()["portrait"] == first
    for wrong in ("../../", "abc", "ABCDEF", "abcdef0"):
        assert bo.api.patch(path, {"portrait_seed": wrong}).status_code == 400


def test_an_npc_is_dressed_by_its_name_and_can_have_another_face(campaign, bo):
    king = bo.api.post("npcs/", {"campaign": campaign.pk, "name": "The Goose King"}).json()
    rolled = bo.api.post(f"npcs/{king['id']}/roll-portrait/").json()
    assert rolled["portrait"] == Npc.objects.get(pk=king["id"]).portrait != king["portrait"]
    look = Look.at(rolled["portrait"])
    assert (look.body, look.outfit) == ("goose", "power")


def test_a_rolled_face_and_a_scar_come_through_an_archive(bo):
    hero = roll_character(bo.member)
    hero.drawbacks.create(campaign=hero.campaign, text="Flinches at geese", scar=True)
    rolled = bo.api.post(f"characters/{hero.pk}/roll-portrait/").json()["portrait"]
    copy = Character.objects.get(campaign=bring_in(bo, download(bo)))
    assert (copy.portrait, copy.drawbacks.get(scar=True).text) == (rolled, "Flinches at geese")


def test_the_face_that_was_chosen_in_the_form_is_kept(campaign, bo):
    ranks = {f"rank-{key}": rank for key, rank in RANKS.items()}
    form = AL | ranks | {"player": bo.member.pk}
    page = f"/campaigns/{campaign.pk}/cast/new/"
    assert "Roll another" in bo.site.post(page, form | {"portrait_seed": "<b>"}).text
    bo.site.post(page, form | {"portrait_seed": "c0ffee"})
    bo.api.post("characters/", AL | {"campaign": campaign.pk, "ranks": RANKS, "portrait_seed": "c0ffee"})
    assert [Look.at(each.portrait).seed for each in Character.objects.all()] == ["c0ffee"] * 2


def test_a_scar_can_be_reworded_and_not_removed(bo):
    hero = roll_character(bo.member)
    scar = hero.drawbacks.create(campaign=hero.campaign, text="Flinches at geese", scar=True)
    assert bo.api.patch(f"drawbacks/{scar.pk}/", {"text": "Honks", "scar": False}).json()["scar"] is True
    assert bo.api.delete(f"drawbacks/{scar.pk}/").json()["code"] == "drawback_needed"
    own = hero.drawbacks.get(source="own", scar=False)
    assert bo.api.delete(f"drawbacks/{own.pk}/").json()["code"] == "drawback_needed"


@pytest.fixture
def story(ann, bo, cy):
    """Played to its end. Ann took the only turn."""
    for person in (ann, bo, cy):
        roll_character(person.member)
    Character.objects.update(quirk="")
    evening = Evening.start("story", ann, bo, cy, pace="post")
    for person in (ann, bo, cy):
        evening.do(person, "proclaim", text="We are in a shoe")
    for person in (ann, bo):
        evening.do(person, "ready", ready=True)
    for giver in (bo, cy):
        evening.do(giver, "award", to=0)
    evening.do(ann, "declare", text="I untie it", inability="clumsy")
    evening.end(ann)
    evening.play()
    return evening


def test_a_story_reaches_the_sheet_the_api_and_the_book_with_its_faces(story, campaign, ann):
    hero = Character.objects.get(player=ann.member)
    hero.drawbacks.create(campaign=campaign, text="Fears laces", scar=True, session_id=story.id)
    [outing] = ann.api.get(f"characters/{hero.pk}/career/").json()["results"]
    result = story.snapshot(ann)["result"]
    assert outing["summary"] == f"Took 1 turn, and earned {result['scores'][0]} Thingies."
    assert (outing["outcome"] == "won") == (0 in result["winners"])
    assert outing["spoils"] == ["Scar: Fears laces"]

    book, text = (
        b"".join(each).decode() for each in (html.edition(campaign, False), markdown.edition(campaign))
    )
    for told in (ann.site.get(hero.get_absolute_url()).text, book, text):
        assert outing["summary"] in told and "Scar: Fears laces" in told
    for page in (f"/campaigns/{campaign.pk}/chronicle/", f"/sessions/{story.id}/scenes/"):
        assert hero.portrait in ann.site.get(page).text

    # The saved book asks the site for nothing, and has each face once.
    assert "/pictures/" not in book + text
    assert book.count(draw_portrait(Look.at(hero.portrait))) == 1
    assert set(re.findall(r'<use href="#([\w-]+)"', book)) == {"portrait-0", "portrait-1", "portrait-2"}
