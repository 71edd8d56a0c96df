"""The two servers under test, each started with a plan of tables."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg

from tests.support.processes import Process, free_port
from tests.support.server import Server, environment, make_database

HERE = Path(__file__).parent
Plan = list[tuple[int, int]]
"""Groups of tables: how many, and how many moves each has had."""
Tables = list[dict[str, Any]]


class Side:
    name: str
    program: Process
    port: int
    groups: list[Tables]
    place: Path | str | None
    """Where it stores: a folder or a database's URL."""

    def _job(self, tables: Tables, **job: Any) -> str:
        return json.dumps({"side": self.name, "port": self.port, "tables": tables, **job})

    def play(self, tables: Tables, most_moves: int, warm_moves: int = 4) -> dict[str, float]:
        job = self._job(tables, seconds=6, mostMoves=most_moves, warmMoves=warm_moves)
        done = subprocess.run(
            ["node", HERE / "load.js"], input=job, stdout=subprocess.PIPE, text=True, check=True
        )
        measured: dict[str, float] = json.loads(done.stdout)
        return measured

    @contextmanager
    def idle_sockets(self, tables: Tables, count: int) -> Iterator[None]:
        seated = [tables[n % len(tables)] for n in range(count // 4)]
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(["node", HERE / "load.js"], **pipes) as client:
            assert client.stdin and client.stdout
            try:
                client.stdin.write(self._job(seated, idle=True))
                client.stdin.close()
                assert client.stdout.readline() == "ready\n"
                time.sleep(3)
                yield
                assert client.poll() is None, "an idle socket was closed"
            finally:
                client.kill()

    def megabytes(self) -> float:
        status = Path(f"/proc/{self.program.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024

    def stored_bytes(self) -> int:
        if isinstance(self.place, str):
            with psycopg.connect(self.place) as connection:
                return int(next(connection.execute("SELECT pg_database_size(current_database())"))[0])
        files = self.place.rglob("*") if self.place else ()
        return sum(path.stat().st_size for path in files if path.is_file() and "-wal" not in path.name)


class Ours(Side):
    name = "ours"

    def __init__(self, folder: Path, plan: Plan, database_url: str = "", redis_url: str = "") -> None:
        data = folder / "data"
        variables = {
            "WICKED_SETTINGS": "config.settings",
            "DATABASE_URL": database_url,
            "REDIS_URL": redis_url,
        }
        make_database(data, **variables)
        seeding = [sys.executable, "-m", "benchmarks.moves.seed", json.dumps(plan)]
        env = environment(data, DJANGO_SETTINGS_MODULE="config.settings", **variables)
        self.groups = json.loads(subprocess.run(seeding, env=env, stdout=subprocess.PIPE, check=True).stdout)
        self.program = server = Server(data, **variables).start()
        self.port, self.place = server.port, database_url or data


class Rival(Side):
    name = "rival"

    def __init__(self, folder: Path, plan: Plan, store: str, database_url: str = "") -> None:
        self.port = free_port()
        self.place = {"memory": None, "files": folder / "matches", "postgres": database_url}[store]
        self.program = Process(folder / "rival.log")
        command = ["node", HERE / "rival.js", store, self.place, self.port, json.dumps(plan)]
        self.program.launch(command, env=environment(folder, NODE_ENV="production"))
        self.program.wait_until_it_says("\nready")
        self.groups = json.loads(self.program.log.split("tables ")[-1].splitlines()[0])
