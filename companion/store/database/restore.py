"""Puts a backup in the database's place. What it replaces is kept first, and nothing is deleted."""

import os
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from sqlalchemy import NullPool, create_engine, inspect
from sqlalchemy.exc import DBAPIError

from companion.store.database import Model, Unusable, files, locks, schema
from companion.store.database.backup import BEFORE_RESTORE, Backups, Damaged

_IN_USE = "The database is in use. Stop the server, then restore."
_SQLITE_SIDE_FILES = ("-wal", "-shm", "-journal")
_OTHER_CLIENTS = (
    "SELECT count(*) FROM pg_stat_activity "
    "WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
)


def restore(backups: Backups, source: Path | None) -> Path | None:
    """With no `source`, the database is left with no tables. Returns where what it held is kept."""
    try:
        if source:
            _check(backups, source)
        with locks.file_lock(backups.data_dir / locks.SERVING) as alone:
            if not alone:
                raise Unusable(_IN_USE)
            kept = (_restore_sqlite if files.is_sqlite(backups.url) else _restore_postgresql)(backups, source)
            # These may hold games that the database now lacks, so no later backup may replace them.
            backups.list_of_daily.unlink(missing_ok=True)
            return kept
    except (OSError, sqlite3.Error, DBAPIError) as error:
        cause = getattr(error, "strerror", None) or str(getattr(error, "orig", error)).partition("\n")[0]
        raise Unusable(f"Nothing was restored: {cause}") from error


def _check(backups: Backups, source: Path) -> None:
    if files.is_dump(source) and files.is_sqlite(backups.url):
        raise Unusable(f"{source} is a backup of PostgreSQL, and COMPANION_DATABASE_URL is not set.")
    if fault := files.damage_in_backup(source):
        good = backups.last_good()
        instead = f" The last good backup is {good}." if good else ""
        raise Unusable(f"{source} is not a good backup: {fault}. Nothing was restored.{instead}")
    if not files.is_dump(source) and not files.is_sqlite(backups.url):
        raise Unusable(f"{source} is a backup of SQLite, and COMPANION_DATABASE_URL names PostgreSQL.")
    if files.revision_of(source) not in schema.revisions():
        raise Unusable(f"{source} is not from this version of Table Companion or an older one.")


def _restore_sqlite(backups: Backups, source: Path | None) -> Path | None:
    database = Path(str(backups.url.database))
    if source and database.exists() and source.samefile(database):
        raise Unusable(f"{source} is the database itself, and not a backup of it.")
    incoming = database.with_name("restoring.partial")
    try:
        incoming.unlink(missing_ok=True)
        incoming.touch(0o600)
        if source:
            with files.connect(source) as backup, files.connect(incoming) as copy:
                backup.backup(copy)
        kept = _keep_sqlite(backups, database)
        # A log left from the old database would be replayed into the new one.
        for ending in _SQLITE_SIDE_FILES:
            Path(f"{database}{ending}").unlink(missing_ok=True)
        incoming.replace(database)
    finally:
        incoming.unlink(missing_ok=True)
    return kept


def _keep_sqlite(backups: Backups, database: Path) -> Path | None:
    if not files.loss_of(database) and _is_open_elsewhere(database):
        raise Unusable(_IN_USE)
    parts = [Path(f"{database}{ending}") for ending in ("", "-wal")]
    if all(map(files.loss_of, parts)):
        return None
    kept = backups.new_path(BEFORE_RESTORE)
    with suppress(Damaged):
        return backups.make(kept)
    # Byte for byte, since an expert may yet recover something from it.
    kept = backups.new_path(f"damaged-{BEFORE_RESTORE}")
    for part, copy in zip(parts, (kept, Path(f"{kept}-wal")), strict=True):
        if part.exists():
            shutil.copy(part, copy)
            with copy.open("ab") as file:
                os.fsync(file)
    return kept


def _is_open_elsewhere(database: Path) -> bool:
    """Whether a program that takes no lock of ours, such as `companion import`, has the database open."""
    try:
        with files.connect(database, wait_seconds=0) as connection:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
    return False


def _restore_postgresql(backups: Backups, source: Path | None) -> Path | None:
    with create_engine(backups.url, poolclass=NullPool).connect() as connection:
        if connection.exec_driver_sql(_OTHER_CLIENTS).scalar():
            raise Unusable(_IN_USE)
        ours = {"alembic_version", *Model.metadata.tables} & set(inspect(connection).get_table_names())
    try:
        kept = backups.make(backups.new_path(BEFORE_RESTORE)) if ours else None
    except Damaged as error:
        raise Unusable(
            f"The database {files.name_of(backups.url)} is too damaged to be copied, so it is left as it is. "
            "Make an empty database, point COMPANION_DATABASE_URL at it, and restore again."
        ) from error
    # One transaction, so a failure changes nothing.
    drop = f"DROP TABLE IF EXISTS {', '.join(sorted(ours)) or 'alembic_version'} CASCADE"
    psql = ("psql", "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "--quiet")
    arguments = (*psql, "--command=SET client_min_messages = error", f"--command={drop}")
    if source:
        with files.script_of(source) as script:
            files.run_postgresql(*arguments, f"--file={script}", url=backups.url)
    else:
        files.run_postgresql(*arguments, url=backups.url)
    return kept
