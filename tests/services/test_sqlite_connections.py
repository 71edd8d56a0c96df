"""A request's connection to SQLite goes on to the next request, with nothing left over."""

from contextlib import suppress

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from config import environment


@pytest.fixture
def connect(tmp_path, django_db_blocker):
    """Each call gives what the thread of a new request would have."""

    def connect(name="site"):
        return ConnectionHandler({"default": environment.sqlite(tmp_path / name)})["default"]

    with django_db_blocker.unblock():
        run(setup := connect(), "CREATE TABLE notes AS VALUES (1), (2), (3)")
        setup.close()
        yield connect


def run(database, statement):
    with database.cursor() as cursor:
        return cursor.execute(statement).fetchall()


def finish(database):
    """Returns the driver's connection that the request used."""
    used = database.connection
    database.close_if_unusable_or_obsolete()
    assert database.connection is None
    return used


def opened(database):
    database.ensure_connection()
    return database


def test_a_connection_serves_one_request_at_a_time_and_only_for_its_own_file(connect):
    used = finish(opened(connect()))
    assert opened(connect("other")).connection is not used
    first, second = opened(connect()), opened(connect())
    assert first.connection is used
    assert second.connection is not used


def test_a_query_that_was_left_half_read_hides_no_later_write(connect):
    reader, writer = opened(connect()), opened(connect())
    left = reader.cursor()
    assert left.execute("SELECT * FROM notes").fetchone() == (1,)
    used = finish(reader)
    run(writer, "INSERT INTO notes VALUES (4)")
    assert run(after := connect(), "SELECT count(*) FROM notes") == [(4,)]
    assert after.connection is used


def test_an_open_transaction_is_rolled_back_and_not_handed_on(connect):
    run(careless := connect(), "BEGIN IMMEDIATE")
    run(careless, "DELETE FROM notes")
    used = finish(careless)
    assert run(after := connect(), "SELECT count(*) FROM notes") == [(3,)]
    assert after.connection is not used


def test_a_connection_that_failed_is_not_handed_on(connect):
    with suppress(OperationalError):
        run(failed := connect(), "SELECT * FROM nowhere")
    used = finish(failed)
    assert opened(connect()).connection is not used
