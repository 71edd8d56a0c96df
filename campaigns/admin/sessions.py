"""Sessions, results and due work in the admin. Play changes only through the write path."""

from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.kernel.table import ending
from campaigns.kernel.table.state import Who
from campaigns.models import Due, GameSession, Placing, Result, Seat, Standing
from campaigns.play.admin import ReadOnly, SiteMadeAdmin
from campaigns.play.pipeline import sitting
from campaigns.play.removal import removable, remove_session
from campaigns.play.results import read_results
from campaigns.play.sessions import retitle


class SeatInline(ReadOnly, admin.TabularInline[Seat, GameSession]):
    model = Seat


@admin.register(GameSession)
class GameSessionAdmin(SiteMadeAdmin):
    readonly_fields = (
        *("campaign", "number", "game", "host", "status", "pace", "seq"),
        *("created_at", "started_at", "finished_at", "updated_at", "parent", "child_number"),
    )
    list_display = ("__str__", "campaign", "game", "status", "pace", "seq", "updated_at")
    list_filter = ("game", "status", "pace")
    list_select_related = ("campaign",)
    search_fields = ("title", "campaign__name", "seats__member__name")
    date_hierarchy = "created_at"
    inlines = (SeatInline,)
    actions = ("end",)

    def save_model(self, request: HttpRequest, obj: GameSession, form: Any, change: bool) -> None:
        retitle(obj, None, obj.title)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """A session's own rows go with it, though none of them can be deleted alone."""
        played = [f"{session}, which has been played" for session in objs if not removable(session)]
        return [str(session) for session in objs], {"game sessions": len(objs)}, set(), played

    def delete_model(self, request: HttpRequest, obj: GameSession) -> None:
        remove_session(obj, Who(obj.host.number, "owner"))

    @admin.action(description="End the selected sessions, in their hosts' names", permissions=["change"])
    def end(self, request: HttpRequest, queryset: QuerySet[GameSession]) -> None:
        ended = 0
        for session in queryset.select_related("host"):
            with sitting(session.pk) as opened:
                ended += opened.take(partial(ending.end, Who(session.host.number, "owner")))
        self.message_user(request, f"Began the ending of {ended} of them.", messages.SUCCESS)


class PlacingInline(ReadOnly, admin.TabularInline[Placing, Result]):
    model = Placing


@admin.register(Result)
class ResultAdmin(ReadOnly, admin.ModelAdmin[Result]):
    list_display = ("session", "session__campaign", "session__game", "created_at")
    list_filter = ("session__game",)
    list_select_related = ("session__campaign",)
    search_fields = ("session__title", "session__campaign__name", "placings__member__name")
    date_hierarchy = "created_at"
    inlines = (PlacingInline,)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        result = super().get_object(request, object_id, from_field)
        return result and read_results([result])[0]


@admin.register(Standing)
class StandingAdmin(ReadOnly, admin.ModelAdmin[Standing]):
    list_display = ("member", "campaign", "game", "played", "wins", "points")
    list_filter = ("game",)
    list_select_related = ("member", "campaign")
    search_fields = ("member__name", "campaign__name")


@admin.register(Due)
class DueAdmin(ReadOnly, admin.ModelAdmin[Due]):
    list_display = ("kind", "name", "run_at", "attempts")
    list_filter = ("kind",)
    exclude = ("data",)
    ordering = ("run_at",)
