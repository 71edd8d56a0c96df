"""A player's answer to an app that has sent them here for an authorization code."""

from typing import Any, cast

from authlib.oauth2.rfc6749 import OAuth2Error

from campaigns.access import Actor
from campaigns.grants.models import AuthorizationCode
from campaigns.grants.services import answering, asking
from campaigns.grants.services.asking import OAuthError, WayBack
from campaigns.grants.services.code_flow import CodeGrant
from campaigns.grants.services.destinations import destination_of
from campaigns.grants.services.server import Server
from campaigns.kernel import limits

REQUIRED = ["client_id", "redirect_uri"]
OPTIONAL = [
    "response_type",
    "code_challenge",
    "code_challenge_method",
    "state",
    "scope",
    "client_name",
    "campaign",
]


class Consent:
    def __init__(self, issuer: str, actor: Actor, query: str) -> None:
        actor.needs_full_control()
        given = asking.parameters(asking.parse_form(query.encode()), REQUIRED, OPTIONAL)
        self.actor, self.server = actor, Server(issuer, given, {})
        self.destination = destination_of(given["redirect_uri"], issuer)
        try:
            self.grant = cast(CodeGrant, self.server.get_consent_grant(end_user=actor.user))
        except OAuth2Error as error:
            way_back = WayBack(
                self.server.handle_error_response(None, error).location, self.destination.place
            )
            raise OAuthError(str(error.error), error.description, way_back) from None
        self.asked = AuthorizationCode(
            **asking.request_fields(given["client_id"], self.grant.request.scope or "", given),
            redirect_uri=given["redirect_uri"],
            code_challenge=given["code_challenge"],
        )

    def approve(self, **terms: Any) -> str:
        """The app's address, with the code."""
        row = self.grant.row = self.asked
        for name, value in answering.granted(self.actor, row, **terms).items():
            setattr(row, name, value)
        # The list of tokens must show where this one went, however long a name the app has given itself.
        # It is the end of a host that says whose it is.
        place = f" ({self.destination.place[-60:]})"
        row.client_name = row.client_name[: limits.NAME - len(place)] + place
        return self.server.create_authorization_response(
            grant_user=self.actor.user, grant=self.grant
        ).location

    def deny(self) -> WayBack:
        return WayBack(
            self.server.create_authorization_response(grant=self.grant).location, self.destination.place
        )
