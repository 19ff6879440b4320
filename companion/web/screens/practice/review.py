"""Looking back over a finished game: its review, second tries, and each move with every card open."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.bots.roster import YARDSTICKS
from companion.practice.session import Session
from companion.rules.result import FINISHED
from companion.store.database.models import Game
from companion.store.groups.links import SEAT
from companion.web import access
from companion.web.practice import seating
from companion.web.practice.reviews import reviewed_session
from companion.web.practice.stored import StoredGame

blueprint = Blueprint("practice_review", __name__)


@blueprint.get("/practice/<id:game_id>/review")
@access.for_game(SEAT, practice=True)
def review(game: Game) -> ResponseReturnValue:
    # An abandoned game can be taken up again, so its cards stay hidden.
    if game.status != FINISHED:
        return redirect(url_for("practice.page", game_id=game.id))
    session = _session(game)
    reply = session.answer("review", request.args)
    if "HX-Request" in request.headers:
        return reply.html, reply.status
    return render_template("practice/review.html", session=session, board=reply.html), reply.status


@blueprint.get("/practice/<id:game_id>/costs")
@access.for_game(SEAT, practice=True)
def costs(game: Game) -> str:
    if game.status != FINISHED or game.kind not in YARDSTICKS:
        abort(404)
    return _session(game).answer("costs", {}).html


def _session(game: Game) -> Session:
    stored = StoredGame(game)
    mine = seating.my_seat(stored)
    return reviewed_session(stored, stored.match.people[0] if mine is None else mine, seated=mine is not None)
