"""Our server beside boardgame.io's, in one run. It prints Markdown.

In a checkout, with Node and after `npm install` in this folder:
`python -m benchmarks.moves [embedded] [postgres] [long] [idle]`.
"""

import argparse
import resource
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import TypeVar

from benchmarks.moves.sides import Ours, Rival, Side
from tests.support.services import Postgres, Redis

RUNS = 3
TABLES = 50
AGE = 2_000
PLAN = [*[(TABLES, 0)] * RUNS, (TABLES, AGE)]
IDLE = 5_000
S = TypeVar("S", bound=Side)


class Bench(ExitStack):
    def folder(self) -> Path:
        return Path(self.enter_context(tempfile.TemporaryDirectory(prefix="wicked-benchmark-")))

    def run(self, side: S) -> S:
        self.callback(side.program.kill)
        return side


def verdict(what: str, ratio: float, *, least: float = 0, most: float = 0) -> None:
    target, met = (f"at least {least}", ratio >= least) if least else (f"at most {most}", ratio <= most)
    print(f"\n{what}: {ratio:.2f} times (target: {target}; {'met' if met else 'MISSED'})", flush=True)


def race(sides: dict[str, Side], targets: tuple[float, float]) -> dict[str, dict[str, float]]:
    """The first side is ours, and the second the one to beat. They take turns, so that noise hits all.

    Returns each one's figures for new matches.
    """
    stored = {name: side.stored_bytes() / (TABLES * AGE) for name, side in sides.items()}
    runs: dict[tuple[str, bool], list[dict[str, float]]] = {}
    for run in range(RUNS):
        for aged in (False, True):
            for name, side in sides.items():
                runs.setdefault((name, aged), []).append(side.play(side.groups[-1 if aged else run], 96))
    middle = {key: {n: median(each[n] for each in found) for n in found[0]} for key, found in runs.items()}
    print(
        "\n| server | new: moves/s | p50 ms | p99 ms | 2,000 in: moves/s | p50 ms | p99 ms | bytes a step |"
    )
    print("|---|---|---|---|---|---|---|---|")
    for name in sides:
        cells = [f"{middle[name, aged][n]:,.0f}" for aged in (False, True) for n in ("rate", "p50", "p99")]
        print(f"| {name} | {' | '.join(cells)} | {f'{stored[name]:,.0f}' if stored[name] else ''} |")
    ours, rival, *_ = sides
    for aged, what, least in zip((False, True), ("New matches", "2,000 moves in"), targets, strict=True):
        verdict(what, middle[ours, aged]["rate"] / middle[rival, aged]["rate"], least=least)
    return {name: middle[name, False] for name in sides}


def embedded(bench: Bench) -> None:
    sides: dict[str, Side] = {
        "ours, SQLite": bench.run(Ours(bench.folder(), PLAN)),
        "boardgame.io, flat files": bench.run(Rival(bench.folder(), PLAN, "files")),
        "boardgame.io, in memory": bench.run(Rival(bench.folder(), PLAN, "memory")),
    }
    ours, files, memory = race(sides, (1.75, 6)).values()
    verdict("New matches, against its in-memory store", ours["rate"] / memory["rate"], least=0.6)
    verdict("Our p99 in new matches, against its file store's", ours["p99"] / files["p99"], most=1)


def postgres(bench: Bench) -> None:
    database, redis = bench.enter_context(Postgres()), bench.enter_context(Redis(bench.folder()))
    sides: dict[str, Side] = {
        "ours, PostgreSQL and Redis": bench.run(
            Ours(bench.folder(), PLAN, database.new_database(), redis.url)
        ),
        "boardgame.io, PostgreSQL": bench.run(
            Rival(bench.folder(), PLAN, "postgres", database.new_database())
        ),
    }
    race(sides, (1, 5))


def long(bench: Bench) -> None:
    """One table at a time, so that a move's latency is its cost."""
    ours = bench.run(Ours(bench.folder(), [(1, 20_000), *[(1, 16)] * 9]))
    old, *young = ours.groups
    ours.play(old, 200)
    pairs = [(ours.play(each, 40)["p50"], ours.play(old, 40)["p50"]) for each in young]
    early, late = map(median, zip(*pairs, strict=True))
    verdict(f"A move at step 20,000 ({late:.2f} ms) against step 20 ({early:.2f} ms)", late / early, most=1.2)


def idle(bench: Bench) -> None:
    plan = [(1, 0), (IDLE // 4, 0)]
    memory, further = {}, {}
    for side in (bench.run(Ours(bench.folder(), plan)), bench.run(Rival(bench.folder(), plan, "memory"))):
        busy, quiet = side.groups
        alone = [side.play(busy, 1000, 100) for _ in range(RUNS)]
        before = side.megabytes()
        with side.idle_sockets(quiet, IDLE):
            memory[side.name] = (side.megabytes() - before) * 1000 / IDLE
            crowded = [side.play(busy, 1000, 100) for _ in range(RUNS)]
            # The first sockets may fill heap that setting up left free. These find none.
            before = side.megabytes()
            with side.idle_sockets(quiet, IDLE):
                further[side.name] = (side.megabytes() - before) * 1000 / IDLE
        if side.name == "ours":
            (a50, a99), (c50, c99) = (
                [median(r[n] for r in runs) for n in ("p50", "p99")] for runs in (alone, crowded)
            )
            what = f"Latency, 5,000 idle ({c50:.2f} ms; p99 {c99:.2f}) against none ({a50:.2f}; {a99:.2f})"
            verdict(what, c50 / a50, most=1.2)
    what = (
        f"Memory per 1,000 idle sockets ({memory['ours']:.0f} MB) against its own ({memory['rival']:.0f} MB)"
    )
    print(f"\n{what}: {memory['ours'] / memory['rival']:.2f} times")
    print("\nFor 5,000 more at the same tables: ours {ours:.0f} MB, its own {rival:.0f} MB".format(**further))


PARTS: dict[str, Callable[[Bench], None]] = {each.__name__: each for each in (embedded, postgres, long, idle)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := set(parts) - PARTS.keys():
        parser.error(f"there is no part called {unknown.pop()}")
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4 * IDLE), hard))
    for part in parts:
        with Bench() as bench:
            PARTS[part](bench)
