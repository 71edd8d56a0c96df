"""A world of 5,000 pages against one of 500, on SQLite.  python -m benchmarks.world

The large one is the small one with more pages, in a database of its own. Every page links to one person and
says his name, and one in ten is an open thread, so what is opened and searched for grows with the world.
"""

import argparse
import random
import shutil
import statistics
import sys
import threading
import time
from functools import partial
from pathlib import Path

from benchmarks.long_campaign import DATA, MOST_RATIO, ROUNDS

# isort: split
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction

from campaigns.world.services.drafts import Draft
from campaigns.world.services.pages import write_drafts, write_page
from tests.support.archives import zipped
from tests.support.cast import Person, make_campaign
from tests.support.rows import bulk_session
from tests.support.tables import Table

SMALL, LARGE, NOTES = 500, 5000, 1000
LONGEST_WAIT_MS = 500
HUB, LINE = "Old Aldo", "Old Aldo demands a toll"
WORDS = "goat bridge toll damp cave king lantern debt moss bishop river tower soup ladder oath rat".split()  # noqa: SIM905


def note(number):
    """A title and a body of about 120 words, with four links."""
    rng = random.Random(number)
    links = (f"[[Old {rng.randrange(number + 1)}]]" for _ in range(3))
    paragraphs = (f"{' '.join(rng.choices(WORDS, k=30))} {link}." for link in (f"[[{HUB}]]", *links))
    return f"Old {number}", "\n\n".join(paragraphs)


def add_pages(member, numbers):
    kinds = ["thread", *["place"] * 9]
    drafts = (Draft(None, title=note(n)[0], body=note(n)[1], kind=kinds[n % 10]) for n in numbers)
    write_drafts(member, list(drafts))


def timed(clock, send):
    began = clock()
    reply = send()
    if reply.status_code >= 300:
        sys.exit(f"{reply.request['PATH_INFO']} answered {reply.status_code}")
    return (clock() - began) * 1000


def move(table, clock=time.process_time):
    """The time of a line that names a page. It is then undone, so that the next is the same move."""
    first = table.snapshot(table.people["ann"])
    writer = table.people[first["seats"][first["waiting_for"][0]]["user"]]
    taken = timed(clock, partial(table.send, writer, table.offer(writer, "proclaim"), {"text": LINE}))
    return taken, timed(clock, partial(table.send, writer, table.offer(writer, "table.undo")))


def compare(trial, databases, person):
    """The median CPU time in each database. They take turns."""
    taken = [[] for _ in databases]
    for _ in range(ROUNDS):
        for times, database in zip(taken, databases, strict=True):
            connection.close()
            connection.settings_dict["NAME"] = database
            person.api.get("me/")
            times.append(trial())
    return [statistics.median(times) for times in taken]


def moves_during_import(table, importer):
    """The waits of a table's moves by the wall clock: alone, and while another campaign imports a vault."""
    alone = [each for _ in range(ROUNDS) for each in move(table, time.perf_counter)]
    vault = zipped({f"{title}.md": body for title, body in map(note, range(NOTES))})
    path, replies = f"campaigns/{importer.member.campaign_id}/pages/import/", []
    send = partial(importer.api.post, path, vault, content_type="application/zip")
    thread = threading.Thread(target=lambda: replies.append(send()))
    thread.start()
    during = []
    while thread.is_alive():
        during += move(table, time.perf_counter)
        thread.join(0.1)
    if [each.json().get("pages") for each in replies] != [NOTES]:
        sys.exit("The import failed.")
    return alone, during


def compare_sizes(table, ann):
    """Prints each ratio, and returns whether any missed its target."""
    campaign = ann.member.campaign
    ann.site.get("/")
    with transaction.atomic():
        bulk_session(campaign, *[LINE, "The goat looks on"] * 200)
    hub = write_page(ann.member, None, title=HUB, kind="person", body=note(SMALL // 2)[1])
    add_pages(ann.member, range(SMALL))
    large, small = connection.settings_dict["NAME"], Path(DATA.name, "small.sqlite3")
    connection.close()
    shutil.copy(large, small)
    add_pages(ann.member, range(SMALL, LARGE))

    own = f"/api/v1/campaigns/{campaign.pk}/"
    search = f"{campaign.get_absolute_url()}chronicle/search/?q="
    paths = {
        "open the page that all link to": f"/pages/{hub.pk}/",
        "read it by the API": f"/api/v1/pages/{hub.pk}/",
        "open another page": f"/pages/{hub.pk + SMALL // 2}/",
        "search for a name in every page": f"{search}aldo",
        "search for a common word": f"{search}goat",
        "search for one page": f"{search}old+499",
        "search for it by the API": f"{own}find/?q=old+499",
        "complete a name": f"{own}pages/complete/?q=ol",
    }
    trials = {
        name: partial(timed, time.process_time, partial(ann.site.get, path)) for name, path in paths.items()
    }
    trials["a story move that names a page"] = lambda: move(table)[0]
    missed = False
    print(f"{'pages':34} {SMALL:9,} {LARGE:9,}")
    for name, trial in trials.items():
        before, after = compare(trial, [small, large], ann)
        missed |= after / before > MOST_RATIO
        print(f"{name:34} {before:6.1f} ms {after:6.1f} ms  x{after / before:.2f}", flush=True)
    return missed


def import_beside(table, ann):
    alone, during = moves_during_import(table, Person(ann.user.username, make_campaign("Another")))
    for name, waits in (("alone", alone), (f"while {NOTES:,} notes are imported", during)):
        print(
            f"{len(waits)} moves {name}: median {statistics.median(waits):.0f} ms, most {max(waits):.0f} ms"
        )
    return max(during) > LONGEST_WAIT_MS


def main():
    parts = {"sizes": compare_sizes, "import": import_beside}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    settings.ALLOWED_HOSTS = ["testserver"]
    call_command("migrate", verbosity=0, skip_checks=True)
    campaign = make_campaign()
    people = [Person(name, campaign) for name in ("ann", "bo", "cy")]
    table = Table.start("story", *people, clock=0)
    move(table)
    missed = [part(table, people[0]) for name, part in parts.items() if only in (None, name)]
    sys.exit("A target was missed." if any(missed) else 0)


if __name__ == "__main__":
    main()
