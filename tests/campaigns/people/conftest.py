import pytest
from django.core.cache import cache

from tests.support.cast import Api


@pytest.fixture(autouse=True)
def no_earlier_failures():
    cache.clear()


@pytest.fixture
def nobody(db):
    return Api()
