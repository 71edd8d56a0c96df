import sys
from io import StringIO
from itertools import count

import pytest
from django.core.cache import cache
from django.core.management import call_command

from campaigns.archive.services import time_limit
from campaigns.models import Campaign
from tests.support import sample
from tests.support.archives import archive_of, bring_in, census, frozen, rows_in, upload


@pytest.fixture
def small():
    rows = rows_in(frozen())
    return archive_of({label: rows[label] for label in ("campaigns.campaign", "campaigns.member")})


def test_an_account_may_upload_ten_archives_an_hour_and_refused_ones_count(olga, di, small):
    cache.clear()
    statuses = [upload(olga, data, rate_limits=True).status_code for data in [small, b"no zip"] * 5]
    assert statuses == [201, 400] * 5
    before = census()
    reply = upload(olga, small, rate_limits=True)
    assert (reply.status_code, reply.json()["code"], census()) == (429, "rate_limited", before)
    assert "10 archives an hour" in reply.json()["detail"]
    assert 3000 < int(reply["Retry-After"]) <= 3600
    assert upload(di, small, rate_limits=True).status_code == 201
    cache.clear()


def test_an_upload_that_runs_out_of_time_at_any_stage_leaves_nothing(olga, monkeypatch):
    looks = count()
    monkeypatch.setattr(time_limit, "monotonic", lambda: next(looks) * 0)
    bring_in(olga, frozen("member"))
    last, before = next(looks) - 1, census()
    # While its rows are counted, while they are loaded, and at its last session.
    for late in (1, last * 3 // 4, last):
        clock = iter([0] * late + [301])
        monkeypatch.setattr(time_limit, "monotonic", clock.__next__)
        reply = upload(olga, frozen("member"))
        assert (reply.status_code, reply.json()["code"], census()) == (413, "import_too_slow", before)
        assert "5 minutes" in reply.json()["detail"]


@pytest.mark.parametrize(
    ("lines", "players"), [(100, 1), (320_000, 2000)], ids=["in reading a step", "in trying a game out"]
)
def test_rules_that_take_too_long_are_interrupted(olga, monkeypatch, lines, players):
    """The clock moves only when it is read, so that the time is up after so many lines."""
    step = time_limit.RULES_SECONDS * time_limit.LINES_BETWEEN_CHECKS / lines
    monkeypatch.setattr(time_limit, "thread_time", count(step=step).__next__)
    rows, tracing = rows_in(frozen()), sys.gettrace()
    *_, last = (step for step in rows["campaigns.step"] if step["session"] == sample.RACE)
    last["snapshot"]["state"]["position"]["players"] *= players
    olga.api.get("me/")
    if players > 1:
        bring_in(olga, frozen())
    before = census()
    reply = upload(olga, archive_of(rows))
    assert (reply.status_code, reply.json()["code"], census()) == (413, "import_too_slow", before)
    assert "10 seconds" in reply.json()["detail"]
    assert sys.gettrace() is tracing


def test_the_operators_command_has_no_time_limit(db, small, tmp_path, monkeypatch):
    monkeypatch.setattr(time_limit, "monotonic", count(step=3600).__next__)
    (path := tmp_path / "cave.zip").write_bytes(small)
    call_command("import_campaign", path, stdout=StringIO())
    assert Campaign.objects.count() == 1
