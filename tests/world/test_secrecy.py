"""A secret page is its author's alone. The secrets are scrambled, and nobody else's replies may change."""

import re
import time

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.chronicle.services import public_links
from campaigns.models import User
from campaigns.people.services import accounts, membership
from campaigns.webhooks.models import Delivery
from campaigns.world.models import Page, PageRevision
from campaigns.world.services import images, pages, threads
from tests.permissions.declaring import World
from tests.permissions.routes import world_pages
from tests.permissions.trials import Trial, undone, url_list
from tests.support.api_calls import ROUTES, never_call_out, rolled_back
from tests.support.archives import download, unzipped
from tests.support.images import picture_file
from tests.support.tables import run_due
from tests.support.world_pages import change, links, listed, read, write

FRESH = re.compile(rb'\b[A-Za-z0-9]{64}\b|(?:data-now|nonce)="[^"]*"')
"""What is new each time that a page is drawn: its form's key, and the clock."""
RANDOM = re.compile("roll-|docs|push.key|changes")
"""These answer differently each time. The feed's changes are checked by themselves."""
ADMIN = ["index", *(f"world_{each}_changelist" for each in ("page", "image", "pin", "showing"))]


def keep_secrets(world, variant):
    """Cy's pages take the names of public and missing ones, link to them, and are spoken of in play."""
    cy, public = world.cy.member, world.a(world_pages.page)
    picture = images.upload(cy, picture_file(("red", "blue")[variant % 2]), "map.png")
    for title in [public.title, "the goat", "Al", f"Plot {variant}"] * variant:
        body = f"[[Al]] [[{public.title}]] ![[map.png]] " + "treachery " * variant
        page = pages.write_page(cy, None, title=title, body=body, secret=True, kind="person", picture=picture)
        pages.write_page(cy, page, title=f"{title} {variant}", aliases=[title])
    for number in range(2 * variant):
        debt = pages.write_page(cy, None, title=f"Al owes {number}", kind="thread", secret=True)
    threads.settle(cy, debt, "In secret")
    pages.delete_page(cy, page)
    run_due()


def requests_in(world):
    """Each request that only reads, as an owner, as the administrator, and by the public link."""
    for name, _, takes in list(url_list()):
        route = ROUTES[name]
        if ("GET" in route.methods or route.reads) and not RANDOM.search(name):
            trial = Trial(world, name, route, takes)
            # What only its sample's author may open is read by Bo, who is not Cy either.
            reader = world.bo if route.private else world.ann
            client = reader.api if trial.is_api else reader.site
            yield client, trial.url, None if "GET" in route.methods else trial.body
    root = Client()
    root.force_login(User.objects.create_superuser("root"))
    yield from ((root, reverse(f"admin:{name}"), None) for name in ADMIN)
    yield Client(), public_links.publish(world.ann.member).get_absolute_url(), None
    own = f"campaigns/{world.campaign.pk}/"
    yield world.ann.api, f"{own}pages/preview/", {"body": "[[the goat]] ![[Plot 1]] ![[map.png]]"}
    for query in ("", "treachery", "goat", "plot", "!"):
        yield from ((world.ann.api, f"{own}{path}/?q={query}", None) for path in ("find", "pages/complete"))


def seen(requests):
    replies = {"deliveries": Delivery.objects.count()}
    for client, url, body in requests:
        with undone(client):
            reply = client.get(url, follow=True) if body is None else client.post(url, body)
            content, keys = FRESH.subn(b"", reply.getvalue())
        replies[url, str(body)] = (reply.status_code, content, keys or reply.get("ETag"))
    return replies


@pytest.mark.long
def test_scrambling_the_secret_pages_changes_nothing_for_anyone_else(db, monkeypatch, settings):
    never_call_out(monkeypatch)
    settings.WICKED_RATE_LIMITS = False
    world = World()
    requests = list(requests_in(world))
    run_due()
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    monkeypatch.setattr(time, "time", now.timestamp)
    feed = f"campaigns/{world.campaign.pk}/changes/"
    cursor = world.ann.api.get(feed).json()["cursor"]
    without = seen(requests)
    for variant in (1, 2):
        with rolled_back():
            keep_secrets(world, variant)
            changed = [url for url, reply in seen(requests).items() if reply != without[url]]
            assert not changed, "\n".join(map(str, changed))
            assert world.ann.api.get(feed, {"after": cursor}).json()["results"] == []
            pages.reveal(world.cy.member, Page.objects.filter(secret=True).first())
            assert seen(requests[-9:]).items() - without.items()


def test_every_way_to_a_secret_page_is_a_404_for_an_owner(ann, bo, admin_client):
    plot = write(bo, "Plot", secret=True, kind="thread")
    page, revision = f"pages/{plot['id']}/", f"page-revisions/{PageRevision.objects.get().pk}/"
    tries = [
        *((ann.api.get, path) for path in (page, f"{page}mentions/", revision)),
        *((ann.api.post, f"{page}{deed}/") for deed in ("reveal", "settle", "reopen")),
        *((send, page) for send in (ann.api.patch, ann.api.put, ann.api.delete)),
        (ann.api.post, f"{revision}restore/"),
    ]
    assert {send(path).status_code for send, path in tries} == {404}
    assert "Plot" not in admin_client.get(f"/admin/world/page/{plot['id']}/change/", follow=True).text


def test_revealing_shows_the_page_and_its_links_but_not_its_drafts(ann, bo):
    note = write(ann, "Note", "[[Diary]]")
    diary = change(
        bo, write(bo, "Di is the traitor", "Di did it", secret=True), title="Diary", body="Somebody"
    )
    assert (links(read(ann, note)), links(read(bo, note))) == ([None], [diary["id"]])
    assert bo.api.post(f"pages/{diary['id']}/reveal/").status_code == 200
    assert links(read(ann, note)) == [diary["id"]]
    kept = [each.api.get("page-revisions/", {"page": diary["id"]}).json()["results"] for each in (ann, bo)]
    assert list(map(len, kept)) == [1, 3]
    archive = b"".join(unzipped(download(ann)).values())
    assert (b"Somebody" in archive, b"traitor" in archive, b"did it" in archive) == (True, False, False)


def test_a_page_goes_back_to_secret_only_while_nobody_else_has_written_on_it(ann, bo):
    slip, shared = write(bo, "Slip"), change(ann, write(bo, "Shared"), body="Mine too")
    assert ann.api.patch(f"pages/{slip['id']}/", {"secret": True}).status_code == 403
    assert [
        bo.api.patch(f"pages/{each['id']}/", {"secret": True}).status_code for each in (slip, shared)
    ] == [200, 403]
    assert [each["title"] for each in listed(ann)] == ["Shared"]


def test_secrets_wait_for_an_author_who_left_and_go_with_their_account(campaign, ann, bo):
    write(bo, "Plot", secret=True)
    pages.reveal(bo.member, pages.write_page(bo.member, None, title="Told", secret=True))
    membership.depart(bo.member)
    assert (listed(bo), [each["title"] for each in listed(ann)]) == ([], ["Told"])
    membership.admit(campaign, bo.user, "player")
    assert [each["title"] for each in listed(bo)] == ["Plot", "Told"]
    accounts.delete_account(bo.user)
    assert list(PageRevision.objects.values_list("page__title", "secret")) == [("Told", False)]
    assert Page.objects.count() == 1
