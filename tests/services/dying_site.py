"""Settings of a site that kills its own process once, at the step and the moment that a file names."""

import os
import signal

from django.db import transaction

from campaigns import hooks
from tests.support.server_settings import *  # noqa: F403
from tests.support.server_settings import DATA_DIR, WICKED_GAMES

WICKED_GAMES = [*WICKED_GAMES, "tests.support.relay.RelayAdapter"]
ORDER = DATA_DIR / "die"


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def die_if_told(opened, **kwargs):
    if not ORDER.exists():
        return
    kind, moment = ORDER.read_text().split()
    if any(event.type == kind for step in opened.steps for event in step.logged.events):
        ORDER.unlink()
        die() if moment == "before" else transaction.on_commit(die)


hooks.steps_made.connect(die_if_told)
