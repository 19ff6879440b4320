"""Setting up a real table."""

from functools import cache
from typing import Any

from flask import Blueprint, abort, render_template

from companion.rules.games import TABLES
from companion.store.database.models import Group
from companion.web import access
from companion.web.presentation.roster import roster

blueprint = Blueprint("setup", __name__)


@cache
def _variants(kind: str) -> list[dict[str, Any]]:
    rules = TABLES[kind]
    return [{"options": options, "facts": rules.facts(options)} for options in rules.variants()]


@blueprint.get("/new/<kind>")
@access.for_members
def setup(kind: str, group: Group) -> str:
    """The page carries every variant's rules, so that an installed copy can start a game offline."""
    if kind not in TABLES:
        abort(404)
    data = {"kind": kind, "group": group.id, "roster": roster(group.id), "variants": _variants(kind)}
    return render_template(f"setup/{kind}.html", kind=kind, data=data)
