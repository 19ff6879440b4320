"""Simulations started from the web. They are scratch work: short-lived, and in no history or export."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from companion.store.database import Model, new_id, utc_now
from companion.store.database.models import owned_by


class Job(Model):
    __tablename__ = "simulations"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    group_id: Mapped[str] = mapped_column(owned_by("groups.id"), index=True)
    plan: Mapped[dict[str, Any]] = mapped_column(JSON)  # game, bots, games, seed and options.
    status: Mapped[str]
    report: Mapped[dict[str, Any]] = mapped_column(JSON)
    # Held while its process lives. Being unique, it caps the processes of all servers on this database.
    slot: Mapped[int | None] = mapped_column(unique=True)
    created_at: Mapped[datetime] = mapped_column(default=utc_now)
    seen_at: Mapped[datetime] = mapped_column(default=utc_now)


class SimulatedGame(Model):
    __tablename__ = "simulated_games"

    job_id: Mapped[str] = mapped_column(owned_by("simulations.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    # Bots that play alone each have their own table for a deal. Otherwise there is only table 0.
    table_index: Mapped[int] = mapped_column(primary_key=True)
    csv: Mapped[str]
    record: Mapped[str | None]  # As JSON, while there is room.
