import httpx
import pytest
from wicked_table_client import Refused

from campaigns.changes.models import Follower

pytestmark = pytest.mark.long


@pytest.fixture
def owner(link, ann):
    return link.client(ann.token)


@pytest.fixture
def cave(campaign):
    return str(campaign.pk)


def told(changes):
    return [(each.id, each.row and each.row["title"]) for each in changes]


def test_a_mirror_equals_a_fresh_one_after_edits_hiding_and_deletions(link, owner, bo, cave):
    player = link.client(bo.token)
    owner.campaigns.make(name="Elsewhere")
    player.campaigns.make(name="Bo's own")
    well, pit = (owner.pages.make(campaign=cave, title=title)["id"] for title in ("Well", "Pit"))
    mirror = player.campaigns.mirror(cave)
    session = player.sessions.open(cave, "pebbles", seats=[{"user": "bo"}] * 2)["id"]
    line = player.sessions.say(session, "Something rude")["id"]
    owner.pages.change(well, body="It is dry.")
    said = owner.campaigns.say(cave, "Welcome")
    mirror.sync()
    chat = f"sessions/{session}/chat"
    assert mirror[chat][line]["words"] == "Something rude"
    assert mirror["pages"][well]["body"] == "It is dry."
    assert mirror[f"campaigns/{cave}/chat"] == {said["id"]: said}

    owner.api.patch(f"{chat}/{line}/", hidden=True)
    owner.api.patch(f"campaigns/{cave}/members/ann/", name="Anna")
    owner.pages.delete(pit)
    assert ("pages", pit, None) in mirror.sync()
    assert "rude" not in repr(mirror.rows)
    assert ([*mirror["campaigns"]], mirror[f"campaigns/{cave}/members"][1]["name"]) == ([cave], "Anna")
    assert mirror.rows == player.campaigns.mirror(cave).rows
    assert mirror.sync() == []


def test_a_failed_sync_loses_nothing_and_an_expired_cursor_reports_only_the_differences(link, owner, cave):
    well, pit = (owner.pages.make(campaign=cave, title=title)["id"] for title in ("Well", "Pit"))
    mirror = owner.campaigns.mirror(cave, only=["pages"])
    owner.pages.change(well, title="Spring")
    link.before = lambda request: "/pages/" in request.url.path and httpx.Response(500)
    with pytest.raises(Refused):
        mirror.sync()
    link.before = lambda request: None
    assert told(mirror.sync()) == [(well, "Spring")]
    owner.pages.delete(pit)
    Follower.objects.all().delete()
    assert told(mirror.sync()) == [(pit, None)]
    assert [*mirror.rows] == ["pages"]


def test_a_row_that_came_during_the_reading_goes_when_it_is_deleted(link, owner, ann, cave):
    def slip_in(request):
        if request.url.path.endswith("/pages/"):
            ann.api.post("pages/", {"campaign": cave, "title": "Brief"})

    link.before = slip_in
    mirror = owner.campaigns.mirror(cave, only=["pages"])
    link.before = lambda request: None
    [brief] = [id for id, page in mirror["pages"].items() if page["title"] == "Brief"]
    owner.pages.delete(brief)
    assert told(mirror.sync()) == [(brief, None)]
