"""A game's stream, as far as Flask makes it: the access check and the first event. See `server/live.py`."""

from flask import Blueprint, Response

from companion.store.database.models import Game
from companion.store.groups.links import SCORE, SEAT, WATCH
from companion.web import access

blueprint = Blueprint("stream", __name__)


def event(seq: int) -> bytes:
    return b"data: %d\n\n" % seq


@blueprint.get("/games/<id:game_id>/stream")
@access.for_game(SCORE, WATCH, SEAT)
def stream(game: Game) -> Response:
    # The header tells nginx to pass each event on at once.
    return Response(event(game.seq), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
