"""Puzzles. `companion.practice.puzzles` makes the pages, and the server adds the family's results."""

from datetime import date

from flask import Blueprint, render_template, request

from companion.practice.puzzles.kinds import PuzzleId, puzzle
from companion.practice.puzzles.page import ADDRESS, page, read_day
from companion.store.games.inputs import local_now
from companion.store.stats.puzzles import record_answer, solvers
from companion.web import access
from companion.web.screens.players import load_player

blueprint = Blueprint("puzzles", __name__, url_prefix=ADDRESS)


@blueprint.get("")
@access.with_any_link
def index() -> str:
    today, groups = _today(), access.visitor().group_ids
    template, values = page({**request.args.to_dict(), "today": today.isoformat()})
    if "today" in values:
        values["family"] = solvers(groups[0], today) if groups else []
    return render_template(template, **values)


@blueprint.post("/results/<id:player_id>")
@access.with_any_link
def result(player_id: str) -> str:
    """Judges a player's answer to the puzzle of a day, and gives the family's results for that day."""
    player, day = load_player(player_id), read_day(request.form.get("day", ""))
    record_answer(
        player, day, solved=puzzle(PuzzleId.of_the_day(day)).is_right(request.form.get("answer", ""))
    )
    return render_template(
        "puzzles/_family.html", family=solvers(player.group_id, day), today=day.isoformat()
    )


def _today() -> date:
    """The phone's day, unless its clock must be wrong."""
    here = local_now().date()
    asked = read_day(request.args["today"]) if "today" in request.args else here
    return asked if abs((asked - here).days) <= 1 else here
