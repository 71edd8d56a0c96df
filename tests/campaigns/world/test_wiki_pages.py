"""The world's HTML pages, as a browser with no script uses them."""

import re

from campaigns.world.models import Page
from campaigns.world.pages import browsing
from campaigns.world.services.pages import write_page
from characters.services.making import roll_character
from characters.services.world_pages import page_of
from tests.support.html_forms import form_with
from tests.support.rows import bulk_session


def editor(person, page):
    form = form_with(person.site.get(f"/pages/{page.pk}/edit/"), "body")
    return lambda **changes: person.site.post(f"/pages/{page.pk}/edit/", form.sent(**changes), follow=True)


def test_a_missing_link_leads_to_the_editor_and_then_to_its_page(bo, cy):
    mill = write_page(bo.member, None, title="The Mill", body="Run by [[Mr Grub]].")
    [offer] = re.findall(r'href="([^"]*/world/new/[^"]*)"', cy.site.get(mill.get_absolute_url()).text)
    form = form_with(cy.site.get(offer), "body")
    made = cy.site.post(offer, form.sent(kind="person", aliases="Grubby\r\n\r\nGrub, Senior"), follow=True)
    grub = Page.objects.get(title="Mr Grub")
    assert grub.aliases == ["Grubby", "Grub, Senior"]
    assert f'href="{mill.get_absolute_url()}"' in made.text
    assert f'href="{grub.get_absolute_url()}"' in bo.site.get(mill.get_absolute_url()).text


def test_two_editors_keep_each_others_changes_and_an_old_version_can_be_restored(bo, cy, di):
    page = write_page(bo.member, None, title="The Mill", body="It grinds.\nSlowly.")
    bo_saves, cy_saves, di_saves = (editor(each, page) for each in (bo, cy, di))
    bo_saves(body="It hums.\r\nSlowly.")
    cy_saves(title="The Old Mill")
    clash = di_saves(body="It bites.")
    assert clash.status_code == 400 and "It hums." in clash.text and "It bites." in clash.text
    page.refresh_from_db()
    assert (page.title, page.body) == ("The Old Mill", "It hums.\nSlowly.")

    history = f"/pages/{page.pk}/history/"
    first, second, _ = page.revisions.order_by("pk")
    assert "It <del>grinds</del><ins>hums</ins>." in di.site.get(history, {"revision": second.pk}).text
    di.site.post(history, {"restore": first.pk})
    page.refresh_from_db()
    assert (page.title, page.body, page.revisions.count()) == ("The Mill", "It grinds.\nSlowly.", 4)


def test_a_page_that_is_too_long_comes_back_whole_with_the_reason(bo):
    refused = editor(bo, write_page(bo.member, None, title="Saga"))(body="é" * 200_001)
    assert refused.status_code == 400 and "200,000" in refused.text and "é" * 200_001 in refused.text


def test_a_character_has_one_page_which_is_their_sheet(campaign, bo, sam):
    hero = roll_character(bo.member)
    sheet = editor(bo, page_of(hero))(body="Afraid of **spoons**.")
    assert sheet.redirect_chain[-1][0] == hero.get_absolute_url()
    write_page(bo.member, None, title=f"{hero.name} owes us a spoon", kind="thread")
    bulk_session(campaign, f"Behold {hero.name}!")
    shown = sam.site.get(hero.get_absolute_url()).text
    assert all(each in shown for each in ("<strong>spoons</strong>", "owes us a spoon", "Behold <a"))


def test_a_secret_changes_no_page_of_anybody_else_until_it_is_revealed(campaign, ann, bo):
    mill = write_page(ann.member, None, title="The Mill", kind="place", body="Beware [[Mr Grub]].")
    bulk_session(campaign, "Mr Grub is at the mill")
    ends = ["world/", "world/?kind=person", "story-so-far/", "chronicle/search/?q=grub"]
    paths = [f"/campaigns/{campaign.pk}/{end}" for end in ends]
    paths += [f"/pages/{mill.pk}/{end}" for end in ("", "mentions/")]

    def as_ann_sees_it():
        drawn = [
            re.sub(r'(data-now|nonce|token" value)="[^"]*"', "", ann.site.get(path).text) for path in paths
        ]
        return drawn, ann.api.post(f"campaigns/{campaign.pk}/pages/names/", {"texts": ["😀 mr grub!"]}).json()

    before = as_ann_sees_it()
    grub = write_page(bo.member, None, title="Mr Grub", kind="person", body="[[The Mill]]", secret=True)
    write_page(bo.member, None, title="Burn the mill", kind="thread", secret=True)
    assert as_ann_sees_it() == before
    own = [f"/pages/{grub.pk}/{end}" for end in ("", "edit/", "history/", "mentions/")]
    assert {ann.site.get(path).status_code for path in own} == {404}

    bo.site.post(grub.get_absolute_url(), {"do": "reveal"})
    drawn, named = as_ann_sees_it()
    assert all(now != then for now, then in zip(drawn, before[0], strict=True))
    assert named["results"][0]["parts"] == [
        {"text": "😀 ", "page": None},
        {"text": "mr grub", "page": grub.pk},
        {"text": "!", "page": None},
    ]


def test_a_kind_is_listed_from_a_to_z_a_page_at_a_time(campaign, bo, monkeypatch):
    monkeypatch.setattr(browsing, "TILES_ON_A_PAGE", 2)
    for title in ("Crypt", "Ättic", "bog"):
        write_page(bo.member, None, title=title, kind="place")
    lists = [bo.site.get(f"/campaigns/{campaign.pk}/world/?kind=place&page={n}").text for n in (1, 2)]
    assert [re.findall(r'card-link" href="[^"]*">(\w+)', each) for each in lists] == [
        ["Ättic", "bog"],
        ["Crypt"],
    ]


def test_whoever_settles_a_thread_second_is_given_their_line_back(bo, cy):
    url = write_page(bo.member, None, title="A debt", kind="thread").get_absolute_url()
    bo.site.post(url, {"do": "settle", "line": "Paid in pies."})
    late = cy.site.post(url, {"do": "settle", "line": "Forgiven."}, follow=True).text
    assert "Paid in pies." in late and "Your line was: Forgiven." in late
    assert "Settle it" in cy.site.post(url, {"do": "reopen"}, follow=True).text


def test_an_author_hides_a_page_again_and_no_later_save_reveals_it(bo):
    page = write_page(bo.member, None, title="Oops")
    older_tab_saves = editor(bo, page)
    editor(bo, page)(secret="on")
    older_tab_saves(body="Still mine")
    page.refresh_from_db()
    assert (page.secret, page.body) == (True, "Still mine")
