"""What the API for notices and evenings takes and gives."""

from typing import Annotated

from django.conf import settings
from msgspec import Meta, Struct
from rest_framework import serializers

from campaigns.kernel import limits
from campaigns.outbound import LONGEST_URL
from campaigns.post.models import Absence, Attendance, Device, Evening, Preferences
from campaigns.post.services import evenings
from campaigns.web.serializers import PlainSerializer, SinceSerializer


class PreferencesSerializer(serializers.ModelSerializer[Preferences]):
    address_confirmed = serializers.BooleanField(read_only=True)
    server_sends_mail = serializers.SerializerMethodField()

    class Meta:
        model = Preferences
        exclude = ["user", "confirmed_address", "confirmations_sent"]

    def get_server_sends_mail(self, row: Preferences) -> bool:
        return bool(settings.WICKED_MAIL)


class AbsenceSerializer(serializers.ModelSerializer[Absence]):
    class Meta:
        model = Absence
        fields = ["id", "first_day", "last_day"]


class DeviceSerializer(serializers.ModelSerializer[Device]):
    class Meta:
        model = Device
        fields = read_only_fields = ["id", "name", "digest", "created_at"]


class DeviceKeysSerializer(PlainSerializer):
    p256dh = serializers.CharField(max_length=100)
    auth = serializers.CharField(max_length=30)


class NewDeviceSerializer(PlainSerializer):
    """A browser's `PushSubscription`, as its `toJSON` gives it."""

    endpoint = serializers.CharField(max_length=LONGEST_URL)
    keys = DeviceKeysSerializer()
    name = serializers.CharField(max_length=limits.NAME, required=False, allow_blank=True)


class PushKeySerializer(PlainSerializer):
    public_key = serializers.CharField(help_text="The `applicationServerKey`, in base64url.")


class AttendanceSerializer(serializers.ModelSerializer[Attendance]):
    member = serializers.IntegerField(source="member.number", read_only=True)
    name = serializers.CharField(source="member.name", read_only=True)

    class Meta:
        model = Attendance
        fields = ["member", "name", "coming"]


class EveningSerializer(serializers.ModelSerializer[Evening]):
    planner = serializers.IntegerField(source="planner.number", read_only=True)
    attendance = AttendanceSerializer(many=True, read_only=True)
    weekly = serializers.BooleanField(
        required=False,
        help_text="It repeats, and each week is an evening of its own. Set it false to stop after this one.",
    )
    time_zone = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=64,
        help_text="Whose clocks a weekly evening keeps to, such as Europe/Lisbon. Yours, unless it is given.",
    )
    later_weeks = serializers.BooleanField(
        required=False, write_only=True, help_text="Make the later weeks like this one, once it is changed."
    )

    class Meta:
        model = Evening
        exclude = ["revision", "week"]
        read_only_fields = ["campaign", "series"]
        extra_kwargs = {"minutes": {"min_value": evenings.SHORTEST, "max_value": evenings.LONGEST}}


class EveningsQuerySerializer(SinceSerializer):
    starts_after = serializers.DateTimeField(required=False)


class FriendAbsenceSerializer(PlainSerializer):
    id = serializers.IntegerField()
    member = serializers.IntegerField(source="number")
    name = serializers.CharField()
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    away_now = serializers.BooleanField()


class NewNudge(Struct):
    seat: Annotated[int, Meta(ge=0)] | None = None
