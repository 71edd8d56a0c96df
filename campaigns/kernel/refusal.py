"""The ways to say no. Each carries a stable code and a sentence that a player can act on."""

from typing import TypeVar

T = TypeVar("T")


class Refusal(Exception):
    """The request is well formed, and the rules forbid it."""

    status = 422

    def __init__(self, code: str, message: str, *, status: int | None = None) -> None:
        super().__init__(code, message)
        self.status = status or self.status
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Malformed(Refusal):
    """The request has the wrong shape."""

    status = 400

    def __init__(self, message: str, code: str = "malformed") -> None:
        super().__init__(code, message)


class Forbidden(Refusal):
    """The caller can see the thing, and may not do this to it."""

    status = 403

    def __init__(self, message: str, code: str = "forbidden") -> None:
        super().__init__(code, message)


class Unseen(Refusal):
    """The thing is missing or the caller may not see it; the answer is the same for both."""

    status = 404

    def __init__(self, message: str = "There is nothing here that you may see.") -> None:
        super().__init__("not_found", message)


def or_404(found: T | None, *message: str) -> T:
    """What a look-up found. If that is nothing, it raises `Unseen`."""
    if found is None:
        raise Unseen(*message)
    return found


class Conflict(Refusal):
    """The request was overtaken by something else."""

    status = 409


class TooLarge(Refusal):
    status = 413

    def __init__(self, message: str) -> None:
        super().__init__("too_large", message)


class TooFast(Refusal):
    status = 429

    def __init__(self, message: str, retry_after: int = 1) -> None:
        super().__init__("rate_limited", message)
        self.retry_after = retry_after
