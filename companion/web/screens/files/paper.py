"""Sheets for the printer."""

from flask import Blueprint, render_template, request

from companion.rules.fields import as_whole
from companion.rules.five_crowns.house import PLAYERS, RANKS, Values
from companion.store.database.models import Game
from companion.store.games.log import position_of
from companion.store.groups.links import SCORE, WATCH
from companion.web import access

blueprint = Blueprint("paper", __name__, url_prefix="/files")


_USUAL_COLUMNS = 6


@blueprint.get("/blank")
@access.public
def blank() -> str:
    players = as_whole(
        request.args.get("players", _USUAL_COLUMNS, type=int), "players", PLAYERS[0], PLAYERS[-1]
    )
    return render_template("files/blank.html", players=players, choices=PLAYERS, wilds=RANKS, values=Values())


@blueprint.get("/<id:game_id>/print")
@access.for_game(SCORE, WATCH)
def sheet(game: Game) -> str:
    """A result holds only what the whole table has seen, so this is safe for any game at any point."""
    return render_template("files/print.html", game=game, result=position_of(game).result())
