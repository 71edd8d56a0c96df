"""The authorization code with PKCE: how Authlib's grant reaches our rows."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from authlib.oauth2.rfc6749 import (
    AuthorizationCodeGrant,
    AuthorizationCodeMixin,
    InvalidGrantError,
    OAuth2Request,
)
from authlib.oauth2.rfc7636 import CodeChallenge
from django.utils import timezone

from campaigns.grants.models import AuthorizationCode
from campaigns.grants.services import codes, issuing
from campaigns.models import Token, User
from campaigns.shown_once import shown_once

LIFETIME = timedelta(minutes=5)


@dataclass
class Code(AuthorizationCodeMixin):
    row: AuthorizationCode

    def get_redirect_uri(self) -> str:
        return self.row.redirect_uri

    def get_scope(self) -> str:
        return " ".join(self.row.scopes)


class HashedChallenge(CodeChallenge):
    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]

    def get_authorization_code_challenge(self, authorization_code: Code) -> str:
        return authorization_code.row.code_challenge

    def get_authorization_code_challenge_method(self, authorization_code: Code) -> str:
        return "S256"


class CodeGrant(AuthorizationCodeGrant[Any, User, Code]):
    TOKEN_ENDPOINT_AUTH_METHODS = ["none"]
    row: AuthorizationCode

    def save_authorization_code(self, code: str, request: OAuth2Request[Any, User]) -> None:
        now = timezone.now()
        AuthorizationCode.objects.filter(expires__lt=now).delete()
        self.row.digest, self.row.expires = codes.digest(shown_once(code)), now + LIFETIME
        self.row.save()

    def query_authorization_code(self, code: str, client: Any) -> Code:
        live = AuthorizationCode.objects.select_for_update().filter(expires__gt=timezone.now())
        row = live.filter(digest=codes.digest(code)).first()
        if row is None or row.client_id != client.get_client_id():
            raise InvalidGrantError("This code is unknown, expired or another client's.")
        self.row = row
        return Code(row)

    def authenticate_user(self, authorization_code: Code) -> User | None:
        """This comes after the verifier's check, so that someone who saw only the code can revoke nothing."""
        if self.row.issued_token:
            if token := Token.objects.filter(public_id=self.row.issued_token).first():
                issuing.revoke(token)
            raise InvalidGrantError("This code was used before, so the token that it gave has been revoked.")
        return self.row.user

    def generate_token(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return issuing.token_for(self.row)

    def save_token(self, token: dict[str, Any]) -> None:
        self.row.issued_token = token["id"]
        self.row.save(update_fields=["issued_token"])

    def delete_authorization_code(self, authorization_code: Code) -> None:
        """The row stays, with its `issued_token`."""
