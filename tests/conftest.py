"""The fixed cast: Ann owns the campaign; Bo, Cy and Di play; Sam watches; Olga is an outsider."""

import pytest

pytest_plugins = [
    f"tests.support.{name}"
    for name in ("call_stack", "fixtures", "clock", "newcomer", "parliament", "postbox", "scheduling")
]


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


@pytest.fixture(autouse=True)
def _no_sweeper_is_missed(monkeypatch):
    """pytest's own process runs no sweeper, and /healthz would begin to say so after half a minute."""
    monkeypatch.setattr("config.web.health._began", float("inf"))


class _Forgetful(dict):
    def __setitem__(self, key, value):
        pass


@pytest.fixture(autouse=True)
def _commands_are_not_counted(monkeypatch):
    """A test can play faster than an account may. The test of that limit puts a real count back."""
    monkeypatch.setattr("campaigns.play.commands._sent", _Forgetful())
