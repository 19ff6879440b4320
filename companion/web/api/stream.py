"""A game's stream, as far as Flask makes it: the access check and the first event. See `server/live.py`."""

from typing import NamedTuple

from flask import Blueprint, Response, request

from companion.store.database.models import Game
from companion.store.groups.links import SCORE, SEAT, WATCH
from companion.web import access

blueprint = Blueprint("stream", __name__)

ADMITTED = "companion.admitted"  # Where in the ASGI scope the server finds an `Admission`.


class Admission(NamedTuple):
    group_id: str
    seq: int
    gets_entries: bool


def event(data: object, name: str | None = None) -> bytes:
    return (f"event: {name}\ndata: {data}\n\n" if name else f"data: {data}\n\n").encode()


@blueprint.get("/games/<id:game_id>/stream")
@access.for_game(SCORE, WATCH, SEAT)
def stream(game: Game) -> Response:
    # A practice game's entries hold hidden cards.
    gets_entries = request.args.get("entries") == "1" and not game.practice
    request.environ.get("asgi.scope", {})[ADMITTED] = Admission(game.group_id, game.seq, gets_entries)
    # The header tells nginx to pass each event on at once.
    return Response(event(game.seq), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
