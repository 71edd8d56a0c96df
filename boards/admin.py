from django.contrib import admin

from boards import models
from campaigns.play.admin import PlayRecordAdmin, PlayRecordInline
from campaigns.web.admin import AuthoredAdmin


class VerdictInline(PlayRecordInline):
    model = models.Verdict
    fields = ("passed", "die", "note", "seq", "withdrawn")


class VoteInline(PlayRecordInline):
    model = models.Vote
    fields = ("seat", "name", "choice", "cost")


@admin.register(models.Proposal)
class ProposalAdmin(PlayRecordAdmin):
    list_display = ("text", "wording", "author_name", "rewrites", "session", "withdrawn")
    inlines = (VerdictInline,)


@admin.register(models.Punishment)
class PunishmentAdmin(PlayRecordAdmin):
    list_display = ("wording", "text", "author_name", "rewrites", "session", "withdrawn")
    inlines = (VerdictInline,)


@admin.register(models.Clear)
class ClearAdmin(PlayRecordAdmin):
    list_display = ("__str__", "author_name", "session", "withdrawn")
    inlines = (VerdictInline,)


@admin.register(models.Violation)
class ViolationAdmin(PlayRecordAdmin):
    list_display = ("text", "offender_name", "accuser_seat", "session", "withdrawn")


@admin.register(models.Verdict)
class VerdictAdmin(PlayRecordAdmin):
    list_display = ("__str__", "proposal", "punishment", "clear", "die", "session", "withdrawn")
    list_filter = ("passed", "withdrawn", "session__campaign")
    list_select_related = ("session", "proposal", "punishment", "clear")
    inlines = (VoteInline,)


@admin.register(models.Vote)
class VoteAdmin(PlayRecordAdmin):
    list_display = ("name", "choice", "cost", "verdict", "session", "withdrawn")
    list_filter = ("choice", "withdrawn", "session__campaign")
    list_select_related = ("session", "verdict")


@admin.register(models.Finish)
class FinishAdmin(PlayRecordAdmin):
    list_display = ("shown_name", "character", "place", "points", "won", "session")
    list_select_related = ("session", "character", "member")


@admin.register(models.AdoptedNote)
class AdoptedNoteAdmin(AuthoredAdmin):
    list_display = ("__str__", "campaign", "author", "created_at")
    list_filter = ("campaign",)
    list_select_related = ("campaign", "author")
    search_fields = ("text", "campaign__name")
    raw_id_fields = ("campaign",)
    readonly_fields = ("author", "proposal")
