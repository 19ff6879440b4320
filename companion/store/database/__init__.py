"""The connection, the tables, their migrations and backups."""

from companion.store.database.connection import (
    BUSY_TIMEOUT_MS,
    Model,
    Unusable,
    configure,
    db,
    lock_for_set_up,
    new_id,
    plain_rows,
    utc_now,
    writing,
)

__all__ = [
    "BUSY_TIMEOUT_MS",
    "Model",
    "Unusable",
    "configure",
    "db",
    "lock_for_set_up",
    "new_id",
    "plain_rows",
    "utc_now",
    "writing",
]
