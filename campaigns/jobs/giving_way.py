"""Long work pauses while somebody's move is being played, since Python runs one thread at a time."""

import threading
import time

MOVE_SECONDS = 0.02
"""About as long as a move takes, from its command to its last frame."""
_busy_until = 0.0
_worker = threading.local()


def note_move() -> None:
    global _busy_until
    _busy_until = time.monotonic() + MOVE_SECONDS


def give_way() -> None:
    """Call it often, and never while holding a lock. On a busy site the work still gets half of the time."""
    now = time.monotonic()
    if now < _busy_until:
        time.sleep(min(_busy_until - now, now - getattr(_worker, "rested_at", 0)))
        _worker.rested_at = time.monotonic()
