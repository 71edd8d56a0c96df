import logging
import math
import random
import time

logger = logging.getLogger("wicked_table_client")
SHORTEST, LONGEST = 0.25, 10.0


class Backoff:
    """Ever longer pauses, for as many seconds after the first failure as `patience` allows."""

    def __init__(self, patience: float = math.inf) -> None:
        self._patience, self._pause = patience, SHORTEST
        self._end: float | None = None

    def wait(self, why: object, at_least: float = 0) -> bool:
        """Returns False at once if the pause would outlast the patience."""
        self._end = self._end or time.monotonic() + self._patience
        # The jitter keeps a site's bots from all coming back in the same instant.
        pause = max(at_least, self._pause * random.uniform(0.5, 1))
        if time.monotonic() + pause > self._end:
            return False
        logger.warning("%s; trying again in %.1f s", why, pause)
        time.sleep(pause)
        self._pause = min(2 * self._pause, LONGEST)
        return True
