"""The order of the tests, and which of them share a process when they run side by side."""

import pytest

SHARED = ["browser", "postgres", "upgraded", "other_site", "calls"]
"""Fixtures that cost each process seconds to set up, so that one process takes all their plain tests.

These tests also spend much of their time waiting, so they start first, while others can fill the cores.
"""


def needs_database(item):
    return bool({"db", "migrated_database"} & set(item.fixturenames) or item.get_closest_marker("django_db"))


def group_of(item):
    shared = (name for name in SHARED if name in item.fixturenames)
    return None if item.get_closest_marker("long") else next(shared, None)


def place(item):
    """The tests of the rules come last, since they are short, and so leave no process with a long tail."""
    if group := group_of(item):
        return SHARED.index(group)
    if "browser" in item.fixturenames:
        return len(SHARED) + 1
    return len(SHARED) + (0 if needs_database(item) else 2)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    yield
    items.sort(key=place)
    for item in items:
        if group := group_of(item):
            item.add_marker(pytest.mark.xdist_group(group))
