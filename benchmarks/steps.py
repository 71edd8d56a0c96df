"""What a step costs on disk, on a socket and in CPU, against the release.  python -m benchmarks.steps"""

import argparse
import os
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.players import NAMES, Players, add_lore
from benchmarks.released import RELEASED, server_of
from tests.support.server import Server

STEPS, LATE = 1100, 300


class Evening(NamedTuple):
    game: str
    people: int
    lore: int = 0


EVENINGS = {
    "story": Evening("story", 8),
    "canon": Evening("story", 8, lore=60),
    "race": Evening("board", 4),
    "fight": Evening("combat", 2),
}


class Cost(NamedTuple):
    """Of one step."""

    stored: float
    sent: float
    """To each socket, in the evening's last steps."""
    cpu_ms: float


def stored_bytes(server: Server) -> int:
    [(size,)] = server.sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    return int(size)


def cpu_ms(server: Server) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")


def measure(server: Server, evening: Evening) -> Cost:
    """A game that ends early is followed by another."""
    group = server.group(*NAMES[: evening.people])
    add_lore(group, evening.lore)
    stored, steps, late, sent, cpu = stored_bytes(server), 0, 0, 0.0, 0.0
    while steps < STEPS:
        with Players(group, group.start(evening.game)) as players:
            players.play(STEPS - LATE - steps)
            seq, began = players.seq, cpu_ms(server)
            sent -= sum(seat.bytes for seat in players.seats)
            players.play(STEPS - steps)
            sent += sum(seat.bytes for seat in players.seats)
            cpu += cpu_ms(server) - began
            steps, late = steps + players.seq, late + players.seq - seq
    return Cost((stored_bytes(server) - stored) / steps, sent / evening.people / late, cpu / late)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("evenings", nargs="*", default=list(EVENINGS))
    missed = False
    print("| a step of | stored, bytes | ratio | sent to a socket, bytes | ratio | CPU, ms | ratio |")
    print("|---" * 7 + "|")
    with server_of(RELEASED) as released, server_of(None) as present:
        for name in parser.parse_args().evenings:
            then, now = measure(released, EVENINGS[name]), measure(present, EVENINGS[name])
            cells = [
                f"{a:,.{places}f} → {b:,.{places}f} | {b / a:.2f}"
                for a, b, places in zip(then, now, (0, 0, 1), strict=True)
            ]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)
            missed |= now.stored > (1500 if EVENINGS[name].game == "story" else then.stored / 3)
            missed |= name == "canon" and (now.sent > then.sent / 10 or now.cpu_ms > then.cpu_ms / 3)
    sys.exit("A target was missed." if missed else 0)


if __name__ == "__main__":
    main()
