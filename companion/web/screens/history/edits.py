"""Changing a game from its page."""

from collections.abc import Callable, Sequence
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from companion.rules.errors import Illegal, Refusal
from companion.store.database import writing
from companion.store.database.models import Game
from companion.store.games import edits
from companion.store.games.evenings import evening_of
from companion.store.games.inputs import NewEntry
from companion.store.games.log import append, position_of
from companion.store.games.places import set_place
from companion.web import access
from companion.web.screens.history.fields import read_minutes, read_result, read_when
from companion.web.screens.history.game import render_game, way_back

blueprint = Blueprint("game_edits", __name__, url_prefix="/history/<id:game_id>")


@blueprint.post("/note")
@access.for_game()
def note(game: Game) -> ResponseReturnValue:
    return _change(game, lambda: edits.set_note(game, request.form.get("note", "")))


@blueprint.post("/date")
@access.for_game(practice=False)
def date(game: Game) -> ResponseReturnValue:
    return _change(game, lambda: edits.move_to(game, *read_when(request.form)))


@blueprint.post("/place")
@access.for_game(practice=False)
def place(game: Game) -> ResponseReturnValue:
    def change() -> None:
        minutes = read_minutes(request.form)
        with writing():
            others = evening_of(game) if request.form.get("evening") else ()
            set_place(game, request.form.get("place", ""), others)
            edits.set_length(game, minutes)

    return _change(game, change)


@blueprint.post("/result")
@access.for_game(practice=False)
def result(game: Game) -> ResponseReturnValue:
    declared = position_of(game).declared
    if not declared or declared.tied:
        raise Illegal("This game was scored as it went. Open its table to correct it.")

    def correct() -> None:
        names = [seat.name for seat in game.seats]
        body = read_result(request.form, names, both=True)
        # An imported game may name a winner against its totals, and it can keep them.
        if _is_consistent(declared.totals, declared.winners) and not _is_consistent(
            body.get("totals"), body.get("winners")
        ):
            raise Illegal("The winner must have the lowest total. Check the totals, or tick another winner.")
        if refusal := append(game, [NewEntry(body, author=access.visitor().phone_id)]).refusal:
            raise refusal

    return _change(game, correct)


def _is_consistent(totals: Sequence[int | None] | None, winners: Sequence[int] | None) -> bool:
    if not totals or not winners:
        return True
    known = [total for total in totals if total is not None]
    return all(totals[seat] is None or totals[seat] == min(known) for seat in winners)


@blueprint.post("/delete")
@access.for_game(deleted=True)
def delete(game: Game) -> ResponseReturnValue:
    edits.delete_game(game)
    back = way_back() or ""
    listed = dict(parse_qsl(urlsplit(back).query)) if back.startswith("/history?") else {}
    asked = {"practice": "1"} if game.practice else {}
    return redirect(f"{url_for('history.games')}?{urlencode({**asked, **listed, 'deleted': game.id})}", 303)


@blueprint.post("/restore")
@access.for_game(deleted=True)
def restore(game: Game) -> ResponseReturnValue:
    edits.restore_game(game)
    flash(gettext("The game is back."))
    return redirect(url_for("past_game.show", game_id=game.id), 303)


def _change(game: Game, change: Callable[[], bool | None]) -> ResponseReturnValue:
    """`change` returns False if there was nothing to do."""
    try:
        changed = change() is not False
    except Refusal as problem:
        return render_game(game, problem), 422
    flash(gettext("Saved.") if changed else gettext("It was already so. Nothing has changed."))
    return redirect(url_for("past_game.show", game_id=game.id, back=way_back()), 303)
