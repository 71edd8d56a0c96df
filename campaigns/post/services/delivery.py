"""Sends each notice once, outside quiet hours, if it is still wanted and still true."""

import logging
import time
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from campaigns import outbound
from campaigns.jobs.due import due_task
from campaigns.kernel.refusal import Refusal
from campaigns.models import Due, Member, Role, User
from campaigns.play.store import moment
from campaigns.post.models import Device, Kind, Notice
from campaigns.post.services import mail, push
from campaigns.post.services.messages import message_for
from campaigns.post.services.preferences import hours_of, preferences_of
from campaigns.webhooks.models import Webhook

logger = logging.getLogger(__name__)
KEPT_FOR = timedelta(days=60)
SWITCHES: dict[str, str] = {
    Kind.TURN: "turns",
    Kind.REMINDER: "reminders",
    Kind.NUDGE: "nudges",
    Kind.EVENING: "evenings",
    Kind.VOTE: "votes",
}


def grace() -> timedelta:
    return timedelta(seconds=settings.WICKED_NOTICE_GRACE)


def routes_to(user: User) -> list[Device | None]:
    """Their devices, and None for mail."""
    return [*user.devices.all(), *([None] if preferences_of(user).gets_mail else [])]


def _recipient(notice: Notice) -> User | None:
    """Nobody, if they have left or do not want to hear of this."""
    user = notice.member.user
    if user is None or not (user.is_active and notice.member.active):
        return None
    if notice.kind == Kind.WEBHOOK:
        return user if notice.member.role == Role.OWNER else None
    live = notice.kind == Kind.TURN and notice.session and notice.session.pace == "live"
    return user if getattr(preferences_of(user), "live" if live else SWITCHES[notice.kind]) else None


def tell(member: Member, kind: Kind, about: datetime, at: datetime | None = None, **subject: Any) -> bool:
    """Plan a notice unless there has been one. Returns whether this one is on its way.

    The caller holds the lock on its subject: a `session`, an `evening`, a `proposal` or a `webhook`.
    """
    same = {"member": member, "kind": kind, "moment": about, **subject}
    user = _recipient(Notice(**same))
    if user is None or not (routes := routes_to(user)) or Notice.objects.filter(**same).exists():
        return False
    member.notices.filter(moment__lt=timezone.now() - KEPT_FOR).exclude(moment=about).delete()
    for device in routes:
        deliver.plan(Notice.objects.create(device=device, **same).pk, at)
    return True


def reconsider_held(user: User) -> None:
    for pk in Notice.objects.filter(member__user=user, sent_at=None).values_list("pk", flat=True):
        deliver.plan(pk)


@due_task("post.deliver", lease=60, slow=True, most_attempts=8)
def deliver(due: Due) -> None:
    unsent = Notice.objects.filter(pk=int(due.name), sent_at=None)
    notice = unsent.select_related("member__user__preferences", "session", "evening", "device").first()
    if notice is None:
        return
    user = _recipient(notice)
    wanted = user and (notice.device or preferences_of(user).gets_mail)
    message = message_for(notice, preferences_of(user).zone) if user and wanted else None
    if user is None or message is None:
        unsent.delete()
        return
    if (waking := hours_of(user).after_quiet(now := time.time())) > now:
        deliver.plan(notice.pk, moment(waking))
        return
    # Marked first: a task delivered twice, or a crash halfway, may lose a notice but cannot double it.
    if not unsent.update(sent_at=timezone.now()):
        return
    try:
        if notice.device:
            push.send_notice(notice.device, message)
        else:
            mail.send_notice(user, message)
    except (mail.NotSent, outbound.Unreachable):
        # A push that did arrive after all is replaced by its copy, since they share a topic.
        Notice.objects.filter(pk=notice.pk).update(sent_at=None)
        raise
    except (Refusal, OSError) as error:
        logger.warning("A %s notice may not have arrived: %s", notice.kind, error)


def tell_owners(webhook: Webhook, **kwargs: Any) -> None:
    for owner in webhook.campaign.members.filter(role=Role.OWNER):
        tell(owner, Kind.WEBHOOK, timezone.now(), webhook=webhook)
