"""The codes of both flows. None of them is stored."""

import unicodedata

from django.utils.crypto import salted_hmac


def tidy(typed: str) -> str:
    """A user code as it is shown, whatever its case, spaces and dashes."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed[:100]).upper()))
    return f"{letters[:4]}-{letters[4:]}"


def digest(code: str) -> str:
    """Keyed, since a user code is short enough to be found from a plain hash."""
    return salted_hmac(__name__, code.encode(errors="replace"), algorithm="sha256").hexdigest()
