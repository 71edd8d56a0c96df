import httpx


class ClientError(Exception):
    """The base of this package's errors."""


class Unreachable(ClientError):
    """The site did not answer in time. A write may or may not have taken effect."""


class Refused(ClientError):
    """The site said no. `code` is for your program, `detail` is for a person, and `errors` goes by field."""

    def __init__(
        self, status: int, code: str, detail: str, errors: dict[str, list[str]] | None = None
    ) -> None:
        super().__init__(status, code, detail, errors)
        self.status, self.code, self.detail, self.errors = status, code, detail, errors or {}

    def __str__(self) -> str:
        return f"{self.detail} ({self.status} {self.code})"


def refusal_in(reply: httpx.Response) -> Refused:
    try:
        problem = reply.json()
        return Refused(reply.status_code, problem["code"], problem["detail"], problem.get("errors"))
    except (ValueError, LookupError, TypeError):
        return unexpected(reply)


def unexpected(reply: httpx.Response) -> Refused:
    """For a reply that is not the API's, such as a proxy's or another site's."""
    moved = reply.headers.get("Location")
    said = f"redirects to {moved}" if moved else "did not answer as Wicked Table's API does"
    return Refused(reply.status_code, "unexpected_reply", f"{reply.url} {said}.")
