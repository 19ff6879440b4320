"""How a player's reviews change from game to game, as a part of their statistics."""

from flask import Blueprint, render_template, request

from companion.bots.roster import YARDSTICKS
from companion.rules.fields import as_choice
from companion.store.stats.reviews import ReviewedGame, latest_games
from companion.web import access
from companion.web.practice.reviews import reviewed_session
from companion.web.practice.stored import StoredGame
from companion.web.screens.players import load_player

blueprint = Blueprint("practice_trend", __name__)


@blueprint.get("/stats/<id:player_id>/reviews")
@access.with_any_link
def trend(player_id: str) -> str:
    """Each request reviews one game that has no review yet, and the page asks again while any is left."""
    player, kind = load_player(player_id), as_choice(request.args.get("game"), "game", YARDSTICKS)
    waiting = [each for each in latest_games(player.id, kind) if _can_be_reviewed(each)]
    if waiting:
        reviewed_session(StoredGame(waiting[-1].game), waiting[-1].seat)
    shown = [each for each in latest_games(player.id, kind) if each.review and each.review.made]
    return render_template(
        "stats/_reviews.html", player=player, kind=kind, games=shown, waiting=len(waiting[:-1])
    )


def _can_be_reviewed(played: ReviewedGame) -> bool:
    """A result that was entered by hand has no last move."""
    return played.review is None and StoredGame(played.game).match.state.outcome is not None
