"""The order of the tests, and which of them share a process when they run side by side."""

import pytest

SHARED = {"postgres", "upgraded", "other_site", "calls"}
"""Fixtures that cost each process seconds to set up, so that one process takes all their plain tests."""


def needs_database(item):
    return bool({"db", "migrated_database"} & set(item.fixturenames) or item.get_closest_marker("django_db"))


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    yield
    for item in items:
        shared = SHARED.intersection(item.fixturenames)
        if shared and "browser" not in item.fixturenames and not item.get_closest_marker("long"):
            item.add_marker(pytest.mark.xdist_group(min(shared)))
    opener = next((item for item in items if "db" in item.fixturenames), None)

    def place(item):
        # Once started, Playwright leaves an event loop running in this thread, and no other can start there.
        if "browser" in item.fixturenames:
            return 3
        # These two migrate the databases. Meanwhile, other processes run the tests that need none.
        if item is opener or "postgres" in item.fixturenames:
            return 0
        return 2 if needs_database(item) else 1

    items.sort(key=place)
