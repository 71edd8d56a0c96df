"""Turns the steps that a webhook has not seen into deliveries, a few at a time."""

from collections.abc import Iterator

from django.db import transaction

from campaigns.models import GameSession
from campaigns.play import log, store
from campaigns.play.history import steps_between
from campaigns.play.viewing import PUBLIC
from campaigns.webhooks.models import Cursor, Delivery, State, Webhook
from campaigns.webhooks.services.backlog import sessions_ahead
from campaigns.webhooks.services.event_types import DIGEST, WAITING, wants

STEPS_AT_ONCE = 25
LOG_LENGTH = 100


def start_from_now(webhook: Webhook) -> None:
    webhook.cursors.all().delete()
    sessions = GameSession.objects.filter(campaign=webhook.campaign_id).values_list("pk", "seq")
    Cursor.objects.bulk_create(Cursor(webhook=webhook, session_id=pk, seq=seq) for pk, seq in sessions)


def collect(webhook: Webhook) -> bool:
    """Whether there were steps to read. They may all have been secret, or not wanted."""
    session = sessions_ahead(webhook.campaign_id, webhook.pk).order_by("updated_at").first()
    if session is None:
        return False
    cursor = webhook.cursors.filter(session=session).first() or Cursor(webhook=webhook, session=session)
    # Whoever follows an expedition must hear of its fights too, or nobody is called to their turns there.
    games = {session.game, session.parent.game} if session.parent else {session.game}
    if webhook.games and games.isdisjoint(webhook.games):
        deliveries, cursor.seq = [], session.seq
    else:
        steps = list(steps_between(session.pk, cursor.seq, min(session.seq, cursor.seq + STEPS_AT_ONCE)))
        deliveries = list((_digest if webhook.is_discord else _one_by_one)(webhook, session, cursor, steps))
        cursor.seq = steps[-1].seq
    with transaction.atomic():
        # An owner may have changed or deleted it while the steps were being read.
        if Webhook.objects.select_for_update().filter(pk=webhook.pk, updated_at=webhook.updated_at):
            cursor.save()
            Delivery.objects.bulk_create(deliveries)
            trim_log(webhook)
    return True


def trim_log(webhook: Webhook) -> None:
    newest = webhook.deliveries.order_by("-pk").values("pk")[:LOG_LENGTH]
    webhook.deliveries.exclude(state=State.PENDING).exclude(pk__in=newest).delete()


def _wanted(webhook: Webhook, step: log.LoggedStep) -> list[log.LoggedEvent]:
    return [event for event in step.events if PUBLIC.sees(event) and wants(webhook, event.type)]


def _new_waits(webhook: Webhook, session: GameSession, cursor: Cursor, seq: int, announce: bool) -> list[int]:
    """The seats that step `seq` waits for, if `announce`, less those whose wait has been told of."""
    if not wants(webhook, WAITING):
        return []
    waiting = store.position_at(session, seq).table.waiting_for()
    new = [seat for seat in waiting if seat not in cursor.announced] if announce else []
    cursor.announced = [seat for seat in waiting if announce or seat in cursor.announced]
    return new


def _one_by_one(
    webhook: Webhook, session: GameSession, cursor: Cursor, steps: list[log.LoggedStep]
) -> Iterator[Delivery]:
    for step in steps:
        about = {"webhook": webhook, "session": session, "first_seq": step.seq, "seq": step.seq}
        for event in _wanted(webhook, step):
            yield Delivery(type=event.type, event_ids=[event.id], **about)
        if awaited := _new_waits(webhook, session, cursor, step.seq, announce=True):
            yield Delivery(type=WAITING, awaited=awaited, **about)


def _digest(
    webhook: Webhook, session: GameSession, cursor: Cursor, steps: list[log.LoggedStep]
) -> Iterator[Delivery]:
    """A channel hears only of the waits that are still going on."""
    ids, awaited = [], []
    for step in steps:
        ids += [event.id for event in _wanted(webhook, step)]
        awaited = _new_waits(webhook, session, cursor, step.seq, announce=step.seq == session.seq)
    if ids or awaited:
        yield Delivery(
            webhook=webhook,
            session=session,
            type=DIGEST,
            first_seq=steps[0].seq,
            seq=steps[-1].seq,
            event_ids=ids,
            awaited=awaited,
        )
