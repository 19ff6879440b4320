"""The rules that a group plays by."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select

from companion.rules.fields import Json
from companion.rules.games import GAMES
from companion.store.database import db
from companion.store.database.models import Game


class OwnRules(NamedTuple):
    options: Json
    chosen_at: datetime | None


def own_rules(group_id: str, kind: str) -> OwnRules:
    """The options of the group's latest real game of this kind, whichever phone set it up."""
    query = select(Game.setup, Game.started_at).filter_by(
        group_id=group_id, practice=False, kind=kind, deleted_at=None
    )
    latest = db.session.execute(query.order_by(Game.played_at.desc(), Game.id.desc()).limit(1)).first()
    setup, started_at = latest or ({}, None)
    return OwnRules({name: setup[name] for name in GAMES[kind].options.names if name in setup}, started_at)
