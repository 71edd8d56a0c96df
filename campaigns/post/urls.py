from django.urls import path

from campaigns.post.api import account as account_api
from campaigns.post.api import scheduling
from campaigns.post.pages import account, evenings

CAMPAIGN = "campaigns/<uuid:campaign_id>/"
EVENINGS = f"{CAMPAIGN}evenings/"
EVENING = f"{EVENINGS}<uuid:evening_id>/"

urlpatterns = [
    path("accounts/notices/", account.notices, name="notices"),
    path("accounts/time-off/", account.time_off_page, name="time_off"),
    path("accounts/time-off/<int:absence_id>/remove/", account.come_back, name="come_back"),
    path("mail/confirm/<str:code>/", account.confirm_address, name="confirm_address"),
    path("mail/unsubscribe/<str:code>/", account.unsubscribe, name="unsubscribe"),
    path(EVENINGS, evenings.listing, name="evenings"),
    path(EVENING, evenings.detail, name="evening"),
    path(f"{EVENING}answer/", evenings.answer, name="answer_evening"),
    path(f"{EVENING}evening.ics", evenings.calendar, name="evening_calendar"),
]

api_urlpatterns = [
    path("me/preferences/", account_api.MyPreferences.as_view(), name="my_preferences"),
    path("me/confirm-address/", account_api.MyConfirmation.as_view(), name="my_confirmation"),
    path("me/absences/", account_api.MyAbsences.as_view(), name="my_absences"),
    path("me/absences/<int:absence_id>/", account_api.MyAbsence.as_view(), name="my_absence"),
    path("me/devices/", account_api.MyDevices.as_view(), name="my_devices"),
    path("me/devices/<int:device_id>/", account_api.MyDevice.as_view(), name="my_device"),
    path("me/devices/<int:device_id>/try/", account_api.MyDeviceTrial.as_view(), name="my_device_trial"),
    path("push-key/", account_api.ServerPushKey.as_view(), name="push_key"),
    path("sessions/<uuid:session_id>/nudge/", scheduling.Nudges.as_view(), name="nudge"),
    path(f"{CAMPAIGN}absences/", scheduling.CampaignAbsences.as_view(), name="absences"),
    path(EVENINGS, scheduling.Evenings.as_view(), name="evenings"),
    path(EVENING, scheduling.OneEvening.as_view(), name="evening"),
    path(f"{EVENING}attendance/", scheduling.MyAttendance.as_view(), name="attendance"),
    path(f"{EVENING}calendar/", scheduling.EveningCalendar.as_view(), name="evening_calendar"),
]
