"""The guided first hand of each game."""

from flask import Blueprint, abort, render_template

from companion.practice.first_hand.boards import lesson_boards
from companion.practice.games import GAMES
from companion.store.database.models import Group
from companion.web import access

blueprint = Blueprint("practice_learn", __name__)


@blueprint.get("/practice/learn/<kind>")
@access.for_members
def learn(group: Group, kind: str) -> str:
    guide = (kind in GAMES and GAMES[kind].first_hand) or abort(404)
    return render_template("practice/learn.html", kind=kind, boards=list(lesson_boards(kind, guide)))
