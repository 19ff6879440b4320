"""Locks between processes on one computer. SQLite provides them, so they work alike on every system."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

SERVING = "serving.lock"  # Shared by servers, and taken whole by a restore.


@contextmanager
def file_lock(path: Path, *, shared: bool = False) -> Iterator[bool]:
    """Yields whether it got the lock. It never waits, and the lock is released however the process ends."""
    path.touch(0o600)
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
        try:
            connection.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
            had = True
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            had = False
        yield had
