"""What a step costs on disk, on a socket and in CPU, against the release.  python -m benchmarks.steps"""

import argparse
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from benchmarks.players import NAMES, Players, add_lore
from benchmarks.released import RELEASED, server_of
from tests.support.server import Server

STEPS, LATE, TURN = 1100, 300, 25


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


class Side(ExitStack):
    """One server's evening. A game that ends early is followed by another."""

    def __init__(self, server: Server, evening: Evening) -> None:
        super().__init__()
        self.server, self.evening = server, evening
        self.group = server.group(*NAMES[: evening.people])
        add_lore(self.group, evening.lore)
        self.stored_at_first = stored_bytes(server)
        self.earlier_steps = self.counted = 0
        self.sent = self.cpu_ms = 0.0
        self.players = self._new_game()

    def _new_game(self) -> Players:
        return self.enter_context(Players(self.group, self.group.start(self.evening.game)))

    def play(self, until: int, *, counting: bool) -> None:
        while self.earlier_steps + self.players.seq < until:
            if not self.players.playing:
                self.close()
                self.earlier_steps, self.players = self.earlier_steps + self.players.seq, self._new_game()
            seq, sent, cpu = self.players.seq, self.players.bytes, cpu_ms(self.server)
            self.players.play(until - self.earlier_steps)
            if counting:
                self.counted += self.players.seq - seq
                self.sent += self.players.bytes - sent
                self.cpu_ms += cpu_ms(self.server) - cpu

    def cost(self) -> Cost:
        stored = (stored_bytes(self.server) - self.stored_at_first) / (self.earlier_steps + self.players.seq)
        return Cost(stored, self.sent / self.evening.people / self.counted, self.cpu_ms / self.counted)


def measure(servers: list[Server], evening: Evening) -> list[Cost]:
    """The servers take turns, so that a change in the machine's speed hits both."""
    with ExitStack() as stack:
        sides = [stack.enter_context(Side(server, evening)) for server in servers]
        for until in range(TURN, STEPS + 1, TURN):
            for side in sides:
                side.play(until, counting=until > STEPS - LATE)
        return [side.cost() for side in sides]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("evenings", nargs="*", default=list(EVENINGS))
    missed = False
    print("| a step of | stored, bytes | ratio | sent to a socket, bytes | ratio | CPU, ms | ratio |")
    print("|---" * 7 + "|")
    with server_of(RELEASED) as released, server_of(None) as present:
        for name in parser.parse_args().evenings:
            then, now = measure([released, present], EVENINGS[name])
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
