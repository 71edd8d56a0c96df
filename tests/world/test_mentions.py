from campaigns.models import Text
from campaigns.world.services import names, pages
from tests.support.evening import Evening
from tests.support.rows import bulk_session
from tests.support.world_pages import change, read, write


def mentions(person, page):
    return [each["text"] for each in read(person, page)["mentions"]]


def test_mentions_follow_undo_mending_hiding_aliases_and_reveals(ann, bo, cy):
    evening = Evening.start("story", ann, bo, cy)
    first = evening.snapshot(ann)
    writer = evening.people[first["seats"][first["waiting_for"][0]]["user"]]
    evening.do(writer, "proclaim", text="Aldo looms")
    aldo = write(bo, "Aldo", secret=True)
    bo.api.post(f"pages/{aldo['id']}/reveal/")
    [mention] = read(cy, aldo)["mentions"]
    assert (mention["text"], mention["author"]) == ("Aldo looms", writer.member.name)
    assert cy.site.get(mention["url"]).status_code == 302
    evening.do(writer, "table.undo")
    evening.do(writer, "proclaim", text="The smiht looms")
    assert mentions(cy, aldo) == []
    text = f"{evening.path}texts/{Text.objects.get(words='The smiht looms').number}/"
    writer.api.patch(text, {"words": "The smith looms"})
    assert change(bo, aldo, aliases=["the Smith"])["mentions"][0]["text"] == "The smith looms"
    ann.api.patch(text, {"hidden": True})
    assert mentions(cy, aldo) == []


def test_names_are_whole_words_in_any_script_and_the_longest_wins(campaign, bo):
    titles = ["Tom", "Old Tom", "Zoë", "Ёж", "山田", "St. Ives", "A", "12", "دمشق"]
    pages.write_drafts(bo.member, [pages.Draft(None, title=each) for each in titles])
    pages.write_page(bo.member, None, title="Tom owes us", kind="thread")
    heard = {
        "TOM's tomcat, Tomas and atom": ["TOM"],
        "old  Tom is old. Tom owes us": ["old  Tom", "Tom"],
        "🐐 zoe и ЕЖ, ежевика": ["zoe", "ЕЖ"],
        "今日は山田さんと山、田": ["山田"],
        "a 12 mile walk to St Ives في دمشق": ["St Ives", "دمشق"],
    }
    for (line, wanted), found in zip(heard.items(), names.find_names(bo.member, list(heard)), strict=True):
        assert [line[each.start : each.end] for each in found] == wanted
    bulk_session(campaign, *heard, "Old Tom alone")
    tom, yamada = (names.complete(bo.member, each)[0].pk for each in ("Tom", "山田"))
    assert sorted(mentions(bo, {"id": tom})) == list(heard)[:2]
    assert mentions(bo, {"id": yamada}) == ["今日は山田さんと山、田"]


def test_a_former_title_keeps_the_lines_of_its_day_and_a_dropped_alias_keeps_none(campaign, bo):
    stranger = write(bo, "Stranger", aliases=["Hat"])
    bulk_session(campaign, "A stranger waves", "A hat")
    bulk_session(campaign, "The stranger, unsaid", public=False)
    change(bo, stranger, title="Aldo", aliases=[])
    bulk_session(campaign, "Another stranger")
    assert mentions(bo, stranger) == ["A stranger waves"]


def test_every_mention_can_be_paged_through(campaign, bo):
    king, _ = write(bo, "King"), write(bo, "Barrow King")
    bulk_session(campaign, *(f"King {number}" for number in range(25)), *["Barrow King"] * 50)
    first = bo.api.get(f"pages/{king['id']}/mentions/").json()
    second = bo.api.get(first["next"]).json()
    assert [each["text"] for each in first["results"] + second["results"]] == [
        f"King {n}" for n in range(24, -1, -1)
    ]
    assert second["next"] is None
