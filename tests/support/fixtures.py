"""Fixtures for real servers, services and browsers, and the switches --all and --postgres."""

import fcntl
import gc
import hashlib
import os
import shutil
import sqlite3
from contextlib import ExitStack, closing

import pytest

from tests.support import browser as chromium
from tests.support.server import DATABASE, ROOT, Server, Worker, make_database
from tests.support.services import Postgres, Redis


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the long tests too, and fail on any skip")
    parser.addoption("--postgres", action="store_true", help="run Django's test database on PostgreSQL")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all") and "long" not in config.getoption("markexpr"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]


def pytest_collection_finish():
    """What has been imported by now stays for good, so the collector need not look through it."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _no_skips((yield), collector.config)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = _no_skips((yield), item.config)
    if report.failed:
        used = getattr(item, "funcargs", {})
        for program in [used.get("server"), *getattr(used.get("servers"), "started", [])]:
            if isinstance(program, Server | Worker) and program.log_path.exists():
                report.sections.append((program.log_path.name, program.log[-6000:]))
    return report


def _no_skips(report, config):
    if report.skipped and config.getoption("--all") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"--all allows no skip. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def django_db_keepdb(request):
    """On SQLite, Django is handed a copy of `migrated_database`, which saves applying every migration."""
    return not request.config.getoption("--postgres")


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request, django_db_modify_db_settings_parallel_suffix):
    from django.db import connections

    from config import environment

    if request.config.getoption("--postgres"):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("DATABASE_URL", request.getfixturevalue("postgres").new_database())
            database = environment.database(ROOT)
        connections["default"].close()
        del connections["default"]
        connections.settings["default"].update(database)
        yield
    else:
        connections.settings["default"]["TEST"]["NAME"] = name = "file:tests?mode=memory&cache=shared"
        # A database in memory lasts as long as a connection to it is open.
        with closing(sqlite3.connect(name, uri=True)) as memory:
            with closing(sqlite3.connect(request.getfixturevalue("migrated_database"))) as file:
                file.backup(memory)
            yield


@pytest.fixture(scope="session")
def migrated_database(request, tmp_path_factory):
    """An empty, migrated SQLite file, kept between runs for as long as the migrations stay the same."""
    sources = [
        *sorted([*ROOT.glob("*/migrations/*.py"), *ROOT.glob("campaigns/*/migrations/*.py")]),
        ROOT / "campaigns/chronicle/services/search_index.py",
        ROOT / "campaigns/changes/services/triggers.py",
        ROOT / "config/settings.py",
        ROOT / "requirements.txt",
    ]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    cache = getattr(request.config, "cache", None)
    kept = (cache.mkdir("migrated") if cache else tmp_path_factory.mktemp("migrated")) / digest
    with kept.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not kept.exists():
            folder = tmp_path_factory.mktemp("migrating") / "data"
            make_database(folder)
            os.replace(shutil.copy(folder / DATABASE, kept.with_suffix(".part")), kept)
    return kept


class Servers(ExitStack):
    """Call it, with `serve`'s flags and variables, for a running server. All end with the test."""

    def __init__(self, folders, migrated_database):
        super().__init__()
        self.folders, self.migrated_database, self.started = folders, migrated_database, []

    def data_dir(self):
        folder = self.folders.mktemp("server") / "data"
        folder.mkdir()
        shutil.copy(self.migrated_database, folder / DATABASE)
        return folder

    def __call__(self, *flags, data_dir=None, **variables):
        return self.run(Server(data_dir or self.data_dir(), *flags, **variables))

    def beside(self, server):
        """A second web process for the same site."""
        return self(data_dir=server.data_dir, **server.variables)

    def worker(self, server, **variables):
        return self.run(Worker(server, **variables))

    def run(self, program):
        self.started.append(program)
        return self.enter_context(program)


@pytest.fixture(scope="session")
def server(tmp_path_factory, migrated_database):
    """The embedded server that tests share. Make your own accounts on it, and never stop it."""
    with Servers(tmp_path_factory, migrated_database) as servers:
        yield servers()


@pytest.fixture
def servers(tmp_path_factory, migrated_database):
    with Servers(tmp_path_factory, migrated_database) as servers:
        yield servers


@pytest.fixture
def own_server(servers):
    return servers()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="session")
def migrated_postgres(postgres, tmp_path_factory):
    url = postgres.new_database()
    folder = tmp_path_factory.mktemp("migrating") / "data"
    make_database(folder, DATABASE_URL=url)
    return url.rpartition("/")[2]


@pytest.fixture
def database_url(postgres, migrated_postgres):
    """A new, migrated PostgreSQL database."""
    if not postgres.running:
        postgres.start()
    return postgres.new_database(migrated_postgres)


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as redis:
        yield redis


@pytest.fixture
def scaled_server(database_url, redis, servers):
    """A server on PostgreSQL and Redis. Ask for `worker` too, or no task will run."""
    return servers(DATABASE_URL=database_url, REDIS_URL=redis.url)


@pytest.fixture
def worker(scaled_server, servers):
    return servers.worker(scaled_server)


@pytest.fixture
def browser():
    return chromium.shared.open()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """Playwright keeps an event loop running in this thread, which would stop Django from starting one."""
    try:
        return (yield)
    finally:
        if nextitem is None or "browser" not in nextitem.fixturenames:
            chromium.shared.close()


@pytest.fixture
def pages(browser):
    """`pages(account, "/path/")` is a logged-in page. A console error or a CSP violation fails the test."""
    pages = chromium.Pages(browser)
    yield pages
    pages.close()
