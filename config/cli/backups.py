"""`wicked-table backup` and `restore`.

A backup is a zip of an SQLite file and the secret key, whichever database it came from. So any backup
loads into either kind, which is how a site moves to PostgreSQL, and no client tool of a matching version
is needed.
"""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection, connections
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.changes.models import Follower
from campaigns.models import Campaign, User
from config import environment
from config.cli.locks import lock, own_connection
from config.cli.rows import attached, copy_rows
from config.cli.schema import MAKE_TABLES, bring_up_to_date, copy_sqlite, is_behind
from config.environment import SECRET_KEY_FILE, SQLITE_FILE


def back_up(given: str | Path | None = None, label: str = "backup") -> Path:
    name = f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"
    target = Path(given or _backups())
    if target.is_dir() or str(given).endswith(("/", os.sep)):
        target /= name
    if target.exists():
        raise CommandError(f"{target} exists already. Name another file, or a folder.")
    if not target.parent.is_dir():
        raise CommandError(f"There is no folder {target.parent}.")
    if connection.vendor == "postgresql":
        own_connection().close()
    if not connection.introspection.table_names():
        raise CommandError(f"There is no site to back up. The data directory is {settings.DATA_DIR}.")
    with lock("backup"), _scratch(target.parent, "backup") as scratch:
        _snapshot(scratch / SQLITE_FILE)
        try:
            _check(scratch / SQLITE_FILE)
        except sqlite3.DatabaseError as error:
            raise CommandError(
                f"The database is damaged, so no backup was made: {error}. "
                "Keep your earlier backups. `restore --replace` loads one, and sets the damaged data aside."
            ) from None
        draft = scratch / "draft"
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
                archive.write(scratch / SQLITE_FILE, SQLITE_FILE)
                archive.writestr(SECRET_KEY_FILE, settings.SECRET_KEY)
            file.flush()
            os.fsync(file.fileno())
        with zipfile.ZipFile(draft) as written:
            if written.testzip():
                raise CommandError(f"What was written to {target.parent} does not read back.")
        os.replace(draft, target)
    return target


def _snapshot(path: Path) -> None:
    if connection.vendor == "sqlite":
        copy_sqlite(Path(connection.settings_dict["NAME"]), path)
        return
    if is_behind(connection):
        raise CommandError("This database is from an older release. Back it up with that one, or pg_dump.")
    _manage(path, "shell", "--no-imports", "--command", MAKE_TABLES)
    with attached(path) as alias:
        copy_rows("default", alias)


def _check(database: Path) -> None:
    """SQLite copies a damaged page as readily as a sound one."""
    with closing(sqlite3.connect(database)) as copy:
        copy.execute(f"SELECT count(*) FROM {Campaign._meta.db_table}")
        [(found,)] = copy.execute("PRAGMA quick_check(1)")
    if found != "ok":
        raise sqlite3.DatabaseError(found.splitlines()[-1])


def restore(source: Path, *, replace: bool) -> None:
    with lock("restore"), lock("serve", wait=1) as had, _scratch(settings.DATA_DIR, "restore") as scratch:
        if not had:
            raise CommandError("The site is running. Stop its servers and workers, then restore.")
        database = _unpack(source, scratch)
        with attached(database) as alias:
            behind = is_behind(connections[alias])
        if behind:
            _manage(database, "migrate", "--skip-checks", "--verbosity=0")
        if connection.vendor == "sqlite":
            _restore_sqlite(database, replace)
        else:
            bring_up_to_date()
            if _must_replace(replace):
                _report_copy(back_up(label="before-restore"))
            with attached(database) as alias:
                copy_rows(alias, "default")
        # Mirrors may hold what was written after the backup, so each must start again.
        Follower.objects.all().delete()
        key = (scratch / SECRET_KEY_FILE).read_text()
        os.replace(scratch / SECRET_KEY_FILE, settings.DATA_DIR / SECRET_KEY_FILE)
    print(f"Restored. Accounts: {User.objects.count()}. Campaigns: {Campaign.objects.count()}.")
    if environment.text("WICKED_SECRET_KEY", key) != key:
        print(
            "WICKED_SECRET_KEY is not this backup's key, so everyone must log in again and signed links "
            f"will fail. To avoid that, set it to the key in {settings.DATA_DIR / SECRET_KEY_FILE}."
        )


def _restore_sqlite(database: Path, replace: bool) -> None:
    """Files are moved, not read, since the commonest reason to restore is that they cannot be."""
    live = Path(connection.settings_dict["NAME"])
    keep = _must_replace(replace)
    connection.close()
    aside = _backups() / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}"
    if keep:
        aside.mkdir(mode=0o700)
        (aside / SECRET_KEY_FILE).write_text(settings.SECRET_KEY)
        _report_copy(aside)
    for part in (live.with_name(live.name + ending) for ending in ("", "-wal", "-shm")):
        if keep and part.exists():
            shutil.move(part, aside)
        part.unlink(missing_ok=True)
    os.replace(database, live)


def _must_replace(allowed: bool) -> bool:
    try:
        tables = {User._meta.db_table, Campaign._meta.db_table} & {*connection.introspection.table_names()}
        used = bool(tables) and (User.objects.exists() or Campaign._base_manager.exists())
    except DatabaseError:
        used = True
    if used and not allowed:
        raise CommandError("This site has data already. To replace it, keeping a copy, add --replace.")
    return used


def _report_copy(path: Path) -> None:
    print(f"The data that was here is kept in {path}")


def _unpack(source: Path, scratch: Path) -> Path:
    """Takes a backup, a folder with its two files, or the bare database that an upgrade leaves."""
    database, key = scratch / SQLITE_FILE, scratch / SECRET_KEY_FILE
    database.touch(mode=0o600)
    key.touch(mode=0o600)
    key.write_text(settings.SECRET_KEY)
    try:
        if source.is_dir():
            if (source / SECRET_KEY_FILE).exists():
                shutil.copyfile(source / SECRET_KEY_FILE, key)
            source /= SQLITE_FILE
        with source.open("rb") as file:
            bare = file.read(16) == b"SQLite format 3\0"
        if bare:
            with closing(sqlite3.connect(source)) as given, closing(sqlite3.connect(database)) as copy:
                given.backup(copy)
        else:
            with zipfile.ZipFile(source) as archive:
                members = {Path(name).name: name for name in archive.namelist()}
                for target in (database, key):
                    with archive.open(members[target.name]) as packed, target.open("wb") as unpacked:
                        shutil.copyfileobj(packed, unpacked)
        _check(database)
    except FileNotFoundError:
        raise CommandError(f"There is no file {source}.") from None
    except KeyError:
        raise CommandError(f"{source} is not a backup. For a campaign's export, use `import`.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, sqlite3.DatabaseError):
        raise CommandError(f"{source} is damaged, or is not a backup. Nothing was changed.") from None
    return database


def _manage(database: Path, *arguments: str) -> None:
    """In a process whose default database is that file, since data migrations write to the default."""
    variables = {"DATABASE_URL": "", "REDIS_URL": "", "WICKED_DATA_DIR": str(database.parent)}
    done = subprocess.run(
        [sys.executable, "-m", "config", "manage", *arguments],
        env=os.environ | variables | {"WICKED_SECRET_KEY": settings.SECRET_KEY},
        cwd=Path(environment.__file__).parents[1],
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise CommandError(f"The backup's database could not be migrated:\n{done.stderr}")


def _backups() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


@contextmanager
def _scratch(beside: Path, job: str) -> Iterator[Path]:
    """On the same disk as the result, so that it can be moved there in one step.

    The caller holds the job's lock, so any such folder of this site's was left by a process that was killed.
    """
    site = salted_hmac(__name__, str(settings.DATA_DIR), algorithm="sha256").hexdigest()[:8]
    prefix = f"unfinished-{job}-{site}-"
    # By default this signal ends the process where it stands, and the folder would stay.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        for left in beside.glob(f"{prefix}*"):
            shutil.rmtree(left, ignore_errors=True)
        with TemporaryDirectory(prefix=prefix, dir=beside) as folder:
            yield Path(folder)
    except OSError as error:
        raise CommandError(f"{error.filename or beside}: {error.strerror}.") from None
    finally:
        signal.signal(signal.SIGTERM, before)
