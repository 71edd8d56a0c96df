"""The real `wicked-table` command, in processes of its own."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psycopg

from config.cli.schema import MAKE_TABLES
from tests.support.client import Account, Group, web_client
from tests.support.processes import PATIENCE, Process, free_port

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("campaigns", "characters", "boards", "decks")
SOURCE = ("config", *PACKAGES)
COMMAND = [sys.executable, "-P", "-m", "config"]
DATABASE = "wicked-table.sqlite3"


def environment(data_dir, **variables):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("WICKED_", "DJANGO_"))}
    ours = {
        "PYTHONPATH": ROOT,
        "WICKED_DATA_DIR": data_dir,
        "WICKED_SETTINGS": "tests.support.server_settings",
        "WICKED_RATE_LIMITS": "off",
    }
    return inherited | {name: str(value) for name, value in (ours | variables).items()}


def wicked_table(data_dir, *arguments, check=True, command=COMMAND, **variables):
    done = subprocess.run(
        [*command, *map(str, arguments)],
        env=environment(data_dir, **variables),
        cwd=Path(data_dir).parent,
        capture_output=True,
        text=True,
        timeout=3 * PATIENCE,
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def make_database(data_dir, **variables):
    """As a first start does."""
    wicked_table(data_dir, "manage", "shell", "--no-imports", "--command", MAKE_TABLES, **variables)


class Server(Process):
    """`wicked-table serve`. It keeps its port and its data over `stop`, `kill`, `start` and `restart`."""

    def __init__(self, data_dir, *flags, command=COMMAND, **variables):
        self.port = free_port()
        super().__init__(data_dir.parent / f"server-{self.port}.log")
        self.url = f"http://127.0.0.1:{self.port}"
        self.data_dir, self.flags, self.command, self.variables = data_dir, flags, command, variables

    def start(self):
        self.launch(
            [*self.command, "serve", "--port", self.port, *self.flags],
            env=environment(self.data_dir, **self.variables),
            cwd=self.data_dir.parent,
        )
        self.wait_until_it_says("Wicked Table is at")
        with web_client(self.url) as http:
            return self.wait_until(lambda: http.get("/static/admin/css/base.css"))

    def run(self, *arguments, check=True):
        """Another `wicked-table` command on the same data."""
        variables = {"WICKED_PORT": self.port, **self.variables}
        return wicked_table(self.data_dir, *arguments, check=check, command=self.command, **variables)

    def shell(self, code):
        """Runs Python with the server's models at hand, and returns what it printed."""
        return self.run("manage", "shell", "--verbosity=0", "--command", code).stdout.strip()

    def sql(self, statement):
        """Looks into the server's database, whichever kind it is."""
        if url := self.variables.get("DATABASE_URL"):
            connection = psycopg.connect(url, autocommit=True)
        else:
            connection = sqlite3.connect(self.data_dir / DATABASE, timeout=60, isolation_level=None)
        with closing(connection):
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def account(self, name="ann", invite=None):
        return Account.sign_up(self.url, name, invite)

    def group(self, *names):
        """A new campaign, owned by the first of these new accounts."""
        return Group(self.url, names or ("ann", "bo", "cy", "di"))


class Worker(Process):
    """`wicked-table worker`, on a server's database and Redis."""

    def __init__(self, server, **variables):
        super().__init__(server.data_dir.parent / f"worker-{free_port()}.log")
        self.server = server
        self.variables = (
            {"WICKED_LOG_LEVEL": "info", "WICKED_PORT": server.port} | server.variables | variables
        )

    def start(self):
        folder = self.server.data_dir
        command = [*self.server.command, "worker"]
        self.launch(command, env=environment(folder, **self.variables), cwd=folder.parent)
        return self.wait_until_it_says(" ready.", times=2)


def refusal(done):
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr
