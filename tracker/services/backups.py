"""Copies of the whole database, and the guards around replacing or migrating it."""

import os
import sqlite3
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from rules.errors import Refusal
from tracker import machine


@contextmanager
def sole_use(or_else: str) -> Iterator[None]:
    """Of the data folder. SQLite's lock on a spare file works on every system, and ends with its process."""
    path = machine.private_file(settings.DATA_DIR / "in-use.lock")
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise Refusal(f"Woundbook is running on {settings.DATA_DIR}. {or_else}") from None
        yield


def refuse_newer(applied: Iterable[tuple[str, str]], what: str) -> None:
    migrations = MigrationLoader(None).disk_migrations
    known = {*migrations, *(key for migration in migrations.values() for key in migration.replaces)}
    if any(key[0] == "tracker" and key not in known for key in applied):
        raise Refusal(f"{what} is from a newer version of Woundbook. Upgrade to use it. Nothing was changed.")


def back_up(target: Path | None = None, reason: str = "backup") -> Path:
    """Safe while serving. The file gets its name only once it is whole."""
    is_sqlite = connection.vendor == "sqlite"
    if target is None or target.is_dir():
        target = _new_name(target, reason, ".sqlite3" if is_sqlite else ".dump")
    if target.exists():
        raise Refusal(f"{target} exists already. Choose another name.")
    draft = machine.private_file(target.with_name(f"{target.name}.partial"))
    try:
        (_copy_sqlite if is_sqlite else _dump_postgresql)(draft)
        return draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _new_name(folder: Path | None, reason: str, suffix: str) -> Path:
    folder = folder or settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-{reason}{suffix}"


def _database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _copy_sqlite(target: Path, source: Path | None = None) -> None:
    with (
        closing(sqlite3.connect(source or _database_file())) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it


def _dump_postgresql(target: Path) -> None:
    from psycopg.conninfo import make_conninfo

    given = connection.settings_dict
    options = {name: value for name, value in given["OPTIONS"].items() if name != "pool"}
    place = {"dbname": given["NAME"], "user": given["USER"], "host": given["HOST"], "port": given["PORT"]}
    address = make_conninfo("", **{name: value for name, value in (place | options).items() if value})
    # Other users can read a command's arguments, but not its environment.
    secret = {"PGPASSWORD": given["PASSWORD"]} if given["PASSWORD"] else {}
    command = ["pg_dump", "--format=custom", "--no-password", f"--file={target}", f"--dbname={address}"]
    try:
        subprocess.run(command, env=os.environ | secret, check=True, capture_output=True, text=True)
    except FileNotFoundError:
        raise Refusal("A backup of PostgreSQL needs pg_dump on the PATH.") from None
    except subprocess.CalledProcessError as error:
        raise Refusal(error.stderr.strip()) from None


def restore(source: Path) -> Path | None:
    """Returns where the database that it replaced was saved, if there was one."""
    if connection.vendor != "sqlite":
        raise Refusal("Restore PostgreSQL with pg_restore, as docs/hosting.md shows.")
    present = _database_file()
    with sole_use("Stop it before you restore."):
        _check(source)
        if source.samefile(present):
            raise Refusal("That is the database itself. Name a backup.")
        saved = _set_aside(present) if present.stat().st_size else None
        _copy_sqlite(machine.private_file(present), source)
    return saved


def _check(source: Path) -> None:
    if not source.is_file():
        raise Refusal(f"There is no file {source}.")
    try:
        with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as copy:
            is_sound = copy.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            applied = copy.execute("SELECT app, name FROM django_migrations WHERE app = 'tracker'").fetchall()
    except sqlite3.DatabaseError:
        is_sound, applied = False, []
    if not (is_sound and applied):
        raise Refusal(f"{source} is not a Woundbook backup, or it is damaged. Nothing was changed.")
    refuse_newer(applied, str(source))


def _set_aside(present: Path) -> Path:
    try:
        return back_up(reason="before-restore")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
    # Damage is a likely reason to restore. What cannot be copied is moved, with its log.
    kept = _new_name(None, "damaged", ".sqlite3")
    for part in list(present.parent.glob(f"{present.name}*")):
        part.replace(kept.with_name(part.name.replace(present.name, kept.name)))
    return kept
