"""Changing a game from its page."""

from collections.abc import Callable
from datetime import time

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from companion.rules.errors import Illegal, Refusal
from companion.store.database import writing
from companion.store.database.models import Game
from companion.store.games import edits
from companion.store.games.inputs import NewEntry
from companion.store.games.log import append, position_of
from companion.web import access
from companion.web.screens.history.fields import read_result, read_when
from companion.web.screens.history.game import render_game

blueprint = Blueprint("game_edits", __name__, url_prefix="/history/<id:game_id>")


@blueprint.post("/note")
@access.for_game()
def note(game: Game) -> ResponseReturnValue:
    return _change(game, lambda: edits.set_note(game, request.form.get("note", "")))


@blueprint.post("/date")
@access.for_game(practice=False)
def date(game: Game) -> ResponseReturnValue:
    def move() -> None:
        day, clock = read_when(request.form)
        minute = time(game.played_at.hour, game.played_at.minute)
        if (day, clock or time.min) != (game.played_at.date(), minute):
            with writing():
                edits.set_date(game, edits.next_moment(game.group_id, day, clock))

    return _change(game, move)


@blueprint.post("/result")
@access.for_game(practice=False)
def result(game: Game) -> ResponseReturnValue:
    if not position_of(game).declared:
        raise Illegal("This game was scored as it went. Open its table to correct it.")

    def correct() -> None:
        body = read_result(request.form, [seat.name for seat in game.seats], both=True)
        if refusal := append(game, [NewEntry(body, author=access.visitor().phone_id)]).refusal:
            raise refusal

    return _change(game, correct)


@blueprint.post("/delete")
@access.for_game(deleted=True)
def delete(game: Game) -> ResponseReturnValue:
    edits.delete_game(game)
    return redirect(url_for("history.games", deleted=game.id, practice=1 if game.practice else None), 303)


@blueprint.post("/restore")
@access.for_game(deleted=True)
def restore(game: Game) -> ResponseReturnValue:
    edits.restore_game(game)
    flash(gettext("The game is back."))
    return redirect(url_for("past_game.show", game_id=game.id), 303)


def _change(game: Game, change: Callable[[], None]) -> ResponseReturnValue:
    try:
        change()
    except Refusal as problem:
        return render_game(game, problem), 422
    flash(gettext("Saved."))
    return redirect(url_for("past_game.show", game_id=game.id), 303)
