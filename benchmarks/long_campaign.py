"""A long campaign against one a tenth its size, on SQLite.  python -m benchmarks.long_campaign

A story is really played, and SQL then repeats its rows. Each campaign has a database of its own.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

DATA = tempfile.TemporaryDirectory(prefix="wicked-long-")
os.environ |= {
    "WICKED_DATA_DIR": DATA.name,
    "WICKED_RATE_LIMITS": "off",
    "DJANGO_SETTINGS_MODULE": "config.settings",
}
os.environ.pop("DATABASE_URL", None)
os.environ.pop("REDIS_URL", None)

import django  # noqa: E402

django.setup()

from django.conf import settings  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.db.models import Max  # noqa: E402

from campaigns.models import GameSession, Placing, Result, Seat, Step, Text  # noqa: E402
from campaigns.play.history import steps_between  # noqa: E402
from characters.models import Entry, Scene  # noqa: E402
from tests.support.cast import Person, make_campaign  # noqa: E402
from tests.support.tables import Table  # noqa: E402

ENTRIES, ROUNDS, MOST_RATIO, MOST_MB = 1000, 15, 1.5, 200
EXPORT = """
import django.core.management, re, sys
django.setup()
django.core.management.call_command("export_campaign", *sys.argv[1:])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def entries_in(session):
    return sum(
        len(step.events) for step in steps_between(session, 0, GameSession.objects.get(pk=session).seq)
    )


def copy_rows(model, where, times=1, **changes):
    """`changes` are SQL, in which `lap` counts the copies from 0."""
    columns = [
        field.column for field in model._meta.concrete_fields if field.column != "id" or "id" in changes
    ]
    values = ", ".join(changes.get(each, f'"{each}"') for each in columns)
    names = ", ".join(f'"{each}"' for each in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE laps(lap) AS (SELECT 0 UNION SELECT lap + 1 FROM laps LIMIT {times}) "
            f"INSERT INTO {model._meta.db_table} ({names}) "
            f"SELECT {values} FROM laps CROSS JOIN {model._meta.db_table} WHERE {where}"
        )
        return cursor.lastrowid


def repeat(played, entries):
    """A new session whose log is that of `played`, over and over, until it has this many entries."""
    pk, times = uuid.uuid4(), -(-entries // played.entries)
    old, new, seq = f"session_id = '{played.pk.hex}'", f"'{pk.hex}'", f"seq + lap * {played.seq}"
    number = GameSession.objects.aggregate(last=Max("number"))["last"] + 1
    copy_rows(GameSession, f"id = '{played.pk.hex}'", id=new, number=str(number), seq=str(played.seq * times))
    copy_rows(Seat, old, session_id=new)
    copy_rows(Step, old, times, session_id=new, seq=seq, key="''")
    copy_rows(Text, old, times, session_id=new, seq=seq, number=f"number + lap * {played.texts.count()}")
    scene = copy_rows(Scene, f"{old} AND number = 1", session_id=new)
    copy_rows(Entry, old, times, session_id=new, seq=seq, scene_id=str(scene))
    if hasattr(played, "result"):
        result = copy_rows(Result, old, session_id=new)
        copy_rows(Placing, f"result_id = {played.result.pk}", result_id=str(result))
    return pk


def play(people, entries, finish):
    table = Table.start("story", *people)
    table.play(lambda _: entries_in(table.id) >= entries)
    if finish:
        table.end(people[0])
        table.play()
    session = GameSession.objects.get(pk=table.id)
    session.entries = entries_in(session.pk)
    return session


@transaction.atomic
def grow(played, sessions):
    for _ in range(sessions - GameSession.objects.count()):
        repeat(played, ENTRIES)


def reword(session, words):
    text = session.texts.get(number=1)
    text.words = words
    text.save()


def joining(session):
    api = f"/api/v1/sessions/{session}/"
    return [f"/sessions/{session}/", api, f"{api}events/?before=999999999"]


def cpu_ms(client, sides):
    """The median for each side, which is a database and some paths. The sides take turns."""
    taken = [[] for _ in sides]
    for _ in range(ROUNDS):
        for times, (database, paths) in zip(taken, sides, strict=True):
            connection.close()
            connection.settings_dict["NAME"] = database
            client.get("/api/v1/me/")
            began = time.process_time()
            statuses = {client.get(path).status_code for path in paths}
            times.append((time.process_time() - began) * 1000)
            if statuses != {200}:
                sys.exit(f"{paths} answered {statuses}")
    return [statistics.median(times) for times in taken]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=500)
    sessions = parser.parse_args().sessions
    settings.ALLOWED_HOSTS = ["testserver"]
    call_command("migrate", verbosity=0, skip_checks=True)
    campaign = make_campaign()
    people = [Person(name, campaign) for name in ("ann", "bo", "cy")]
    played, short = play(people, 100, finish=True), play(people, 50, finish=False)
    reword(short, "A lone walrus")
    client, long, small = people[0].site, connection.settings_dict["NAME"], Path(DATA.name, "small.sqlite3")
    grow(played, sessions // 10 + 2)
    connection.close()
    shutil.copy(long, small)
    grow(played, sessions + 2)
    reword(short, "A goat appears")
    with transaction.atomic():
        endless = repeat(short, sessions * 100)
    reword(short, "A lone walrus")
    counts = ", ".join(
        f"{each.objects.count():,} {each._meta.verbose_name_plural}" for each in (Step, Text, Entry)
    )
    each = -(-ENTRIES // played.entries) * played.entries
    print(f"{sessions} sessions of {each:,} log entries, and three more: {counts}", flush=True)

    front = campaign.get_absolute_url()
    alike = {
        "open the campaign": [front],
        "open the timeline": [f"{front}chronicle/"],
        "join a table": joining(short.pk),
        "search, common word": [f"{front}chronicle/search/?q=goat"],
        "search, rare word": [f"{front}chronicle/search/?q=walrus"],
    }
    trials = {name: [(small, paths), (long, paths)] for name, paths in alike.items()}
    trials[f"join, log of {short.entries} / {sessions * 100:,}"] = [
        (long, joining(short.pk)),
        (long, joining(endless)),
    ]
    missed = False
    for name, sides in trials.items():
        before, after = cpu_ms(client, sides)
        missed |= after / before > MOST_RATIO
        print(f"{name:28} {before:6.1f} ms {after:6.1f} ms  x{after / before:.2f}", flush=True)
    for flags in (["--as-member"], []):
        file = Path(DATA.name, f"export{len(flags)}.zip")
        command = [sys.executable, "-c", EXPORT, str(campaign.pk), str(file), *flags]
        peak = int(subprocess.check_output(command).split()[-1]) / 1024
        missed |= peak > MOST_MB
        print(
            f"export {' '.join(flags):21} {peak:.0f} MB at most, for {file.stat().st_size >> 20} MB",
            flush=True,
        )
    sys.exit("A target was missed." if missed else 0)


if __name__ == "__main__":
    main()
