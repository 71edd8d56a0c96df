"""Long work pauses while somebody's move is being played, since Python runs one thread at a time."""

import sys
import threading
import time

MOVE_SECONDS = 0.02
"""About as long as a move takes, from its command to its last frame."""
USUAL_INTERVAL, SHORT_INTERVAL = sys.getswitchinterval(), 0.0005
"""A move lets go of the interpreter at each query, and may wait this long to get it back from long work.

The short one is only for then, since it costs a busy site a fifth of its moves a second.
"""
_moved_at = _worked_at = float("-inf")
_worker = threading.local()


def note_move() -> None:
    global _moved_at
    _moved_at = time.monotonic()
    if _moved_at > _worked_at + 1:
        sys.setswitchinterval(USUAL_INTERVAL)


def give_way() -> None:
    """Call it often, and never while holding a lock. On a busy site the work still gets half of the time."""
    global _worked_at
    _worked_at = now = time.monotonic()
    sys.setswitchinterval(SHORT_INTERVAL)
    if (left := _moved_at + MOVE_SECONDS - now) > 0:
        time.sleep(min(left, now - getattr(_worker, "rested_at", 0)))
        _worker.rested_at = time.monotonic()
