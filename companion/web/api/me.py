"""The groups that a phone or a program is a member of."""

from typing import Any

from flask import Blueprint

from companion.store.database import db
from companion.store.database.models import Group
from companion.web import access

blueprint = Blueprint("me", __name__)


@blueprint.get("/me")
@access.with_any_link
def me() -> dict[str, Any]:
    """The current group comes first. A guest at one table has none."""
    groups = (db.session.get_one(Group, group_id) for group_id in access.visitor().group_ids)
    return {"groups": [{"id": group.id, "name": group.name} for group in groups]}
