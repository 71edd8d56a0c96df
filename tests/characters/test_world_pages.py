"""Every character and NPC has one page in the world, and never a second."""

from importlib import import_module

from django.apps import apps

from campaigns.models import Text
from campaigns.play.wording import HIDDEN
from campaigns.world.models import Page
from campaigns.world.services import pages
from characters.models import Character, Npc
from characters.services.making import roll_character
from characters.services.world_pages import page_of
from tests.support.archives import bring_in, frozen
from tests.support.evening import Evening
from tests.support.world_pages import change, links, listed, read, write


def test_a_page_follows_its_sheet_and_outlives_it_if_it_was_written_on(campaign, bo):
    grub, extra = (Npc.objects.create(campaign=campaign, name=name) for name in ("Grub", "Extra"))
    note, page = write(bo, "Note", "[[Grub]]"), {"id": page_of(grub).pk}
    assert bo.api.patch(f"npcs/{grub.pk}/", {"name": "Mr Grub"}).status_code == 200
    assert (read(bo, page)["title"], links(read(bo, note))) == ("Mr Grub", [page["id"]])
    for refused in ({"title": "Other"}, {"kind": "place"}, {"secret": True}):
        assert bo.api.patch(f"pages/{page['id']}/", refused).status_code == 422
    assert bo.api.delete(f"pages/{page['id']}/").status_code == 422
    change(bo, page, body="Cannot swim")
    assert [bo.api.delete(f"npcs/{each.pk}/").status_code for each in (grub, extra)] == [204, 204]
    assert [(each["title"], each["figure"]) for each in listed(bo, title="Mr Grub")] == [("Mr Grub", "")]
    assert listed(bo, title="Extra") == []


def test_a_new_or_revealed_page_with_a_figures_name_is_that_figures_page(campaign, bo):
    grub, moll = (Npc.objects.create(campaign=campaign, name=name) for name in ("Grub", "Moll"))
    assert write(bo, "GRUB", "Cannot swim")["id"] == page_of(grub).pk
    assert bo.api.post("pages/", {"campaign": campaign.pk, "title": "Grub"}).json()["code"] == "name_taken"
    assert write(bo, "Grub", kind="thing")["figure"] == ""
    [imported] = pages.write_drafts(bo.member, [pages.Draft(None, title="Grub", body="A second note")])
    assert (imported.figure, page_of(grub).body) == ("", "Cannot swim")
    plot = write(bo, "Moll", "A spy", secret=True)
    assert page_of(moll).body == ""
    bo.api.post(f"pages/{plot['id']}/reveal/")
    assert (page_of(moll).body, len(listed(bo, title="Moll"))) == ("A spy", 1)


def test_an_npc_made_up_in_a_story_takes_over_the_persons_page_and_follows_a_hidden_line(ann, bo, cy):
    person = write(bo, "Gorm Bridgeman", "Keeps a bridge", kind="person", aliases=["Trollkin"])
    for each in (ann, bo, cy):
        roll_character(each.member)
    Character.objects.update(credit=7, quirk="")
    evening = Evening.start("story", ann, bo, cy, pace="post", clock=0)
    for each in (ann, bo, cy):
        evening.do(each, "proclaim", text="It is damp")
    evening.until("declare")
    evening.do(ann, "declare", text="I cross", inability="clumsy")
    evening.say(bo, "summon", "new", name="Trollkin", goal="A toll", rank=2, drawback="Cannot count")
    evening.finish()
    page = page_of(Npc.objects.get(name="Trollkin"))
    assert (page.pk, page.title, page.aliases) == (person["id"], "Trollkin", ["Gorm Bridgeman"])
    ann.api.patch(f"{evening.path}texts/{Text.objects.get(words='Trollkin').number}/", {"hidden": True})
    assert read(cy, person)["title"] == HIDDEN


def test_the_cast_of_an_old_archive_or_database_gets_its_pages(ann):
    campaign = bring_in(ann, frozen())
    cast = [*Character.objects.filter(campaign=campaign), *Npc.objects.filter(campaign=campaign)]
    columns = ("figure", "title", "sheet_url", "looks", "search_terms", "names__key", "names__opening")
    imported = list(Page.objects.order_by("figure").values(*columns))
    assert {each["sheet_url"] for each in imported} == {each.get_absolute_url() for each in cast}
    Page.objects.all().delete()
    import_module("characters.migrations.0007_world_pages").make_pages(apps, None)
    assert list(Page.objects.order_by("figure").values(*columns)) == imported
