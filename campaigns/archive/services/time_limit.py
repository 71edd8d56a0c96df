"""The time that an upload has to be imported in."""

import sys
from collections.abc import Callable
from itertools import count
from time import monotonic, thread_time
from types import FrameType
from typing import Any, TypeVar

from campaigns.kernel import Refusal
from campaigns.kernel.table.draft import AnyGame

UPLOAD_MINUTES = 5
RULES_SECONDS = 10
"""Of processor time, to read one step or to try one game out."""
LINES_BETWEEN_CHECKS = 64
T = TypeVar("T")


class TooSlow(Refusal):
    def __init__(self, limit: str) -> None:
        super().__init__(
            "import_too_slow",
            f"{limit}, and this one needs more. Nothing was imported. "
            "The server's operator can bring it in with `wicked-table import`.",
            status=413,
        )


class _Interrupted(BaseException):
    """It is not an `Exception`, so that the rules cannot catch it by accident."""


class TimeLimit:
    """This one never runs out. The operator's command uses it."""

    def check(self) -> None:
        pass

    def watch(self, game: AnyGame, work: Callable[[], T]) -> T:
        return work()


class UploadTimeLimit(TimeLimit):
    def __init__(self) -> None:
        self._at = monotonic() + 60 * UPLOAD_MINUTES

    def check(self) -> None:
        """A thread cannot be stopped from outside, so an import calls this at every row and session."""
        if monotonic() > self._at:
            raise TooSlow(f"An upload may take {UPLOAD_MINUTES} minutes")

    def watch(self, game: AnyGame, work: Callable[[], T]) -> T:
        """Runs work that calls the rules, which a forged state could keep busy for hours in one call.

        It is interrupted only in our own code or the game's, and never inside a database driver.
        """
        packages = {"campaigns", type(game).__module__.partition(".")[0]}
        until, lines = thread_time() + RULES_SECONDS, count(1)

        def on_line(frame: FrameType, event: str, arg: Any) -> Any:
            if event == "line" and next(lines) % LINES_BETWEEN_CHECKS == 0 and thread_time() > until:
                raise _Interrupted
            return on_line

        def on_call(frame: FrameType, event: str, arg: Any) -> Any:
            return on_line if frame.f_globals.get("__name__", "").partition(".")[0] in packages else None

        before = sys.gettrace()
        sys.settrace(on_call)
        try:
            return work()
        except _Interrupted:
            raise TooSlow(f"A game in an upload may take {RULES_SECONDS} seconds to check") from None
        finally:
            sys.settrace(before)
