"""Copies a database as it stands at one moment, while others go on writing to it."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import mkstemp

from sqlalchemy import URL

from companion.store.database import BUSY_TIMEOUT_MS, Unusable


def name_of(url: URL) -> str:
    """For messages, so it holds no password."""
    return str(url.database) if _is_sqlite(url) else f"“{url.database}”"


def new_file(url: URL, folder: Path, label: str) -> Path:
    stem, suffix = f"{label}-{datetime.now():%Y-%m-%d-%H%M%S}", "sqlite3" if _is_sqlite(url) else "dump"
    path, count = folder / f"{stem}.{suffix}", 1
    while os.path.lexists(path):
        count += 1
        path = folder / f"{stem}-{count}.{suffix}"
    return path


def back_up(url: URL, target: Path) -> None:
    """`target` appears only once it is whole. It holds every link, so only its owner may read it."""
    if os.path.lexists(target):
        raise Unusable(f"{target} already exists, and a backup replaces nothing.")
    if _is_sqlite(url) and not Path(str(url.database)).is_file():
        raise Unusable(f"There is no database at {url.database} to back up.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        handle, name = mkstemp(".partial", dir=target.parent)
        os.close(handle)
        partial = Path(name)
        try:
            (_copy_sqlite if _is_sqlite(url) else _dump_postgresql)(url, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise Unusable(f"The backup {target} could not be made: {cause}") from error


def _is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def _copy_sqlite(url: URL, target: Path) -> None:
    with (
        closing(sqlite3.connect(str(url.database), timeout=BUSY_TIMEOUT_MS / 1000)) as source,
        closing(sqlite3.connect(target)) as copy,
    ):
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # One file, with nothing beside it.


def _dump_postgresql(url: URL, target: Path) -> None:
    program = shutil.which("pg_dump")
    if program is None:
        raise OSError("pg_dump is not installed.")
    # Other users of this computer can read a command's arguments, but not its environment.
    password = url.password or url.normalized_query.get("password", [""])[0]
    address = URL.create("postgresql", url.username, None, url.host, url.port, url.database, url.query)
    address = address.difference_update_query(["password"])
    dumped = subprocess.run(
        [program, "--format=custom", "--no-password", f"--file={target}", f"--dbname={address}"],
        env={**os.environ, **({"PGPASSWORD": password} if password else {})},
        capture_output=True,
        text=True,
        errors="replace",
    )
    if dumped.returncode:
        raise OSError(dumped.stderr.partition("\n")[0])
