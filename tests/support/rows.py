"""Rows written straight to the database, for tests that need many."""

import uuid
from datetime import timedelta

from django.db import IntegrityError, models, transaction
from django.utils import timezone

from campaigns.models import GameSession, Text
from campaigns.post.models import Absence


def bulk_session(campaign, *lines, **columns):
    """Its texts arrive first, as they may when a whole database is copied."""
    pk, now = uuid.uuid4(), timezone.now()
    Text.objects.bulk_create(
        Text(session_id=pk, number=number, seq=1, words=words, **{"public": True} | columns)
        for number, words in enumerate(lines, 1)
    )
    times = dict.fromkeys(["created_at", "started_at", "updated_at"], now)
    number, host = campaign.sessions.count() + 1, campaign.members.first()
    return campaign.sessions.bulk_create(
        [GameSession(pk, campaign=campaign, number=number, game="story", host=host, **times)]
    )[0]


def twin_of(row):
    """Saves a copy. Where that clashes, its unique columns are changed one after another."""
    meta = row._meta
    twin = meta.model._base_manager.get(pk=row.pk)
    twin._state.adding = True
    twin.pk = meta.pk.get_default() if meta.pk.has_default() else None
    unique = {name for each in meta.constraints for name in getattr(each, "fields", ())}
    unique |= {name for each in meta.unique_together for name in each}
    for each in meta.constraints:
        if isinstance(each, models.UniqueConstraint) and each.condition:
            vars(twin).update({name: False for name, value in each.condition.children if value is True})
    expressed = any(getattr(each, "expressions", ()) for each in meta.constraints)
    for field in meta.concrete_fields:
        if getattr(twin, field.attname) is None:
            continue
        if field.unique or field.name in unique or (expressed and field.name == "name"):
            if isinstance(field, models.UUIDField):
                setattr(twin, field.name, uuid.uuid4())
            elif isinstance(field, models.CharField | models.TextField) and not field.choices:
                setattr(twin, field.name, uuid.uuid4().hex[: field.max_length])
            elif isinstance(field, models.IntegerField) and not field.primary_key and field.name != "seat":
                setattr(twin, field.name, getattr(twin, field.name) + 100)
    for field in [
        None,
        *(f for f in meta.concrete_fields if f.is_relation and (f.unique or f.name in unique)),
    ]:
        if field and field.name != "campaign" and (other := getattr(twin, field.name)):
            setattr(twin, field.name, twin_of(other) or other)
        try:
            with transaction.atomic():
                return meta.model._base_manager.bulk_create([twin])[0]
        except IntegrityError:
            continue
    return None


def away(person):
    day = timezone.localdate() + timedelta(30)
    Absence.objects.create(user=person.user, first_day=day, last_day=day)
