from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from campaigns.kernel.names import name_key
from campaigns.models import User

MOST_NAMESAKES = 5
"""How many accounts one login tries, since each check of a password is slow."""


class UsernameBackend(ModelBackend):
    """Finds the account by `name_key`. Where older accounts share a key, the password tells them apart."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **_: Any
    ) -> User | None:
        """An inactive account is returned too, so that allauth can say why it may not log in."""
        if not (username and password):
            return None
        found = User.objects.filter(username_key=name_key(username)).order_by("namesake")
        exact = User.normalize_username(username)
        candidates = sorted(found, key=lambda each: each.username != exact)[:MOST_NAMESAKES]
        if not candidates:
            # A quick refusal would tell a stranger that nobody has this username.
            make_password(password)
        for user in candidates:
            if user.check_password(password):
                return user
        # This stops Django from trying allauth's backend, which is listed only
        # because older login cookies name it.
        raise PermissionDenied
