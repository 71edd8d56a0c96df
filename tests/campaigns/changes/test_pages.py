"""A page changes when what it shows of other pages and of play does, and never for a secret."""

from tests.support.evening import Evening
from tests.support.mirrors import Mirror
from tests.support.world_pages import change, write


def test_a_page_follows_its_links_its_mentions_and_its_threads(campaign, ann, bo, cy):
    story = Evening.start("story", ann, bo, cy, pace="post")
    story.do(ann, "proclaim", text="The Barrow King is late")
    king, notes, _ = write(ann, "King"), write(ann, "Notes", "![[Crown]]"), write(ann, "Aside")
    mirror = Mirror(bo.api, campaign, only=["canon"])

    def named():
        return {(key, deleted) for resource, key, deleted in mirror.ask() if resource == "pages"}

    def changed(*pages):
        return {(page["id"], False) for page in pages}

    cursor = mirror.cursor
    crown = write(ann, "Crown", "Of the [[King]]", secret=True)
    barrow = write(ann, "Barrow King", secret=True)
    assert (mirror.ask(), mirror.cursor) == (set(), cursor)
    story.do(bo, "proclaim", text="The crown is wet")
    assert named() == set()

    change(ann, crown, secret=False)
    assert named() == changed(crown, notes, king)
    change(ann, barrow, secret=False)
    assert named() == changed(barrow, king)
    ann.api.patch(f"{story.path}texts/{story.events(ann)[-1]['texts'][0]['number']}/", {"hidden": True})
    assert named() == changed(crown)
    debt = write(bo, "The crown is owed", kind="thread")
    assert named() == changed(debt, crown)
    change(ann, crown, secret=True)
    assert named() == changed(notes, king) | {(crown["id"], True)}
