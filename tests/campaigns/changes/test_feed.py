"""`GET campaigns/{id}/changes/`."""

import json
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.changes.models import WriteMark
from campaigns.changes.services import following
from campaigns.changes.services.resources import resources
from campaigns.models import Text, Token
from characters.models import CanonFact
from tests.support.cast import Api
from tests.support.evening import Evening
from tests.support.mirrors import Mirror
from tests.support.server import ROOT


def fact(person, text="The floor is lava"):
    return person.api.post("canon/", {"campaign": person.member.campaign_id, "text": text}).json()["id"]


def test_it_names_what_was_made_changed_and_deleted_however_that_was_done(campaign, ann, bo):
    mirror = Mirror(bo.api, campaign, only=["canon"])
    start = mirror.cursor
    assert (mirror.ask(), mirror.cursor) == (set(), start)
    first, second = fact(ann), fact(ann)
    assert mirror.sync() == {("canon", first, False), ("canon", second, False)}
    CanonFact.objects.filter(pk=first).update(text="It is cold")
    assert mirror.sync() == {("canon", first, False)}
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM characters_canonfact WHERE id = %s", [second])
    assert mirror.sync() == {("canon", second, True)}
    mirror.cursor = start
    assert mirror.ask() == {("canon", first, False), ("canon", second, True)}

    # A row that was read between two requests is named, even if it is by then as it was.
    fleeting = fact(ann)
    CanonFact.objects.filter(pk=first).update(text="It is warm")
    mirror.get(f"canon/{first}/")
    mirror.listed("canon")
    CanonFact.objects.filter(pk=first).update(text="It is cold")
    CanonFact.objects.filter(pk=fleeting).delete()
    assert mirror.sync() == {("canon", first, False), ("canon", fleeting, True)}


def test_a_slow_request_does_not_take_a_row_that_a_quicker_one_found_for_deleted(
    campaign, ann, bo, monkeypatch
):
    mirror, read = Mirror(bo.api, campaign, only=["canon"]), following.read
    made = [fact(ann)]

    def overtaken(*args):
        reading = read(*args)
        if reading.address.startswith("canon/") and len(made) == 1:
            made.append(fact(ann))
            mirror.get(mirror.path)
        return reading

    monkeypatch.setattr(following, "read", overtaken)
    assert mirror.ask() == {("canon", each, False) for each in made}


def test_rows_come_into_sight_and_go_out_of_it_with_a_role(campaign, ann, bo):
    mirror, invites = Mirror(bo.api, campaign, only=["canon"]), f"campaigns/{campaign.pk}/invites"
    start, code = mirror.cursor, ann.api.post(f"{invites}/").json()["code"]
    assert invites not in mirror.resources
    assert (mirror.ask(), mirror.cursor) == (set(), start)
    ann.api.patch(f"campaigns/{campaign.pk}/members/bo/", {"role": "owner"})
    assert (invites, code, False) in mirror.ask()

    secret = Token.objects.create(user=bo.user, name="overlay", scopes=["read"])[1]
    reader = Api(HTTP_AUTHORIZATION=f"Bearer {secret}")
    assert invites not in [each["resource"] for each in reader.get(mirror.path).json()["resources"]]
    assert reader.get(mirror.path, {"after": mirror.cursor}).status_code == 410

    ann.api.patch(f"campaigns/{campaign.pk}/members/bo/", {"role": "player"})
    assert (invites, code, True) in mirror.ask()
    ann.api.delete(f"campaigns/{campaign.pk}/members/bo/")
    assert bo.api.get(mirror.path, {"after": mirror.cursor}).status_code == 404


def test_a_cursor_ends_30_days_after_it_was_overtaken_and_is_nobody_elses(campaign, ann, bo, jump):
    path = f"campaigns/{campaign.pk}/changes/"
    first = cursor = bo.api.get(path).json()["cursor"]
    statuses = []
    for _ in range(3):
        jump(20 * 24 * 3600)
        fact(ann)
        cursor = bo.api.get(path, {"after": cursor}).json()["cursor"]
        statuses.append(bo.api.get(path, {"after": first}).status_code)
    assert statuses == [200, 200, 410]
    for after in (cursor, "nonsense"):
        reply = ann.api.get(path, {"after": after})
        assert (reply.status_code, reply.json()["code"]) == (410, "cursor_expired")
    for query in ({"after": "\0"}, {"wait": 61}, {"wait": "soon"}):
        assert bo.api.get(path, query).status_code == 400


def test_a_move_reads_only_its_own_sessions_records_again_and_a_quiet_campaign_none(campaign, ann, bo, cy):
    old, story = (Evening.start("story", ann, bo, cy, pace="post") for _ in range(2))
    for each in (old, story):
        each.do(ann, "proclaim", text="We are in a shoe")
    mirror = Mirror(cy.api, campaign, only=["canon"])

    def entries_read():
        with CaptureQueriesContext(connection) as made:
            changes = mirror.ask()
        lists = [each["sql"] for each in made if each["sql"].startswith('SELECT "characters_entry"')]
        return len(lists), {resource.rpartition("/")[2] for resource, _, _ in changes}

    assert entries_read() == (0, set())
    marks = set(WriteMark.objects.values_list("token"))
    story.do(bo, "proclaim", text="It is laced shut")
    assert set(WriteMark.objects.values_list("token")) == marks
    assert entries_read() == (1, {"entries", "sessions"})
    Text.objects.filter(session=old.id).update(hidden=True)
    assert entries_read() == (1, {"entries"})


LEFT_OUT = {"tokens/", "me/absences/", "me/devices/", "decks/{}/versions/", "webhooks/{}/deliveries/"}
"""An account's own lists, and the histories under one row."""


def test_every_paged_list_of_a_campaign_is_covered():
    paths = json.loads((ROOT / "docs/openapi.json").read_text())["paths"]
    paged = {
        re.sub(r"\{\w+\}", "{}", path.removeprefix("/api/v1/"))
        for path, operations in paths.items()
        if {"cursor", "limit"}
        <= {each.get("name") for each in operations.get("get", {}).get("parameters", ())}
    }
    covered = {each.path.format(campaign="{}", session="{}") for each in resources().values()}
    assert paged - covered == LEFT_OUT


def test_a_row_of_a_list_that_spans_campaigns_says_where_it_belongs():
    for resource in resources().values():
        if "{" not in resource.path and resource.path != "campaigns/":
            fields = resource.view.cls(action="list").get_serializer_class()().fields
            assert {"id", "session" if resource.by_session else "campaign"} <= fields.keys(), resource.path
