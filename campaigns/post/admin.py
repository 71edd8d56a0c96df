"""For looking only: a change must go through the services, which move deadlines and send notices."""

from django.contrib import admin

from campaigns.play.admin import ReadOnly
from campaigns.post.models import Absence, Attendance, Device, Evening, Notice, Nudge, Preferences, Series


@admin.register(Preferences)
class PreferencesAdmin(ReadOnly, admin.ModelAdmin[Preferences]):
    list_display = ["user", "time_zone", "quiet_from", "quiet_until", "by_mail", "confirmed_address"]
    search_fields = ["user__username", "confirmed_address"]


@admin.register(Absence)
class AbsenceAdmin(ReadOnly, admin.ModelAdmin[Absence]):
    list_display = ["user", "first_day", "last_day"]
    search_fields = ["user__username"]


@admin.register(Device)
class DeviceAdmin(ReadOnly, admin.ModelAdmin[Device]):
    fields = list_display = ("user", "name", "created_at")
    search_fields = ["user__username", "name"]


@admin.register(Notice)
class NoticeAdmin(ReadOnly, admin.ModelAdmin[Notice]):
    list_display = ["member", "kind", "session", "device", "created_at", "sent_at"]
    list_filter = ["kind", ("sent_at", admin.EmptyFieldListFilter)]
    list_select_related = ["member", "session", "device"]
    search_fields = ["member__name", "member__campaign__name"]


@admin.register(Nudge)
class NudgeAdmin(ReadOnly, admin.ModelAdmin[Nudge]):
    list_display = ["session", "sender", "member", "at"]
    search_fields = ["member__name", "sender__name"]


class AttendanceInline(ReadOnly, admin.TabularInline[Attendance, Evening]):
    model = Attendance


@admin.register(Evening)
class EveningAdmin(ReadOnly, admin.ModelAdmin[Evening]):
    list_display = ["__str__", "campaign", "starts_at", "planner", "called_off"]
    list_filter = ["called_off"]
    search_fields = ["title", "place", "campaign__name"]
    inlines = [AttendanceInline]


@admin.register(Series)
class SeriesAdmin(ReadOnly, admin.ModelAdmin[Series]):
    list_display = ["__str__", "campaign", "first_day", "time", "time_zone", "weeks"]
    search_fields = ["title", "place", "campaign__name"]
