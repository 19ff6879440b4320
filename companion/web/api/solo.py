"""A phone's copy of a solo practice game. The copy holds hidden cards, so no game with friends has one."""

from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from companion.rules.fields import as_list, as_object, as_whole
from companion.rules.result import PLAYING
from companion.store.database import limits
from companion.store.database.models import Game, Group
from companion.store.groups.links import SEAT
from companion.web import access
from companion.web.api.snapshot import news
from companion.web.offline import arrival
from companion.web.practice import seating
from companion.web.practice.stored import StoredGame
from companion.web.presentation.language import explain

blueprint = Blueprint("solo", __name__)

_GAMES_KEPT = 8


@blueprint.get("/offline/solo-games")
@access.for_members
def latest(group: Group) -> dict[str, Any]:
    """The solo games that this phone last sat down to, each with the length of its log."""
    games = [
        game for game, _seat in seating.earlier_games(group.id) if _is_solo(game) and not game.deleted_at
    ]
    games.sort(key=lambda game: game.status != PLAYING)
    return {"games": {game.id: game.seq for game in games[:_GAMES_KEPT]}}


@blueprint.post("/practice/<id:game_id>/log")
@access.with_any_link
def exchange(game_id: str) -> ResponseReturnValue:
    """Stores the phone's `entries`, if any, and answers with the game and what follows entry `after`."""
    sent, phone_id = _sent(), access.visitor().phone_id
    after = as_whole(sent.get("after", 0), "after", 0, limits.ENTRIES_PER_GAME)
    entries = [arrival.read_entry(entry, phone_id) for entry in as_list(sent.get("entries", []), "entries")]
    if sent.get("dealt") is not None:
        dealt = as_object(sent["dealt"], "dealt")
        group_id = dealt.get("group")
        if not isinstance(group_id, str) or group_id not in access.visitor().group_ids:
            abort(403)
        arrival.create(group_id, game_id, dealt)
    game = access.load_game(game_id, SEAT, practice=True, deleted=True)
    stored = StoredGame(game)
    if not _is_solo(game) or not any(phone_id in phones for phones in stored.sitters.values()):
        abort(403)
    answer: dict[str, Any] = {}
    try:
        if phone_id not in stored.phones.values():
            raise arrival.MovedOn
        # A phone that has met a restored backup first gets the whole log, and then sends what it lacks.
        follows = news(game, after, sent.get("last"))["after"] == after
        if follows and (refusal := arrival.take_in(game, after, entries, phone_id)):
            answer["refused"] = explain(refusal)
    except arrival.MovedOn:
        return {"error": gettext("This game has moved on elsewhere.")}, 409
    return answer | {
        "kind": game.kind,
        "group": game.group_id,
        "at": game.started_at.isoformat(),
        "setup": game.setup,
        "over": game.status != PLAYING,
        "deleted": game.deleted_at is not None,
        "beginner": seating.is_beginner(game),
        **news(game, after, sent.get("last")),
    }


def _is_solo(game: Game) -> bool:
    return bool(game.setup["bots"].count(None) == 1)


def _sent() -> Any:
    try:
        return as_object(request.get_json(), "request")
    except RecursionError:
        abort(400)
