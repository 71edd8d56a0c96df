"""The rule book can be read here. Only its members' votes change it, and sealed ones are not shown."""

from typing import Any, ClassVar

from django.contrib import admin

from campaigns.house_rules import models
from campaigns.play.admin import ReadOnly


@admin.register(models.HouseRule)
class HouseRuleAdmin(ReadOnly, admin.ModelAdmin[models.HouseRule]):
    list_display = ("__str__", "campaign", "shown", "status", "author")
    list_filter = ("status", "campaign")
    list_select_related = ("campaign", "author")
    search_fields = ("words",)
    exclude = ("words", "punishment")
    readonly_fields = ("shown", "shown_punishment")


@admin.register(models.HouseViolation, models.HousePunishment, models.HouseRemark, models.HouseEvent)
class AboutRuleAdmin(ReadOnly, admin.ModelAdmin[Any]):
    list_display: tuple[str, ...] = ("__str__", "rule", "shown", "created_at")
    list_filter: ClassVar[Any] = ("rule__campaign",)
    list_select_related = ("rule",)
    search_fields = ("words",)
    exclude = ("words",)
    readonly_fields: ClassVar[Any] = ("shown",)


@admin.register(models.HouseProposal)
class HouseProposalAdmin(AboutRuleAdmin):
    list_display = (*AboutRuleAdmin.list_display, "kind", "status", "deadline")
    list_filter = ("status", "kind", "rule__campaign")
    readonly_fields = ("shown", "result")

    def result(self, proposal: models.HouseProposal) -> str:
        return tally.summary() if (tally := proposal.tally) else "No tally"
