"""What the routes for accounts, tokens, campaigns and members take and give."""

from typing import Any

from rest_framework import serializers

from campaigns.kernel import limits
from campaigns.models import Campaign, Invite, Member, Role, Token, User
from campaigns.models.users import SCOPES
from campaigns.people.services import links
from campaigns.people.services.invitations import MOST_USES
from campaigns.web.serializers import BoundedList, PlainSerializer, SinceSerializer


def _password(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=limits.TEXT, trim_whitespace=False, write_only=True, **options)


def _name(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=limits.NAME, **options)


def _email() -> serializers.EmailField:
    return serializers.EmailField(max_length=254, required=False, allow_blank=True)


class CredentialsSerializer(PlainSerializer):
    username = _name()
    password = _password(help_text="At least 8 characters, and not a common one.")
    email = _email()


class NewAccountSerializer(CredentialsSerializer):
    name = _name(required=False, allow_blank=True)
    invite = _name(
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="An invite or claim code. The account joins its campaign at once.",
    )


class AccountSerializer(serializers.ModelSerializer[User]):
    name = serializers.CharField(source="__str__")
    guest = serializers.BooleanField(source="is_guest")
    email = serializers.SerializerMethodField(help_text="Null for a token that is bound to a campaign.")

    class Meta:
        model = User
        fields = ["username", "name", "guest", "email"]

    def get_email(self, user: User) -> str | None:
        return None if getattr(self.context["request"].auth, "campaign_id", None) else user.email


class AccountChangeSerializer(PlainSerializer):
    name = _name(required=False)
    email = _email()
    password = _password(required=False, help_text="Your current one. It is needed to change `email`.")


class AccountDeletionSerializer(PlainSerializer):
    password = _password(required=False, help_text="A guest has none to give.")
    forget_name = serializers.BooleanField(default=False, help_text="Take your name out of every story.")


class PasswordChangeSerializer(PlainSerializer):
    password = _password()
    new_password = _password()


class PasswordResetSerializer(PlainSerializer):
    email = serializers.EmailField(max_length=254)


class AddressSerializer(PlainSerializer):
    url = serializers.URLField()


class NewTokenSerializer(PlainSerializer):
    username = _name(required=False, help_text="Leave it and `password` out to use a token or the cookie.")
    password = _password(required=False)
    name = _name()
    scopes = BoundedList(
        child=serializers.ChoiceField(SCOPES), required=False, min_length=1, max_length=len(SCOPES)
    )
    campaign = serializers.UUIDField(required=False, allow_null=True, help_text="The only one it may reach.")
    expires = serializers.DateTimeField(required=False, allow_null=True)


class TokenSerializer(serializers.ModelSerializer[Token]):
    id = serializers.UUIDField(source="public_id")
    scopes = serializers.ListField(child=serializers.ChoiceField(SCOPES))
    campaign = serializers.UUIDField(source="campaign_id", allow_null=True)
    expires = serializers.DateTimeField(source="expiry", allow_null=True)
    created_at = serializers.DateTimeField(source="created")

    class Meta:
        model = Token
        fields = ["id", "name", "scopes", "campaign", "expires", "last_used", "created_at"]


class MintedTokenSerializer(TokenSerializer):
    token = serializers.SerializerMethodField(help_text="The secret. It is never shown again.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]

    def get_token(self, token: Token) -> str:
        return str(self.context["secret"])


class CampaignDetailsSerializer(PlainSerializer):
    name = _name()
    description = serializers.CharField(max_length=limits.TEXT, required=False, allow_blank=True)


class CampaignSerializer(serializers.ModelSerializer[Campaign]):
    role = serializers.ChoiceField(Role.choices, help_text="Your own.")
    url = serializers.SerializerMethodField()

    class Meta:
        model = Campaign
        fields = ["id", "name", "description", "role", "url", "created_at", "updated_at"]

    def get_url(self, campaign: Campaign) -> str:
        return links.absolute(campaign.get_absolute_url(), self.context["request"])


class MemberSerializer(serializers.ModelSerializer[Member]):
    campaign = serializers.UUIDField(source="campaign_id")
    username = serializers.CharField(
        source="user.username", allow_null=True, help_text="Null for someone imported or deleted."
    )
    role = serializers.ChoiceField(Role.choices)
    guest = serializers.BooleanField(source="user.is_guest", default=False)
    id = serializers.IntegerField(
        read_only=True, help_text="The row id, by which some older fields name a member. Prefer `number`."
    )

    class Meta:
        model = Member
        fields = ["campaign", "number", "username", "name", "role", "guest", "active"]
        fields += ["created_at", "updated_at", "id", "is_bot"]


class NewBotSerializer(PlainSerializer):
    name = _name()


class BotSerializer(PlainSerializer):
    number = serializers.IntegerField(help_text="Its number as a member.")
    username = serializers.CharField(source="user.username", help_text="Seat it with this as `user`.")
    token = serializers.SerializerMethodField(help_text="The secret. It is never shown again.")

    def get_token(self, bot: Member) -> str:
        return str(self.context["secret"])


class MemberChangeSerializer(PlainSerializer):
    name = _name(required=False)
    role = serializers.ChoiceField(Role.choices, required=False)


class HandingOnSerializer(PlainSerializer):
    to = _name(help_text="The username of the new owner.")


class NewInviteSerializer(PlainSerializer):
    role = serializers.ChoiceField(Role.choices, default=Role.PLAYER)
    uses = serializers.IntegerField(min_value=1, max_value=MOST_USES, required=False, allow_null=True)
    expires = serializers.DateTimeField(required=False, allow_null=True)


class InviteSerializer(serializers.ModelSerializer[Invite]):
    role = serializers.ChoiceField(Role.choices)
    state = serializers.CharField(help_text="`open`, `expired`, `used_up` or `revoked`.")
    url = serializers.SerializerMethodField()

    class Meta:
        model = Invite
        fields = ["code", "url", "role", "uses", "used", "expires", "state", "created_at", "updated_at"]

    def get_url(self, invite: Invite) -> str:
        return links.absolute(invite.get_absolute_url(), self.context["request"])


class InvitationSerializer(PlainSerializer):
    campaign_name = serializers.CharField(source="campaign.name")
    role = serializers.ChoiceField(Role.choices)
    claims = serializers.CharField(allow_null=True, help_text="For a claim code, the member that it binds.")


class NewGuestSerializer(PlainSerializer):
    name = _name()


class GuestSerializer(PlainSerializer):
    member = MemberSerializer()
    token = serializers.CharField()


class NewClaimSerializer(PlainSerializer):
    member = serializers.IntegerField(min_value=0, max_value=2**31 - 1, help_text="The member's `number`.")


class ClaimSerializer(PlainSerializer):
    code = serializers.CharField(help_text="Redeem it as you would an invite's.")
    url = serializers.URLField()
    expires = serializers.DateTimeField()


class MemberQuerySerializer(SinceSerializer):
    former = serializers.BooleanField(
        default=False, help_text="Include those who have left. `updated_since` always does."
    )
