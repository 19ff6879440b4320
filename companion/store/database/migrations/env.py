"""Runs migrations on the connection that `schema` has locked, or on a new one for `flask db`."""

from contextlib import nullcontext

from alembic import context

from companion.store.database import Model
from companion.store.database.schema import migrating

locked = context.config.attributes.get("connection")
with nullcontext(locked) if locked else migrating() as connection:
    context.configure(connection=connection, target_metadata=Model.metadata, render_as_batch=True)
    context.run_migrations()
