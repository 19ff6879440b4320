"""For a proxy or a monitor: 200 while the database answers and is sound, and 503 otherwise."""

from flask import Blueprint
from sqlalchemy import select

from companion.store.database import db
from companion.store.database.damage import damage_watch
from companion.store.database.models import Group
from companion.web import access

blueprint = Blueprint("health", __name__)


@blueprint.get("/health")
@access.public
def health() -> dict[str, str]:
    damage_watch().check()
    damage_watch().refuse_if_damaged()
    db.session.execute(select(Group.id).limit(1)).all()
    return {"status": "ok"}
