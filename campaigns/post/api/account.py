"""A person's own preferences, absences and devices."""

from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.people.services.links import absolute
from campaigns.post.serializers import (
    AbsenceSerializer,
    DeviceSerializer,
    NewDeviceSerializer,
    PreferencesSerializer,
    PushKeySerializer,
)
from campaigns.post.services import mail, push, time_off
from campaigns.post.services.messages import Message
from campaigns.post.services.preferences import preferences_of
from campaigns.rate_limits import RateLimit
from campaigns.web.views import ServiceView

TRIALS = RateLimit("trial-pushes", 1, 10, "You can try a device once in 10 seconds.")


class AccountView(ServiceView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.actor.needs_whole_account()


class MyPreferences(AccountView):
    @extend_schema(operation_id="get_preferences", responses=PreferencesSerializer)
    def get(self, request: Request) -> Response:
        """My time zone, quiet hours and choice of notices."""
        return self.reply(PreferencesSerializer, preferences_of(self.actor.user))

    @extend_schema(
        operation_id="change_preferences", request=PreferencesSerializer, responses=PreferencesSerializer
    )
    def patch(self, request: Request) -> Response:
        """Running deadlines move out of new quiet hours."""
        changes = self.body(PreferencesSerializer, partial=True)
        return self.reply(PreferencesSerializer, time_off.change_preferences(self.actor.user, **changes))


class MyConfirmation(AccountView):
    @extend_schema(operation_id="ask_to_confirm_address", request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Mail me the link that confirms my address."""
        mail.ask_to_confirm(self.actor.user)
        return Response(status=204)


class MyAbsences(AccountView):
    @extend_schema(operation_id="list_my_absences", responses=AbsenceSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Those that are not over."""
        return self.listing(AbsenceSerializer, time_off.absences_of(self.actor.user))

    @extend_schema(operation_id="go_away", request=AbsenceSerializer, responses={201: AbsenceSerializer})
    def post(self, request: Request) -> Response:
        """No deadline by post falls on these days, running ones included."""
        absence = time_off.go_away(self.actor.user, **self.body(AbsenceSerializer))
        return self.reply(AbsenceSerializer, absence, 201)


class MyAbsence(AccountView):
    @extend_schema(operation_id="come_back", responses={204: None})
    def delete(self, request: Request, absence_id: int) -> Response:
        """Deadlines that have been put off stay where they are."""
        time_off.come_back(self.actor.user, absence_id)
        return Response(status=204)


class ServerPushKey(ServiceView):
    @extend_schema(operation_id="get_push_key", responses=PushKeySerializer)
    def get(self, request: Request) -> Response:
        """The server's VAPID key, which a browser needs to subscribe."""
        return self.reply(PushKeySerializer, {"public_key": push.public_key()})


class MyDevices(AccountView):
    @extend_schema(operation_id="list_devices", responses=DeviceSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The browsers that get my notices by Web Push."""
        return self.listing(DeviceSerializer, self.actor.user.devices.all())

    @extend_schema(operation_id="add_device", request=NewDeviceSerializer, responses={201: DeviceSerializer})
    def post(self, request: Request) -> Response:
        """It outlasts the token that adds it, so that must have every scope and no expiry."""
        self.actor.needs_full_control()
        device = push.subscribe(self.actor.user, **self.body(NewDeviceSerializer))
        return self.reply(DeviceSerializer, device, 201)


class MyDevice(AccountView):
    @extend_schema(operation_id="remove_device", responses={204: None})
    def delete(self, request: Request, device_id: int) -> Response:
        """Send it no more notices."""
        push.device_of(self.actor.user, device_id).delete()
        return Response(status=204)


class MyDeviceTrial(AccountView):
    @extend_schema(operation_id="try_device", request=None, responses={204: None})
    def post(self, request: Request, device_id: int) -> Response:
        """Push a sample notice to it now."""
        device = push.device_of(self.actor.user, device_id)
        TRIALS.spend(device.user_id)
        url = absolute(reverse("notices"))
        push.send_notice(device, Message("It works", "Your notices will look like this.", url, "trial"))
        return Response(status=204)
