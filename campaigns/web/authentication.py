from datetime import timedelta
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.utils import timezone
from knox.auth import TokenAuthentication
from knox.crypto import hash_token
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from campaigns.access import actor_of
from campaigns.models import Token, User
from campaigns.row_lookup import row_where

LAST_USE_GRAIN = timedelta(minutes=1)


class BearerAuthentication(TokenAuthentication):
    def authenticate_credentials(self, token: bytes) -> tuple[User, Token]:
        """knox's own would read all of the user's tokens for each request, to delete those that expired."""
        try:
            found = row_where(Token, digest=hash_token(token.decode()))
            found.user = row_where(User, id=found.user_id)
        except (ObjectDoesNotExist, UnicodeDecodeError):
            raise AuthenticationFailed("Invalid token.") from None
        now = timezone.now()
        if found.expiry and found.expiry <= now:
            raise AuthenticationFailed("Invalid token.")
        if found.last_used is None or now - found.last_used > LAST_USE_GRAIN:
            Token.objects.filter(pk=found.pk).update(last_used=now)
        self.validate_user(found)  # type: ignore[no-untyped-call]
        return found.user, found


class HasScope(BasePermission):
    """Reading needs `read`. Writing needs the view's `write_scope`, which is `manage` unless it says so."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if not request.user.is_authenticated:
            return False
        writes = request.method not in SAFE_METHODS
        actor_of(request).needs(getattr(view, "write_scope", "manage") if writes else "read")
        return True
