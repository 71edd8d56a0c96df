import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character, Drawback, Npc, Setting
from characters.services.aftermath import CharacterAftermath, Worsening, apply_aftermath
from characters.services.settings import current_setting

FORM = {
    "name": "<b>Al</b>",
    "race": "Gnork",
    "character_class": "Werewolf",
    "own_drawback": "Owes money to an echo",
    **{
        f"rank-{key}": rank for rank, key in enumerate(["flabby", "clumsy", "yucky", "silly", "squeamish"], 1)
    },
}


@pytest.fixture
def cast_url(campaign):
    return f"/campaigns/{campaign.pk}/cast/"


def test_a_character_is_made_for_a_neighbour_and_credited(ann, bo, cast_url):
    assert "A character for Ann" in bo.site.get(f"{cast_url}new/?for=neighbour").text
    page = bo.site.post(f"{cast_url}new/", FORM | {"player": ann.member.pk}, follow=True).text
    assert "played by Ann and made by Bo" in page
    assert "&lt;b&gt;Al" in page and "<b>Al" not in page


def test_a_refused_character_keeps_what_was_typed(bo, cast_url):
    page = bo.site.post(f"{cast_url}new/", FORM | {"player": bo.member.pk, "rank-silly": 1}).text
    assert "each once" in page and "Owes money to an echo" in page
    assert not Character.objects.exists()


def test_making_a_character_leads_back_only_to_this_site(bo, cast_url):
    form = FORM | {"player": bo.member.pk}
    assert bo.site.post(f"{cast_url}new/?next=/sessions/1/", form).url == "/sessions/1/"
    assert bo.site.post(f"{cast_url}new/?next=//example.org/", form).url.startswith("/characters/")


def test_a_page_shows_the_decline_and_an_edit_keeps_it(bo, eugene, session):
    down = Worsening(inability="clumsy", drawback="Two left hands", word="tectonically")
    apply_aftermath(session, [CharacterAftermath(key=eugene.key, earned=9, unspent=2, level_downs=(down,))])
    url = eugene.get_absolute_url()
    assert "Became <b>tectonically Clumsy</b>" in bo.site.get(url).text
    reworded = {f"drawback-{eugene.drawbacks.last().pk}": "Three left hands", "player": bo.member.pk}
    page = bo.site.post(f"{url}edit/", FORM | reworded, follow=True).text
    assert "Became <b>remarkably Clumsy</b>" in page and "Three left hands" in page
    assert Character.objects.get().thingies == 9


def test_a_character_retires_and_comes_back(bo, cy, eugene, cast_url):
    url = eugene.get_absolute_url()
    assert cy.site.post(url, {"do": "retire"}).status_code == 403
    bo.site.post(url, {"do": "retire"})
    assert url not in cy.site.get(cast_url).text and url in cy.site.get(f"{cast_url}retired/").text
    bo.site.post(url, {"do": "return"})
    assert url in cy.site.get(cast_url).text


def test_an_npc_is_written_and_rewritten(bo, cast_url):
    url = bo.site.post(
        f"{cast_url}npcs/new/", {"name": "Moth", "rank-silly": 2, "new_drawback": "Bitter"}
    ).url
    moth = Npc.objects.get(name="Moth")
    change = {
        "name": "Moth",
        "rank-yucky": 1,
        f"drawback-{moth.drawbacks.get().pk}": "",
        "new_drawback": "Dusty",
    }
    assert "Dusty" in bo.site.post(f"{url}edit/", change, follow=True).text
    moth.refresh_from_db()
    assert (moth.ranks, moth.drawbacks.get().text) == ({"yucky": 1}, "Dusty")


def test_a_file_with_a_mistake_imports_nothing(bo, cast_url):
    file = SimpleUploadedFile("x.toml", b'format = "wicked-table-setting"\nversion = 1\nname = Oops\n')
    assert "line 3 (name = Oops)" in bo.site.post(f"{cast_url}settings/", {"file": file}).text
    assert Setting.objects.count() == 1


def test_a_spectator_only_reads_and_an_outsider_sees_nothing(sam, olga, campaign, eugene):
    for row in (eugene, Npc.objects.first(), current_setting(campaign)):
        url = row.get_absolute_url()
        replies = [sam.site.get(url), sam.site.get(f"{url}edit/"), sam.site.post(url, {"do": "delete"})]
        assert [each.status_code for each in (*replies, olga.site.get(url))] == [200, 403, 403, 404]


@pytest.mark.parametrize("model", [Setting, Character, Npc, Drawback])
def test_the_admin_searches_and_opens_each_kind_of_row(admin_client, eugene, model):
    base, row = f"/admin/characters/{model._meta.model_name}/", model.objects.first()
    assert f"{base}{row.pk}/change/" in admin_client.get(base, {"q": str(row)[:3]}).text
    assert admin_client.get(f"{base}{row.pk}/change/").status_code == 200
    assert admin_client.post(f"{base}add/", {}).status_code == 200


def test_the_admin_adds_a_drawback_in_line(admin_client, eugene):
    king = Npc.objects.get(name="King")
    form = {"name": "King", "ranks": "", "drawbacks-TOTAL_FORMS": 1, "drawbacks-INITIAL_FORMS": 0}
    form |= {"drawbacks-0-text": "Abdicates", "drawbacks-0-source": "own"}
    assert admin_client.post(f"/admin/characters/npc/{king.pk}/change/", form).status_code == 302
    assert king.drawbacks.last().text == "Abdicates"


def test_the_admin_refuses_a_broken_setting(admin_client, campaign):
    url = f"/admin/characters/setting/{current_setting(campaign).pk}/change/"
    page = admin_client.post(
        url, {"name": "X", "inabilities": '["a"]', "races": "[1]", "classes": "[1]"}
    ).text
    assert "A setting needs at least 3" in page
