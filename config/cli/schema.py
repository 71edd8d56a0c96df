"""Bringing the database up to this release, and never down to it."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from config.cli.locks import lock

SEED_NO_ROWS = {"campaigns", "characters", "boards", "decks", "allauth", "django", "knox"}
"""Packages whose migrations leave a new database with the tables of their models and nothing more."""
MAKE_TABLES = "from config.cli.schema import bring_up_to_date; bring_up_to_date()"
"""For `manage shell`, to make a new database as a first start does."""


def is_behind(database: BaseDatabaseWrapper) -> bool:
    """Refuses a database that a newer release has migrated."""
    executor = MigrationExecutor(database)
    loader = executor.loader
    known = {
        *loader.disk_migrations,
        *(key for each in loader.replacements.values() for key in each.replaces),
    }
    unknown = sorted(key for key in {*loader.applied_migrations} - known if key[0] in loader.migrated_apps)
    if unknown:
        raise CommandError(
            f"This data comes from a newer release of Wicked Table (it has {'.'.join(unknown[-1])}). "
            "Nothing was changed. Upgrade, or restore a backup that this release made."
        )
    return bool(executor.migration_plan(loader.graph.leaf_nodes()))


def bring_up_to_date() -> None:
    with lock("migrate"):
        if is_behind(connection):
            _prepare()
        # Even with no migration to apply: an earlier start may have been stopped after the last one, before
        # the search indexes and permissions that follow it were made.
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _prepare() -> None:
    if not connection.introspection.table_names():
        print("Making the database...", file=sys.stderr)
        _make_tables()
    elif connection.vendor == "sqlite":
        copy = settings.DATA_DIR / "backups" / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        copy_sqlite(Path(connection.settings_dict["NAME"]), copy)
        print(f"Upgrading the database. A copy of the old one is in {copy}", file=sys.stderr)
    else:
        print("Upgrading the database...", file=sys.stderr)


def _make_tables() -> None:
    """Straight from the models, since replaying every migration takes ten times as long."""
    executor = MigrationExecutor(connection)
    packages = {apps.get_app_config(label).name.partition(".")[0] for label in executor.loader.migrated_apps}
    if not packages <= SEED_NO_ROWS:
        return
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.app_label in executor.loader.migrated_apps and model._meta.can_migrate(connection):
                editor.create_model(model)
        executor.migrate(executor.loader.graph.leaf_nodes(), fake=True)


def copy_sqlite(source: Path, target: Path) -> None:
    """One moment's whole database, while others go on writing. The target appears only when complete."""
    draft = target.with_name(target.name + ".part")
    try:
        target.parent.mkdir(mode=0o700, exist_ok=True)
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(source, timeout=60)) as live, closing(sqlite3.connect(draft)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        os.replace(draft, target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"The database could not be copied to {target}: {error}.") from None
    finally:
        draft.unlink(missing_ok=True)
