"""The making of a token for an approved request, and its revocation (RFC 7009)."""

from dataclasses import dataclass
from typing import Any

from authlib.oauth2.rfc6749 import AccessDeniedError, OAuth2Request, TokenMixin
from authlib.oauth2.rfc7009 import RevocationEndpoint
from django.core.exceptions import ValidationError
from django.utils import timezone
from knox.crypto import hash_token

from campaigns.access import Actor
from campaigns.grants.models import TokenRequest
from campaigns.kernel.refusal import Unseen
from campaigns.models import Token
from campaigns.people.services import tokens


def token_for(approved: TokenRequest) -> dict[str, Any]:
    """The token endpoint's reply. By now the player may have left, or the token's expiry have passed."""
    if approved.user is None or not approved.user.is_active:
        raise AccessDeniedError
    try:
        token, secret = tokens.mint(
            Actor(approved.user),
            approved.client_name,
            scopes=approved.scopes,
            campaign=approved.only_campaign,
            expires=approved.token_expires,
        )
    except (Unseen, ValidationError):
        raise AccessDeniedError from None
    return {
        "access_token": secret,
        "token_type": "Bearer",
        "scope": " ".join(token.scopes),
        "id": str(token.public_id),
        "expires_in": token.expiry and int((token.expiry - timezone.now()).total_seconds()),
        "campaign": token.campaign_id and str(token.campaign_id),
    }


def revoke(token: Token) -> None:
    tokens.revoke(Actor(token.user), token.public_id, using=token)


@dataclass
class HeldToken(TokenMixin):
    row: Token

    def check_client(self, client: Any) -> bool:
        return True


class Revocation(RevocationEndpoint[Any, Any, HeldToken]):
    """Whoever holds a token could revoke it through the API anyway, so no client need be named."""

    SUPPORTED_TOKEN_TYPES = ("access_token",)

    def authenticate_endpoint_client(self, request: OAuth2Request[Any, Any]) -> None:
        return None

    def query_token(self, token_string: str, token_type_hint: str) -> HeldToken | None:
        row = Token.objects.filter(digest=hash_token(token_string)).first()
        return HeldToken(row) if row else None

    def revoke_token(self, token: HeldToken, request: OAuth2Request[Any, Any]) -> None:
        revoke(token.row)
