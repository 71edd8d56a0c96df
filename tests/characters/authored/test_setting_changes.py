"""Whatever happens to a setting, its characters and NPCs lose nothing."""

import pytest

from characters.models import Character, Npc
from characters.services.aftermath import CharacterAftermath, Worsening, apply_aftermath
from characters.services.settings import current_setting
from characters.services.sheets import sheet_of


@pytest.fixture
def cave(ann, campaign):
    return ann.api.get(f"settings/{current_setting(campaign).pk}/").json()


def ranks(character):
    return sheet_of(Character.objects.get(pk=character.pk)).ranks


def put(person, setting):
    reply = person.api.put(f"settings/{setting['id']}/", setting)
    assert reply.status_code == 200, reply.json()
    return reply.json()


def switch(ann, campaign, slug):
    copy = ann.api.post("settings/copy/", {"campaign": campaign.pk, "built_in": slug}).json()
    assert ann.api.post(f"settings/{copy['id']}/use/").json()["current"]
    return copy


def test_a_renamed_inability_keeps_its_ranks_even_if_a_new_one_takes_its_name(ann, cave, eugene):
    cave["inabilities"][1]["name"] = "Wobbly"
    cave["inabilities"].append({"name": "Clumsy"})
    cave["rank_words"].append("legendarily")
    put(ann, cave)
    assert ranks(eugene) == {"flabby": 1, "clumsy": 5, "yucky": 3, "silly": 4, "squeamish": 2, "clumsy-2": 6}


def test_a_removed_inability_comes_back_with_its_rank(ann, bo, cave, eugene):
    before = ranks(eugene)
    put(ann, cave | {"inabilities": cave["inabilities"][1:], "npcs": []})
    assert ranks(eugene) == {"clumsy": 5, "yucky": 3, "silly": 4, "squeamish": 2}
    assert bo.api.patch(f"characters/{eugene.pk}/", {"name": "Eugene II"}).status_code == 200
    put(ann, cave)
    assert ranks(eugene) == before


def test_a_character_visits_another_setting_and_comes_home_unchanged(
    ann, bo, campaign, cave, eugene, session
):
    before = sheet_of(eugene)
    evil = switch(ann, campaign, "evil-geniuses")
    abroad = ranks(eugene)
    assert (list(abroad), sorted(abroad.values())) == (["smug", "weedy", "unhinged", "needy"], [1, 2, 3, 4])
    down = Worsening(inability="smug", drawback="Gloats")
    apply_aftermath(session, [CharacterAftermath(key=eugene.key, earned=7, unspent=0, level_downs=(down,))])
    assert ranks(eugene) == abroad | {"smug": abroad["smug"] + 1}
    ann.api.post(f"settings/{cave['id']}/use/")
    assert ann.api.delete(f"settings/{evil['id']}/").status_code == 204
    home = sheet_of(Character.objects.get())
    assert (home.ranks, home.quirk, home.drawbacks[:3]) == (before.ranks, "feared_letter", before.drawbacks)
    assert "Smug" in bo.site.get(eugene.get_absolute_url()).text


def test_a_character_outlives_its_race(ann, bo, cave, eugene):
    put(ann, cave | {"races": cave["races"][:1]})
    row = bo.api.patch(f"characters/{eugene.pk}/", {"race": "Gnork", "about": "The last of them"}).json()
    assert (row["race"], row["letter"], len(row["drawbacks"])) == ("Gnork", "K", 3)
    assert "theirs to keep" in bo.site.get(f"/characters/{eugene.pk}/edit/").text


def test_an_edit_reaches_the_cast_but_not_what_the_group_changed_there(ann, cave):
    king = Npc.objects.get(name="King")
    ann.api.patch(f"npcs/{king.pk}/", {"home": "Exile"})
    Npc.objects.get(name="Keeton").delete()
    cave["npcs"][1] |= {"home": "A palace", "race": "Gnobold", "drawback": "Abdicates hourly"}
    cave["npcs"].append({"name": "Queen", "drawback": "Is also King"})
    put(ann, cave)
    king.refresh_from_db()
    assert (king.home, king.race, king.drawbacks.get().text) == ("Exile", "Gnobold", "Abdicates hourly")
    assert sorted(Npc.objects.values_list("name", flat=True)) == ["King", "Merman Philosopher", "Queen"]


def test_npcs_leave_with_their_setting_unless_the_group_has_made_them_its_own(ann, campaign, cave):
    ann.api.post("drawbacks/", {"npc": Npc.objects.get(name="King").pk, "text": "Abdicates hourly"})
    switch(ann, campaign, "evil-geniuses")
    names = set(Npc.objects.values_list("name", flat=True))
    assert names >= {"King", "Mrs Pumice"} and "Keeton" not in names
    ann.api.post(f"settings/{cave['id']}/use/")
    assert sorted(Npc.objects.values_list("name", flat=True)) == ["Keeton", "King", "Merman Philosopher"]


def test_playing_in_a_copy_brings_no_second_king(ann, campaign):
    assert switch(ann, campaign, "very-large-cave")["name"] == "Very Large Cave (2)"
    assert Npc.objects.count() == 3


def test_the_setting_in_play_cannot_be_deleted(ann, cave):
    assert ann.api.delete(f"settings/{cave['id']}/").json()["code"] == "setting_in_play"


def test_two_editors_cannot_overwrite_each_other_unawares(ann, bo, cave):
    edit = cave | {"based_on": cave["updated_at"]}
    put(ann, edit | {"name": "Ann's Cave"})
    assert bo.api.put(f"settings/{cave['id']}/", edit).json()["code"] == "changed_meanwhile"
