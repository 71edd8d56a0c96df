"""Triggers that note which of a campaign's tables have been written, however the write was made.

Like the search indexes, they are made after each `migrate`: SQLite refuses to alter a table that one names.
"""

from functools import cache
from hashlib import blake2b
from typing import Any

from django.apps import apps
from django.db import connections, transaction
from django.db.models import Model

from campaigns.changes.models import Reading
from campaigns.declarations.archive import plan
from campaigns.models import Campaign, ChatLine, GameSession, PlayRecord, Seat, Step, Text

ONLY_BY_STEPS = (GameSession, Seat, Step)
"""A session's `seq` tells when these are written, so they have no triggers and cost a move nothing."""
ADDED_BY_STEPS = (PlayRecord, Text)
"""The same goes for new rows of these."""

_MARK = "INSERT INTO changes_writemark (token, campaign_id, scope, source)"
_SAME = "campaign_id = {campaign} AND scope = {scope} AND source = '{table}'"
_LIVE = "FROM campaigns_campaign WHERE id = {campaign} AND deleted_at IS NULL"
_SQLITE = f"""
CREATE TRIGGER {{name}} AFTER {{event}} ON {{table}} BEGIN
    DELETE FROM changes_writemark WHERE {_SAME};
    {_MARK} SELECT random(), id, {{scope}}, '{{table}}' {_LIVE};
END"""
# Each transaction adds a mark of its own and removes only those that nobody holds. So writers never wait
# for each other here, and the set of marks changes with every commit, in whatever order they come.
_POSTGRESQL = f"""
CREATE OR REPLACE FUNCTION {{name}}() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    mine bigint := ('x' || md5(concat(txid_current(), now(), '{{table}}', {{scope}})))::bit(64)::bigint;
BEGIN
    {_MARK} SELECT mine, id, {{scope}}, '{{table}}' {_LIVE} ON CONFLICT DO NOTHING;
    IF FOUND THEN
        DELETE FROM changes_writemark WHERE token IN (
            SELECT token FROM changes_writemark WHERE {_SAME} AND token <> mine FOR UPDATE SKIP LOCKED
        );
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER {{name}} AFTER {{event}} ON {{table}} FOR EACH ROW EXECUTE FUNCTION {{name}}()"""


@cache
def marked_models() -> list[type[Model]]:
    """What an archive keeps, and any other model that says `read_by_lists = True`."""
    return [
        model
        for model in apps.get_models(include_auto_created=True)
        if (model in plan() or getattr(model, "read_by_lists", False)) and model not in ONLY_BY_STEPS
    ]


def _links_to(goal: type[Model], model: type[Model]) -> list[Any] | None:
    """The shortest chain of required foreign keys."""
    if model is goal:
        return []
    chains = [
        [link, *rest]
        for link in model._meta.concrete_fields
        if isinstance(link.related_model, type) and link.related_model is not model and not link.null
        if (rest := _links_to(goal, link.related_model)) is not None
    ]
    return min(chains, key=len, default=None)


@cache
def session_tables() -> set[str]:
    """Those that are marked a session at a time."""
    models: list[type[Model]] = [
        ChatLine,
        *(model for model in marked_models() if _links_to(GameSession, model)),
    ]
    return {model._meta.db_table for model in models}


def _id_of(goal: type[Model], model: type[Model], row: str) -> str | None:
    """SQL for the id of the session or campaign that a row belongs to."""
    if (links := _links_to(goal, model)) is None:
        return None
    found = f"{row}.{links[0].column if links else 'id'}"
    for link in links[1:]:
        found = f"(SELECT {link.column} FROM {link.model._meta.db_table} WHERE id = {found})"
    return found


@cache
def _triggers(vendor: str) -> dict[str, str]:
    """Each is named after its own text, so that a release which changes one replaces it."""
    template, triggers = _SQLITE if vendor == "sqlite" else _POSTGRESQL, {}
    for model in marked_models():
        for event, row in (("INSERT", "new"), ("UPDATE", "new"), ("DELETE", "old")):
            if event == "INSERT" and issubclass(model, ADDED_BY_STEPS):
                continue
            campaign = _id_of(Campaign, model, row)
            scope = _id_of(GameSession, model, row) or campaign
            if model is ChatLine:
                scope = f"COALESCE({row}.session_id, {campaign})"
            parts = {"event": event, "table": model._meta.db_table, "campaign": campaign, "scope": scope}
            name = f"changes_{blake2b(template.format(name='', **parts).encode(), digest_size=8).hexdigest()}"
            triggers[name] = template.format(name=name, **parts)
    return triggers


def _install(using: str, wanted: dict[str, str]) -> None:
    """Every start comes here, so it takes no lock when all is as it should be."""
    database = connections[using]
    if database.vendor == "sqlite":
        names, drop = "SELECT name FROM sqlite_master WHERE type = 'trigger'", "DROP TRIGGER {}"
    else:
        names, drop = "SELECT tgname FROM pg_trigger", "DROP FUNCTION {} CASCADE"
    with database.cursor() as cursor:
        cursor.execute(names)
        installed = {name for (name,) in cursor.fetchall() if name.startswith("changes_")}
        if installed != wanted.keys():
            with transaction.atomic(using):
                for name in installed - wanted.keys():
                    cursor.execute(drop.format(name))
                for name in wanted.keys() - installed:
                    cursor.execute(wanted[name])


def before_migrating(using: str, plan: Any = None, **_: Any) -> None:
    if plan:
        _install(using, {})


def after_migrating(using: str, **_: Any) -> None:
    needed = {Reading._meta.db_table, *(model._meta.db_table for model in marked_models())}
    # Someone may have migrated only part of the way.
    if not needed.issubset(connections[using].introspection.table_names()):
        return
    _install(using, _triggers(connections[using].vendor))
    # This start may be a new release's, in which the same rows read differently.
    if (stamped := Reading.objects.using(using).exclude(stamp="")).exists():
        stamped.update(stamp="")
