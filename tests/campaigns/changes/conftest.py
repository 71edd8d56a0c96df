import pytest
from django.apps import apps


def pytest_itemcollected(item):
    """On PostgreSQL the feed hears of a transaction once, so a test there cannot be a single one."""
    if item.config.getoption("--postgres") and "db" in item.fixturenames:
        # Naming the apps makes the flush cascade, to a table that Knox leaves with no model.
        every_app = [each.name for each in apps.get_app_configs()]
        item.add_marker(pytest.mark.django_db(transaction=True, available_apps=every_app))
