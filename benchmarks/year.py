"""A year's archive, and a quiet table during each heavy job.  python -m benchmarks.year

One evening is really played, and SQL repeats its rows for the other weeks.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from benchmarks.players import NAMES, Players, add_lore
from benchmarks.released import server_of
from tests.support.client import Group
from tests.support.server import Server

STEPS, MOST_MB, MOST_RATIO = 1100, 40, 3
SECONDS, BETWEEN_MOVES = 15, 0.04
WEEK = 10**6
"""How far each week's ids are from the last one's."""


def play_evening(group: Group) -> None:
    add_lore(group, 60)
    with Players(group, session := group.start("story")) as players:
        players.play(STEPS)
        group.owner.post(f"sessions/{session}/end/")
        players.play(2 * STEPS)
    while not group.owner.snapshot(session)["result"]:
        time.sleep(0.1)


def repeat_evening(server: Server, times: int) -> None:
    """The site has no other session yet."""
    links = server.sql('SELECT name, "from", "table" FROM sqlite_master, pragma_foreign_key_list(name)')
    played = [table for table, column, _ in links if column == "session_id"]
    lasting = {table for table, column, _ in links if column == "campaign_id"} - {"campaigns_result"}
    played = [table for table in played if table not in {*lasting, "campaigns_due"}]
    tables = ["campaigns_gamesession", *played, "campaigns_placing"]
    for table in tables:
        changes = {
            column: f"{column} + week * {WEEK}" for t, column, to in links if t == table and to in tables
        }
        changes |= {"id": f"id + week * {WEEK}", "session_id": "printf('%032x', week)"}
        if table == tables[0]:
            changes = {"id": changes["session_id"], "number": "number + week"}
        columns = (name for (name,) in server.sql(f"SELECT name FROM pragma_table_info('{table}')"))
        values = ", ".join(changes.get(name, f'"{name}"') for name in columns)
        server.sql(
            f"WITH RECURSIVE weeks(week) AS (SELECT 1 UNION SELECT week + 1 FROM weeks LIMIT {times}) "
            f"INSERT INTO {table} SELECT {values} FROM weeks CROSS JOIN {table}"
        )


def latencies_during(quiet: Players, job: Callable[[], Any]) -> tuple[list[float], float]:
    """Of the quiet table's moves, in milliseconds; and the seconds that the job took."""
    taken, began = [], time.monotonic()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(job)
        while not running.done():
            sent = time.perf_counter()
            quiet.move()
            taken.append((time.perf_counter() - sent) * 1000)
            time.sleep(BETWEEN_MOVES)
        running.result()
    return taken, time.monotonic() - began


def heavy_jobs(server: Server, group: Group, sizes: dict[str, int]) -> dict[str, Callable[[], Any]]:
    owner, made = group.owner, {}

    def export() -> None:
        made["zip"] = owner.http.get(f"campaigns/{group.campaign}/export/").raise_for_status().content
        sizes["a member's"] = len(made["zip"])

    def import_it() -> None:
        made["campaign"] = owner.http.post("campaigns/import/", content=made["zip"], timeout=600).json()
        assert "id" in made["campaign"], made["campaign"]

    def delete() -> None:
        owner.delete(f"campaigns/{made['campaign']['id']}/")
        while server.sql("SELECT 1 FROM campaigns_campaign WHERE deleted_at IS NOT NULL"):
            time.sleep(0.5)

    def test_a_deck() -> None:
        deck, other = (each["id"] for each in owner.every("decks/", campaign=group.campaign)[:2])
        test = owner.post("deck-tests/", campaign=group.campaign, deck=deck, opponents=[other], fights=1000)
        time.sleep(SECONDS)
        owner.http.post(f"deck-tests/{test['id']}/stop/")

    def play_bots() -> None:
        for _ in range(30):
            group.start("board", seats=[{"bot": "steady"}] * 4, bot_delay=0)
        time.sleep(SECONDS)

    return {
        "none": lambda: time.sleep(2 * SECONDS),
        "export": export,
        "import": import_it,
        "deletion": delete,
        "a deck test": test_a_deck,
        "30 tables of bots": play_bots,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--evenings", type=int, default=52)
    evenings, sizes, ratios = parser.parse_args().evenings, {}, []
    with server_of(None) as server:
        play_evening(group := server.group(*NAMES[:5]))
        repeat_evening(server, evenings - 1)
        [(steps,)] = server.sql("SELECT count(*) FROM campaigns_step")
        server.run("export", group.campaign, file := server.data_dir / "year.zip")
        sizes["the operator's"] = file.stat().st_size
        others = server.group(*NAMES[:4])
        print("| job | seconds | moves | p50 ms | p99 ms | against none |\n" + "|---" * 6 + "|")
        with Players(others, others.start("board", stall_rule=False)) as quiet:
            for name, job in heavy_jobs(server, group, sizes).items():
                taken, seconds = latencies_during(quiet, job)
                cuts = statistics.quantiles(taken, n=100, method="inclusive")
                ratios.append(cuts[98])
                cells = f"{seconds:.0f} | {len(taken)} | {cuts[49]:.1f} | {cuts[98]:.1f}"
                print(f"| {name} | {cells} | {ratios[-1] / ratios[0]:.1f} |", flush=True)
    for whose, size in sizes.items():
        print(f"Of {steps:,} steps, {whose} archive takes {size / 10**6:.1f} MB.")
    missed = max(ratios) > MOST_RATIO * ratios[0] or max(sizes.values()) > MOST_MB * 10**6
    sys.exit("A target was missed." if missed else 0)


if __name__ == "__main__":
    main()
