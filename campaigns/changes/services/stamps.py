"""Tells whether a list could read differently from before, by the tables that it read.

A stamp follows secret writes too, so it decides only what is read again, and never leaves the server.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from hashlib import blake2b
from typing import Any
from uuid import UUID

import msgspec
from django.apps import apps
from django.db.models import Count, F, Sum

from campaigns.changes.models import WriteMark
from campaigns.changes.services.triggers import ADDED_BY_STEPS, ONLY_BY_STEPS, marked_models, session_tables
from campaigns.models import GameSession, User
from campaigns.sockets.auth import in_chunks


def digest(value: Any) -> str:
    return blake2b(msgspec.json.encode(value, order="sorted"), digest_size=8).hexdigest()


@cache
def _stepped_tables() -> set[str]:
    stepped = (*ONLY_BY_STEPS, *ADDED_BY_STEPS)
    return {model._meta.db_table for model in apps.get_models() if issubclass(model, stepped)}


@cache
def _followed_tables() -> set[str]:
    return {User._meta.db_table, *_stepped_tables(), *(model._meta.db_table for model in marked_models())}


class Stamps:
    """One campaign's tables at one moment. Make it before reading, so that a write meanwhile is not lost."""

    def __init__(self, campaign: UUID) -> None:
        self.marks: dict[tuple[str, UUID | None], list[int]] = defaultdict(list)
        marks = WriteMark.objects.filter(campaign=campaign).order_by("token")
        for table, scope, token in marks.values_list("source", "scope", "token"):
            self.marks[table, scope].append(token)
            self.marks[table, None].append(token)
        self.steps = dict(GameSession.objects.filter(campaign=campaign).values_list("pk", "seq"))
        accounts = User.objects.filter(memberships__campaign=campaign).order_by("pk")
        self.accounts = digest(list(accounts.values_list("pk", "username", "name", "is_guest", "is_active")))

    def of(self, tables: Collection[str], session: UUID | None) -> str | None:
        """None if a table's writes are not followed. One session's list is taken to show no other's rows."""
        if not _followed_tables().issuperset(tables):
            return None
        state: list[Any] = [
            self.marks.get((table, session if table in session_tables() else None))
            for table in sorted(tables)
        ]
        if not _stepped_tables().isdisjoint(tables):
            state.append(self.steps.get(session) if session else sorted(self.steps.items()))
        if User._meta.db_table in tables:
            state.append(self.accounts)
        return digest(state)


def pulses(campaigns: Collection[UUID]) -> dict[UUID, list[int]]:
    """For each campaign, a few numbers that change with any step or marked write."""
    found: dict[UUID, list[int]] = {each: [] for each in campaigns}
    for chunk in in_chunks(campaigns):
        marks = WriteMark.objects.filter(campaign__in=chunk).values_list("campaign")
        sessions = GameSession.objects.filter(campaign__in=chunk).values_list("campaign")
        for rows in (marks.annotate(sum=Sum(F("token") % 2**32)), sessions.annotate(Count("pk"), Sum("seq"))):
            for campaign, *numbers in rows:
                found[campaign] += numbers
    return found
