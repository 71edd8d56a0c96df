"""What OAuth's endpoints take and give."""

from typing import Any, Literal

from msgspec import Struct
from rest_framework import serializers

from campaigns.grants.services import asking
from campaigns.models.users import SCOPES
from campaigns.web.serializers import BoundedList


class DeviceAuthorizationBody(Struct):
    client_id: str = ""
    """Any name in printable ASCII, here or as the username of HTTP Basic. Clients are not registered."""
    client_name: str = ""
    """What the player is shown, if not the id."""
    scope: str = asking.DEFAULT_SCOPE
    campaign: str = ""
    """A campaign's id, for a token that reaches no other."""


class DeviceAuthorization(Struct):
    device_code: str
    user_code: str
    verification_uri: str
    verification_uri_complete: str
    expires_in: int
    interval: int


class DeviceTokenBody(Struct):
    """The device flow sends `device_code`. An authorization code needs the last three fields."""

    grant_type: Literal["urn:ietf:params:oauth:grant-type:device_code", "authorization_code"]
    device_code: str = ""
    client_id: str = ""
    code: str = ""
    code_verifier: str = ""
    redirect_uri: str = ""


class DeviceToken(Struct, omit_defaults=True):
    access_token: str
    token_type: Literal["Bearer"]
    scope: str
    id: str
    """For revoking the token."""
    expires_in: int | None = None
    campaign: str | None = None


class RevocationBody(Struct):
    token: str


class OAuthProblem(Struct):
    """OAuth's error. `code` and `detail` repeat it under the names that the rest of the API uses."""

    error: str
    error_description: str
    code: str
    detail: str


class DeviceRequestSerializer(serializers.Serializer[Any]):
    client_name = serializers.CharField(help_text="Chosen by the program itself. Nobody has checked it.")
    scopes = serializers.ListField(child=serializers.CharField())
    campaign = serializers.UUIDField(source="only_campaign", allow_null=True)
    expires = serializers.DateTimeField()


class ScopeList(BoundedList):
    """A scope may be named any number of times, so the limit is on different ones."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(child=serializers.ChoiceField(SCOPES), max_length=100, **kwargs)
        # The length is checked before the items. DRF's own check would publish it as a limit on all of them.
        self.validators = []

    def to_internal_value(self, data: Any) -> Any:
        different = list({repr(each): each for each in data}.values()) if isinstance(data, list) else data
        return super().to_internal_value(different)


class DeviceAnswerSerializer(serializers.Serializer[Any]):
    approve = serializers.BooleanField()
    scopes = ScopeList(required=False, help_text="Some of those asked for.")
    campaign = serializers.UUIDField(required=False, allow_null=True)
    expires = serializers.DateTimeField(required=False, allow_null=True, help_text="When the token does.")


class AuthorizationAnswerSerializer(DeviceAnswerSerializer):
    query = serializers.CharField(
        help_text="What follows the `?` in the link that the app sent the player to."
    )


class AuthorizationRedirect(Struct):
    redirect_to: str
    """The app's own address, with `code` or `error` added."""
