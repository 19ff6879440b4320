"""A practice game from one seat. The session answers each tap, and these routes only carry it there."""

from flask import Blueprint, Response, abort, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.practice.session import OK
from companion.rules.result import ABANDONED, FINISHED
from companion.store.database.models import Game
from companion.store.groups.links import SEAT
from companion.web import access
from companion.web.practice import driver, preferences, seating
from companion.web.practice.stored import StoredGame

blueprint = Blueprint("practice", __name__, url_prefix="/practice/<id:game_id>")
_for_players = access.for_game(SEAT, practice=True)


@blueprint.get("")
@_for_players
def page(game: Game) -> ResponseReturnValue:
    return _answer(game, "")


@blueprint.get("/hint")
@_for_players
def hint(game: Game) -> ResponseReturnValue:
    return _answer(game, "hint")


@blueprint.post("/move")
@_for_players
def move(game: Game) -> ResponseReturnValue:
    return _answer(game, "move")


@blueprint.post("/undo")
@_for_players
def undo(game: Game) -> ResponseReturnValue:
    return _answer(game, "undo")


@blueprint.post("/preferences")
@_for_players
def prefer(game: Game) -> ResponseReturnValue:
    return _answer(game, "preferences")


def _answer(game: Game, action: str) -> ResponseReturnValue:
    stored = StoredGame(game, access.visitor().phone_id)
    seat, is_update = _seat_in_play(stored), "HX-Request" in request.headers
    if seat is None:
        if is_update:
            # The seat has gone to another phone or to a bot, or the game was abandoned. The page says which.
            return Response(status=204, headers={"HX-Refresh": "true"})
        return abort(403) if action else _door(stored)
    chosen = preferences.read(game.kind)
    session = stored.session(
        seat=seat,
        chosen=chosen,
        beginner=seating.is_beginner(game),
        run=driver.run_for_request,
        friends=stored.friends,
        member=seating.is_member(game),
    )
    reply = session.answer(action, request.values.to_dict())
    # Nothing remembers that bots were thinking, so any phone at the table starts them after a restart.
    driver.wake(session)
    if is_update:
        response = make_response(reply.html, reply.status)
    elif request.method == "POST" and reply.status == OK:
        response = make_response(redirect(url_for(".page", game_id=game.id, at=reply.at), 303))
    else:
        html = render_template(
            "practice/play.html", session=session, board=reply.html, options=session.options()
        )
        response = make_response(html, reply.status)
    if session.chosen != chosen:
        preferences.keep(response, game.kind, session.chosen)
    return response


def _seat_in_play(stored: StoredGame) -> int | None:
    seat = seating.my_seat(stored)
    if seat is None or stored.game.status == ABANDONED:
        return None
    return None if stored.match.levels[seat] and stored.live else seat


def _door(stored: StoredGame) -> ResponseReturnValue:
    if stored.game.status == FINISHED:
        return redirect(url_for("practice_review.review", game_id=stored.game.id))
    return render_template(
        "practice/door.html",
        stored=stored,
        seat=seating.my_seat(stored),
        offered=seating.seats_on_offer(stored),
        member=seating.is_member(stored.game),
    )
