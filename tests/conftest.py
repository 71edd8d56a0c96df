"""The fixed cast: Ann owns the campaign; Bo, Cy and Di play; Sam watches; Olga is an outsider."""

import pytest

pytest_plugins = ["tests.support.fixtures"]


@pytest.fixture
def campaign(db):
    from tests.support.cast import make_campaign

    return make_campaign()


def _person(name):
    @pytest.fixture(name=name)
    def person(campaign):
        from tests.support.cast import Person

        return Person(name, campaign)

    return person


ann, bo, cy, di, sam, olga = map(_person, ["ann", "bo", "cy", "di", "sam", "olga"])
