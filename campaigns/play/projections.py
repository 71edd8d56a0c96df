"""Keeps the queryable rows in step with the log: the session's columns, seats, texts and withdrawals."""

from datetime import datetime

from django.apps import apps
from django.db.models import Q
from django.utils import timezone

from campaigns.kernel.prose import Prose, text_reference
from campaigns.kernel.table.state import Table
from campaigns.models import GameSession, PlayRecord, Seat, Step, Text
from campaigns.play import history, log
from campaigns.play.store import Store
from campaigns.play.wording import numbers_in, prose_refers_to
from campaigns.play.world import SessionWorld


def project_table(store: Store, world: SessionWorld, before: Table, after: Table, at: datetime) -> None:
    session = world.session
    if (before.status, before.pace) != (after.status, after.pace):
        changes: dict[str, object] = {"status": after.status, "pace": after.pace}
        if before.phase == "lobby" and after.game_seq:
            changes["started_at"] = at
        if after.phase == "finished":
            changes["finished_at"] = at
        GameSession.objects.filter(pk=session.pk).update(**changes)
    was, now = _waits(before), _waits(after)
    if before.seats != after.seats:
        was = _project_seats(world, before, after, was)
    for seat in was.keys() | now.keys():
        if seat not in now:
            store.set_waiting(session.pk, seat, None, None)
        elif seat not in was or was[seat] != now[seat]:
            store.set_waiting(session.pk, seat, world.now, now[seat])


def _waits(table: Table) -> dict[int, float | None]:
    return {seat: table.deadline(seat) for seat in table.waiting_for()}


def _project_seats(
    world: SessionWorld, before: Table, after: Table, waits: dict[int, float | None]
) -> dict[int, float | None]:
    """Returns the waits of the rows that it left alone."""
    same = {n for n, (old, new) in enumerate(zip(before.seats, after.seats, strict=False)) if old == new}
    Seat.objects.filter(session=world.session).exclude(number__in=same).delete()
    Seat.objects.bulk_create(
        Seat(
            session=world.session,
            number=number,
            member=world.members.get(seat.member),
            bot=seat.bot or "",
            name=seat.name,
            choices=seat.choices,
        )
        for number, seat in enumerate(after.seats)
        if number not in same
    )
    return {seat: deadline for seat, deadline in waits.items() if seat in same}


def project_texts(
    session: GameSession, step: log.LoggedStep, texts: list[Prose], author_id: int | None
) -> None:
    public = {
        number
        for event in step.events
        if event.audience == "public"
        for number in numbers_in(event.text.encode() + bytes(event.data))
    }
    if texts:
        Text.objects.bulk_create(
            Text(
                session=session,
                number=text.number,
                seq=step.seq,
                author_id=author_id,
                words=text.words,
                aloud=text.aloud,
                public=text.number in public,
            )
            for text in texts
        )
    if older := public - {text.number for text in texts}:
        Text.objects.filter(session=session, number__in=older, public=False).update(public=True)


def _record_models() -> list[type[PlayRecord]]:
    return [model for model in apps.get_models() if issubclass(model, PlayRecord)]


def touch_records_showing(text: Text) -> None:
    """They hold only a reference to it, so nothing else would tell `updated_since` that it has changed."""
    for model in _record_models():
        showing = prose_refers_to(model, text_reference(text.number))
        model._default_manager.filter(showing, session=text.session_id).update(updated_at=timezone.now())


def withdraw_after(session: GameSession, seq: int, latest: int, at: datetime) -> tuple[str, ...]:
    """Mark what the game did after a step as undone. Returns the ids of the public events among it."""
    later = Q(session=session, seq__gt=seq, withdrawn=False)
    withdrawn = tuple(
        event.id
        for step in history.steps_between(session.pk, seq, latest)
        for event in step.events
        if event.audience == "public" and log.undoable(event) and not step.withdrawn
    )
    Step.objects.filter(later).update(withdrawn=True)
    Text.objects.filter(later).update(withdrawn=True)
    for model in _record_models():
        model._default_manager.filter(later).update(withdrawn=True, updated_at=at)
    return withdrawn
