"""What the change feed costs one follower, in a young campaign and an old one.  python -m benchmarks.feed

The old one is the young one with ten times the sessions and pages. It runs on SQLite.
"""

import statistics
import time
from itertools import count

from benchmarks.long_campaign import play, repeat
from benchmarks.world import add_pages, move, timed

# isort: split
from django.conf import settings
from django.core.management import call_command
from django.db import transaction

from campaigns.changes.models import Follower
from campaigns.world.models import Page
from characters.models import Entry
from tests.support.cast import Person, make_campaign
from tests.support.tables import Table

SIZES, LOG_ENTRIES = ((15, 500), (150, 5000)), 400


def measure(ann, follower, table):
    """The CPU milliseconds of the request that follows each kind of write."""
    here, cursor, numbers = f"campaigns/{ann.member.campaign_id}", {}, count()
    page = f"pages/{Page.objects.filter(figure='').latest('pk').pk}/"

    def ask():
        reply = follower.api.get(f"{here}/changes/", cursor)
        cursor["after"] = reply.json()["cursor"]
        return reply

    def after(write, rounds=3):
        return statistics.median((write(), timed(time.process_time, ask))[1] for _ in range(rounds))

    def new_page():
        ann.api.post("pages/", {"campaign": ann.member.campaign_id, "title": f"New {next(numbers)}"})

    return {
        "the first cursor": after(Follower.objects.all().delete, 1),
        "nothing new": after(lambda: None),
        "a line, and its undo": after(lambda: move(table)),
        "a page's new body": after(lambda: ann.api.patch(page, {"body": f"Edit {next(numbers)}"})),
        "a new page": after(new_page, 1),
        "a member's new name": after(
            lambda: ann.api.patch(f"{here}/members/ann/", {"name": f"A{time.time()}"}), 1
        ),
    }


def main():
    settings.ALLOWED_HOSTS = ["testserver"]
    call_command("migrate", verbosity=0, skip_checks=True)
    campaign = make_campaign()
    ann, bo, _ = people = [Person(name, campaign) for name in ("ann", "bo", "cy")]
    played, table = play(people, 100, finish=True), Table.start("story", *people, clock=0)
    bo.api.get(f"campaigns/{campaign.pk}/changes/")
    had = 0
    for sessions, pages in SIZES:
        with transaction.atomic():
            for _ in range(sessions - campaign.sessions.count()):
                repeat(played, LOG_ENTRIES)
        add_pages(ann.member, range(had, had := pages))
        print(f"{sessions} sessions, {Entry.objects.count():,} entries, {pages:,} pages", flush=True)
        for name, ms in measure(ann, bo, table).items():
            print(f"  {name:24} {ms:8.0f} ms", flush=True)


if __name__ == "__main__":
    main()
