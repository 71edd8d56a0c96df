"""A mirror that only the feed keeps always equals a fresh read, and hears of nothing that it may not see."""

import random
from urllib.parse import quote

import pytest
from django.utils import timezone

from tests.support.cast import make_campaign
from tests.support.mirrors import Mirror, differences
from tests.support.random_edits import RandomEdits
from tests.support.sample import stage

pytestmark = pytest.mark.long


def test_through_random_edits_in_two_campaigns(campaign, bo):
    rng = random.Random(2)
    ours, theirs = (RandomEdits(each, rng) for each in (campaign, make_campaign("Elsewhere")))
    mirror = Mirror(bo.api, campaign)
    for _ in range(10):
        # One act comes after the feed has answered, and before the mirror reads.
        done = [ours.do(ours.OPEN) for _ in range(3)]
        mirror.sync(meanwhile=lambda done=done: done.append(ours.do(ours.OPEN)))
        done += [ours.do(ours.OPEN) for _ in range(2)]
        mirror.sync()
        assert differences(mirror.held(), mirror.fresh_read()) == set(), done

        cursor = mirror.cursor
        done = [ours.do(ours.SECRET), theirs.do(theirs.OPEN), theirs.do(theirs.OPEN)]
        assert (mirror.ask(), mirror.cursor) == (set(), cursor), done


def test_in_every_game_the_feed_and_updated_since_follow_lines_and_names(campaign, ann, bo, cy):
    stage(ann, bo, cy)
    edits, mirror = RandomEdits(campaign, random.Random(4)), Mirror(ann.api, campaign)
    assert mirror.ask() == set()
    before, since = mirror.held(), quote(timezone.now().isoformat())
    for text in campaign.sessions.get(number=1).texts.filter(public=True):
        ann.api.patch(f"sessions/{text.session_id}/texts/{text.number}/", {"hidden": not text.hidden})
    for _ in range(20):
        edits.do(edits.REWORDINGS)
    changes, after = mirror.sync(), mirror.fresh_read()
    assert differences(mirror.held(), after) == set()

    changed = {each for each in differences(before, after) if each[0] != "pages"}
    assert {each for each in changes if each[0] != "pages"} == changed
    assert {"entries", "results", "proposals", "characters", "canon", "decks"} <= {
        each[0] for each in changed
    }
    # Chat and revisions have no time of change to filter by.
    for resource in {each[0] for each in changed if not each[0].endswith(("/chat", "page-revisions"))}:
        keys = {key for name, key, _ in changed if name == resource}
        assert keys <= mirror.listed(resource, f"&updated_since={since}").keys(), resource
