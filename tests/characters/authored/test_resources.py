import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from characters.models import Character, Npc, Setting
from characters.services.aftermath import CharacterAftermath, Worsening, apply_aftermath
from characters.services.making import roll_character
from characters.services.settings import current_setting
from tests.support.cast import make_campaign


@pytest.fixture
def rolled(bo, campaign):
    draft = bo.api.get(f"settings/{current_setting(campaign).pk}/roll-character/").json()
    return draft | {"campaign": str(campaign.pk)}


def test_a_new_campaign_lists_the_cave_and_its_npcs(sam, campaign):
    assert len(sam.api.get(f"npcs/?campaign={campaign.pk}").json()["results"]) == 3
    listed = sam.api.get(f"settings/?campaign={campaign.pk}").json()["results"]
    assert [(each["name"], each["current"]) for each in listed] == [("Very Large Cave", True)]


def test_a_rolled_character_can_be_kept_and_its_totals_cannot_be_set(bo, rolled):
    row = bo.api.post("characters/", rolled | {"thingies": 99, "credit": 7}).json()
    assert (row["name"], row["ranks"], row["player"]) == (rolled["name"], rolled["ranks"], bo.member.pk)
    row = bo.api.patch(f"characters/{row['id']}/", {"thingies": 99, "credit": 7}).json()
    assert (row["thingies"], row["credit"]) == (0, 0)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"race": "Gnrok"}, "Did you mean “Gnork”?"),
        ({"character_class": "Bard"}, "has no class “Bard”"),
        ({"ranks": dict.fromkeys(["flabby", "clumsy", "yucky", "silly", "squeamish"], 1)}, "each once"),
        ({"ranks": {"luck": 1}}, "no Inability “luck”"),
        ({"ranks": [1]}, "`ranks`"),
        ({"name": " "}, "`name`"),
        ({"own_drawback": "\0"}, "`own_drawback`"),
        ({"player": 10**30}, "this campaign's players"),
    ],
)
def test_a_bad_character_is_refused_with_the_reason(bo, rolled, change, said):
    reply = bo.api.post("characters/", rolled | change)
    assert (reply.status_code, Character.objects.count()) == (400, 0)
    assert said in reply.json()["detail"]


def test_a_name_cannot_pass_for_a_reference_to_prose(bo, rolled):
    assert bo.api.post("characters/", rolled | {"name": "\ufdd0t1\ufdd1"}).json()["name"] == "\ufffdt1\ufffd"


def test_changing_race_swaps_only_that_drawback(bo, eugene):
    row = bo.api.patch(f"characters/{eugene.pk}/", {"race": "gnobold"}).json()
    assert (row["race"], row["quirk"], row["letter"]) == ("Gnobold", "never_agrees", "")
    assert [each["text"][:12] for each in row["drawbacks"]] == [
        "Never agrees",
        "Sometimes se",
        "Haggles upwa",
    ]


def test_a_character_made_for_the_right_hand_neighbour_is_theirs(ann, bo, di, sam, campaign, session):
    ring = bo.api.get(f"characters/ring/?campaign={campaign.pk}").json()["results"]
    assert [each["name"] for each in ring] == ["Ann", "Bo", "Cy", "Di"]
    assert [each["right"] for each in ring[:2]] == [di.member.pk, ann.member.pk]
    row = bo.api.post("characters/roll/", {"campaign": campaign.pk, "player": ring[1]["right"]}).json()
    assert (row["player"], row["author"]) == (ann.member.pk, bo.member.pk)
    assert bo.api.patch(f"characters/{row['id']}/", {"name": "Oops"}).status_code == 200
    apply_aftermath(session, [CharacterAftermath(key=row["key"], earned=1, unspent=1)])
    assert bo.api.patch(f"characters/{row['id']}/", {"name": "Again"}).status_code == 403
    assert (
        bo.api.post("characters/roll/", {"campaign": campaign.pk, "player": sam.member.pk}).status_code == 400
    )


def test_only_its_player_or_an_owner_changes_a_character_or_its_drawbacks(ann, bo, cy, sam, olga, eugene):
    for person, status in ((ann, 200), (bo, 200), (cy, 403), (sam, 403), (olga, 404)):
        assert person.api.patch(f"characters/{eugene.pk}/", {"about": "Damp"}).status_code == status
        own = f"drawbacks/{eugene.drawbacks.last().pk}/"
        assert person.api.patch(own, {"text": "Damp"}).status_code == status
        added = person.api.post("drawbacks/", {"character": eugene.pk, "text": "Mouldy"})
        assert added.status_code == (201 if status == 200 else status)


def test_a_character_keeps_its_three_drawbacks(bo, eugene):
    for drawback in eugene.drawbacks.all():
        assert bo.api.delete(f"drawbacks/{drawback.pk}/").json()["code"] == "drawback_needed"
    extra = bo.api.post("drawbacks/", {"character": eugene.pk, "text": "Hums"}).json()
    assert bo.api.patch(f"drawbacks/{extra['id']}/", {"npc": Npc.objects.first().pk}).status_code == 400
    assert bo.api.delete(f"drawbacks/{extra['id']}/").status_code == 204


def test_a_seated_character_can_retire_but_not_be_deleted_or_handed_over(bo, cy, eugene, session):
    session.seats.create(number=0, member=bo.member, choices={"character": eugene.key})
    path = f"characters/{eugene.pk}/"
    assert bo.api.delete(path).json()["code"] == "part_of_the_story"
    assert bo.api.patch(path, {"player": cy.member.pk}).json()["code"] == "character_seated"
    assert bo.api.patch(path, {"retired": True}).json()["retired"]


def test_an_npc_is_added_with_some_ranks_and_a_drawback(cy, campaign):
    body = {"campaign": campaign.pk, "name": "A moth", "ranks": {"Silly": 4}, "drawback": "Bitter"}
    row = cy.api.post("npcs/", body).json()
    assert (row["author"], row["ranks"], row["drawbacks"][0]["text"]) == (
        cy.member.pk,
        {"silly": 4},
        "Bitter",
    )
    assert row["inabilities"][0]["word"] == "terribly"


def test_a_setting_travels_to_another_campaign_as_a_file(bo, campaign):
    cave, other = current_setting(campaign), make_campaign("Other")
    bo.api.patch(f"settings/{cave.pk}/", {"name": "Пещера R&D / #87?"})
    file = bo.api.get(f"settings/{cave.pk}/download/", HTTP_ACCEPT="application/toml")
    assert file["Content-Disposition"].endswith("-rd-87.toml")
    path = f"settings/import/?campaign={other.pk}"
    row = bo.api.post(path, file.content, content_type="application/toml").json()
    assert Setting.objects.get(pk=row["id"], campaign=other).book == current_setting(campaign).book
    broken = bo.api.post(path, file.content.replace(b"letter =", b"leter ="), content_type="text/plain")
    assert (broken.status_code, Setting.objects.count()) == (400, 3)
    assert "races, entry 3 (“Gnork”), leter" in broken.json()["detail"]


def test_a_bad_setting_names_each_field(bo, campaign):
    body = {"campaign": campaign.pk, "name": "X", "inabilities": ["a", "b", "c"], "races": [{"name": "R"}]}
    assert set(bo.api.post("settings/", body).json()["errors"]) == {"races[0].drawback", "classes"}


def test_only_an_owner_switches_setting_and_an_outsider_copies_nothing(bo, olga, campaign):
    cave = current_setting(campaign)
    copy = bo.api.post("settings/copy/", {"campaign": campaign.pk, "setting": cave.pk}).json()
    assert bo.api.post(f"settings/{copy['id']}/use/").json()["code"] == "owners_only"
    hers = make_campaign("Hers")
    hers.members.create(user=olga.user, number=9, name="Olga")
    assert olga.api.post("settings/copy/", {"campaign": hers.pk, "setting": cave.pk}).status_code == 404


def test_ideas_and_built_in_settings_are_on_offer(sam):
    assert len(sam.api.get("settings/roll-idea/?dice=2").json()["rolls"]) == 2
    assert sam.api.get("settings/roll-idea/?dice=3").status_code == 400
    assert [len(each["inabilities"]) for each in sam.api.get("settings/built-in/").json()["results"]] == [
        5,
        4,
    ]


def test_lists_and_pages_make_no_more_queries_as_the_cast_grows(bo, cy, campaign, eugene, session):
    lists = [f"/api/v1/{each}/" for each in ("characters", "npcs", "drawbacks", "settings")]
    pages = [f"/campaigns/{campaign.pk}/cast/{each}" for each in ("", "npcs/", "retired/", "settings/")]

    def grow():
        down = Worsening(inability="silly", drawback="Worse")
        for key in (eugene.key, roll_character(cy.member).key):
            apply_aftermath(session, [CharacterAftermath(key=key, earned=7, unspent=0, level_downs=(down,))])
        for retired in (True, False):
            Npc.objects.create(campaign=campaign, name="Extra", retired=retired)
            Character.objects.create(campaign=campaign, player=cy.member, name="Extra", retired=retired)

    def queries(path):
        with CaptureQueriesContext(connection) as made:
            assert bo.site.get(path).status_code == 200
        return len(made)

    paths = [*lists, *pages, eugene.get_absolute_url()]
    grow()
    queries(paths[0])
    before = {path: queries(path) for path in paths}
    grow()
    assert {path: queries(path) for path in paths} == before


def test_a_file_is_imported_with_the_sites_cookie_too(bo, campaign):
    file = bo.site.get(f"/api/v1/settings/{current_setting(campaign).pk}/download/").content
    token = "a" * 32
    browser = Client(enforce_csrf_checks=True, headers={"X-CSRFToken": token})
    browser.force_login(bo.user)
    browser.cookies["csrftoken"] = token
    reply = browser.post(f"/api/v1/settings/import/?campaign={campaign.pk}", file, "application/toml")
    assert reply.json()["name"] == "Very Large Cave (2)"
