"""Deleting a campaign. It is out of everyone's reach at once, and due work then clears its rows.

Years of play in one transaction would hold SQLite's write lock, and so every other table, for seconds.
"""

from itertools import dropwhile
from uuid import UUID

from django.db.models.signals import post_delete
from django.utils import timezone

from campaigns.broadcast import access_changed
from campaigns.declarations.archive import FILES_AT_ONCE, LeftOut, declared, path_to_campaign, plan
from campaigns.jobs.due import due_task
from campaigns.jobs.giving_way import give_way
from campaigns.models import Campaign, Due, SecretLink

ROWS_AT_ONCE = 20
BATCHES_AT_ONCE = 200
"""In one task. Handing a task out takes the write lock several times in a row, and a move would wait."""


def mark_deleted(campaign: Campaign) -> None:
    """The caller holds the locks of the campaign and its open sessions."""
    for user_id in campaign.members.filter(active=True, user__isnull=False).values_list("user", flat=True):
        access_changed(user_id)
    campaign.members.update(user=None, active=False)
    SecretLink.objects.filter(member__campaign=campaign).delete()
    Due.objects.filter(session__campaign=campaign).delete()
    # What an archive leaves out is what ties a campaign to this server: invites, tokens, links and webhooks.
    for model in (each.model for each in declared("ARCHIVED") if isinstance(each, LeftOut)):
        for field in model._meta.concrete_fields:
            if field.related_model is Campaign:
                model._base_manager.filter(**{field.name: campaign}).delete()
    Campaign.objects.filter(pk=campaign.pk).update(deleted_at=timezone.now())
    clear_campaign.plan(campaign.pk)


def clear_some(campaign_id: UUID, start: str | None = None) -> str | None:
    """Delete one batch of rows. Returns the `start` for the next call, or None once nothing is left.

    Rows go before those that they refer to, so that little is left to cascade.
    """
    for kept in dropwhile(lambda each: start not in (None, each.label), reversed(plan().values())):
        rows = kept.model._base_manager.filter(**{path_to_campaign(kept.model): campaign_id})
        # A receiver makes queries of its own for each row.
        most = FILES_AT_ONCE if kept.file or post_delete.has_listeners(kept.model) else ROWS_AT_ONCE
        if some := list(rows.order_by().values_list("pk", flat=True)[:most]):
            kept.model._base_manager.filter(pk__in=some).delete()
            return kept.label
    return None


@due_task("clear_campaign", slow=True, lease=60)
def clear_campaign(due: Due) -> None:
    """Some batches, after which it goes to the back of the queue."""
    campaign_id, start = UUID(due.name), due.data.get("start")
    give_way()
    # Bots that were in the middle of a move as the campaign was deleted will have planned their next.
    Due.objects.filter(session__campaign=campaign_id).delete()
    for _ in range(BATCHES_AT_ONCE):
        give_way()
        if (start := clear_some(campaign_id, start)) is None:
            return
    give_way()
    clear_campaign.plan(due.name, data={"start": start})
