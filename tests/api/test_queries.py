"""No list makes more queries for more rows."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Member, Text
from campaigns.post.models import Device
from campaigns.web.pagination import ListPagination
from campaigns.webhooks.models import Delivery
from tests.permissions.declaring import session
from tests.permissions.routes.story import entry
from tests.permissions.routes.webhooks import webhook
from tests.support.api_calls import rolled_back
from tests.support.cast import user_called
from tests.support.rows import away, twin_of
from tests.support.tables import Table

FIXED = {"list_built_in_settings", "list_games", "list_webhook_event_types"}
NOT_A_LIST_OF_ROWS = "list_changes"


def measured(client, url):
    with CaptureQueriesContext(connection) as queries:
        reply = client.get(url)
    assert reply.status_code == 200, (url, reply.content)
    assert reply.json()["results"], url
    return len(queries), len(reply.content)


def test_every_list_takes_as_many_queries_for_more_rows(world, calls, monkeypatch):
    paged, paginate = [], ListPagination.paginate_queryset

    def noting_the_rows(self, *args, **kwargs):
        paged[:] = rows = paginate(self, *args, **kwargs)
        return rows

    monkeypatch.setattr(ListPagination, "paginate_queryset", noting_the_rows)
    people, asked = [world.bo, world.cy, world.di], {}
    story = Table(world.a(session).pk, people)
    shared = Table(world.a(entry).session_id, people)
    shared.play(until=lambda snapshot: snapshot["seq"] > 6)
    away(world.bo)
    Device.objects.create(user=world.bo.user, endpoint="nowhere", digest="0")
    Delivery.objects.create(webhook=world.a(webhook), type="webhook.test")

    def friends_awaited(*names):
        return f"sessions/{world.start('story', seats=[{'user': name} for name in names]).pk}/nudge/"

    story.play(until=lambda snapshot: snapshot["seq"] > 6)
    # These are not copies of a row.
    growers = {
        "list_campaigns": lambda: world.bo.api.post("campaigns/", {"name": "Another"}),
        "list_events": lambda: story.play(until=lambda snapshot: snapshot["seq"] > 20),
        "list_members": lambda: Member.objects.create(
            campaign=world.campaign, user=user_called("eve"), number=50
        ),
        "list_page_mentions": lambda: twin_of(Text.objects.filter(number=901).first()),
        "list_turns": lambda: world.start("story"),
        "list_absences": lambda: away(world.di),
        "list_awaited_friends": lambda: asked.update(url=friends_awaited("cy", "di", "ann")),
        "list_chapters": lambda: Table(world.start("pebbles").pk, people).play(),
        "list_standings_over_time": lambda: Table(world.start("pebbles").pk, people).play(),
        "list_public_events": lambda: shared.play(until=lambda snapshot: snapshot["seq"] > 14),
    }
    found = []
    for call in calls:
        if call.id.startswith("list_") and call.id not in {*FIXED, NOT_A_LIST_OF_ROWS}:
            with rolled_back():
                paged.clear()
                asked.update(url=call.url, client=world.ann.api if "webhook" in call.id else call.client)
                measured(**asked)
                queries, size = measured(**asked)
                if call.id in growers:
                    growers[call.id]()
                else:
                    for row in paged[:2]:
                        twin_of(row)
                more_queries, more_size = measured(**asked)
            if not (size < more_size and more_queries <= queries):
                found.append(f"{call.id}: {queries} queries for {size} bytes, {more_queries} for {more_size}")
    assert not found, "\n".join(found)
