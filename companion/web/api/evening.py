"""What joins a real table to the other games of its evening."""

from dataclasses import asdict
from itertools import takewhile
from typing import Any

from flask import Blueprint

from companion.rules.result import PLAYING
from companion.store.database import utc_now
from companion.store.database.models import Game
from companion.store.games.evenings import EVENING_ENDS_AFTER, run_of_rematches
from companion.store.games.rematches import is_same_game_again, later_games, set_up_since
from companion.store.games.tonight import games_of_evening
from companion.store.groups.links import SCORE, SEAT, WATCH
from companion.web import access

blueprint = Blueprint("evening", __name__, url_prefix="/games/<id:game_id>")


@blueprint.get("/evening")
@access.for_game(SCORE, WATCH, practice=False)
def evening(game: Game) -> dict[str, Any]:
    games = games_of_evening(game, access.visitor().can_open)
    return {
        "games": [
            {**asdict(other), "start": other.start.isoformat(), "end": other.end.isoformat()}
            for other in games
        ]
    }


@blueprint.get("/rematch")
@access.for_game(SCORE, WATCH, practice=False, deleted=True)
def rematch(game: Game) -> dict[str, Any]:
    """Where a phone that taps `Rematch` should go, if another has begun one."""
    begun = _rematch_under_way(game)
    return {"id": begun and begun.id}


@blueprint.get("/latest")
@access.for_game(SCORE, WATCH, SEAT, deleted=True)
def latest(game: Game) -> dict[str, Any]:
    """Where a guest's or a friend's phone should be."""
    return {"id": latest_at_table(game).id}


def latest_at_table(game: Game) -> Game:
    """The last game that this table has moved on to and the visitor can open. It may be this one."""
    if game.status == PLAYING and not game.deleted_at:
        return game
    if game.practice:
        seated = (later for later in later_games(game) if access.visitor().seats_in(later))
        return next((later for later in seated if later.status == PLAYING and not later.deleted_at), game)
    if begun := _rematch_under_way(game):
        return begun
    run = run_of_rematches(game) if game.deleted_at or next(later_games(game), None) else [game]
    shown = (later for later in run[::-1] if not later.deleted_at and access.visitor().can_open(later))
    last = next(shown, game)
    return _other_game_under_way(last) or last


def _rematch_under_way(game: Game) -> Game | None:
    visitor, since = access.visitor(), utc_now() - EVENING_ENDS_AFTER
    for later in takewhile(visitor.can_open, later_games(game)):
        if later.status == PLAYING and later.updated_at > since and not later.deleted_at:
            return later
    again = (other for other in set_up_since(game) if is_same_game_again(game, other))
    return next(filter(visitor.can_open, again), None)


def _other_game_under_way(game: Game) -> Game | None:
    """The table has switched to the other game, to other rules, or to a player more or fewer."""
    if game.updated_at < utc_now() - EVENING_ENDS_AFTER:
        return None
    return next(filter(access.visitor().can_open, set_up_since(game)), None)
