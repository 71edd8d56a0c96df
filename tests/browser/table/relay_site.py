"""Settings of a site that also has a game with child sessions."""

from tests.support.server_settings import *  # noqa: F403
from tests.support.server_settings import WICKED_GAMES

WICKED_GAMES = [*WICKED_GAMES, "tests.support.relay.RelayAdapter"]
