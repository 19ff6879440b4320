"""A practice game from one seat. The board is one partial, for the page and for every update."""

from typing import Any

from flask import Blueprint, Response, abort, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.errors import Illegal, Refusal
from companion.rules.result import ABANDONED, FINISHED
from companion.store.database.models import Game
from companion.store.groups.links import SEAT
from companion.web import access
from companion.web.practice import driver, moves, preferences, seating
from companion.web.practice.review import key_moments
from companion.web.practice.scene import Scene
from companion.web.practice.story import Story
from companion.web.presentation.language import explain

blueprint = Blueprint("practice", __name__, url_prefix="/practice/<id:game_id>")
_for_players = access.for_game(SEAT, practice=True)

_EXPERTS_MOVE = "expert"


@blueprint.get("")
@_for_players
def page(game: Game) -> ResponseReturnValue:
    story = Story.of(game)
    seat = _seat_in_play(story)
    if seat is not None:
        return _show(story, seat, request.args.get("at", type=int))
    if _is_update():
        return _reload()
    if game.status == FINISHED:
        return redirect(url_for("practice_review.review", game_id=game.id))
    return render_template(
        "practice/door.html",
        story=story,
        seat=seating.my_seat(story),
        offered=seating.seats_on_offer(story),
        member=seating.is_member(game),
    )


@blueprint.get("/hint")
@_for_players
def hint(game: Game) -> ResponseReturnValue:
    story, seat = _seated(game)
    wanted = request.args.get("at", type=int)
    if story.state.turn != seat or request.args.get("after", type=int) != story.seq:
        return _show(story, seat, wanted)
    return _show(story, seat, 2 * len(story.moves) + 1, hint=driver.advice(story, seat))


@blueprint.post("/move")
@_for_players
def move(game: Game) -> ResponseReturnValue:
    story, seat = _seated(game)
    try:
        _check_fresh(story)
        if story.state.turn != seat:
            raise Illegal("It is not your turn.")
        chosen = request.form.get("move", "")
        chosen = driver.advice(story, seat).move if chosen == _EXPERTS_MOVE else chosen
        moves.play(story, chosen, access.visitor().phone_id)
    except Refusal as refusal:
        return _refuse(game, seat, refusal)
    return _after_writing(game, seat, 2 * len(story.moves) + 2)


@blueprint.post("/undo")
@_for_players
def undo(game: Game) -> ResponseReturnValue:
    story, seat = _seated(game)
    try:
        _check_fresh(story)
        if not story.coach.undo or not story.moves:
            raise Illegal("There is nothing there to undo.")
        # With no author, since the move may have been made on the player's other phone.
        moves.write(game, [{"kind": "undo", "of": story.moves[-1]}], after=story.seq)
    except Refusal as refusal:
        return _refuse(game, seat, refusal)
    return _after_writing(game, seat, None)


@blueprint.post("/preferences")
@_for_players
def prefer(game: Game) -> Response:
    _story, seat = _seated(game)
    response = make_response(_after_writing(game, seat, request.form.get("at", type=int)))
    preferences.keep(response, game.kind, request.form)
    return response


def _seat_in_play(story: Story) -> int | None:
    seat = seating.my_seat(story)
    if seat is None or story.game.status == ABANDONED:
        return None
    return None if story.match.levels[seat] and story.live else seat


def _seated(game: Game) -> tuple[Story, int]:
    story = Story.of(game)
    seat = _seat_in_play(story)
    if seat is None:
        abort(_reload() if _is_update() else 403)
    return story, seat


def _check_fresh(story: Story) -> None:
    if request.form.get("after", type=int) != story.seq:
        raise Illegal("The game has moved on since then.")


def _is_update() -> bool:
    return "HX-Request" in request.headers


def _reload() -> Response:
    """The seat has gone to another phone or to a bot, or the game was abandoned. The page says which."""
    return Response(status=204, headers={"HX-Refresh": "true"})


def _refuse(game: Game, seat: int, refusal: Refusal) -> ResponseReturnValue:
    wanted = request.form.get("at", type=int)
    return _show(Story.of(game), seat, wanted, refusal=explain(refusal)), 409


def _after_writing(game: Game, seat: int, wanted: int | None) -> ResponseReturnValue:
    story = Story.of(game)
    if _is_update():
        return _show(story, seat, wanted)
    driver.wake(story)
    return redirect(url_for(".page", game_id=game.id, at=wanted), 303)


def _show(story: Story, seat: int, wanted: int | None, **extras: Any) -> str:
    driver.wake(story)
    game = story.game
    scene = Scene.of(story, seat, wanted, preferences.read(game, request.form))
    board = f"practice/{game.kind}/{'_finish' if scene.is_over else '_board'}.html"
    return render_template(
        board if _is_update() else "practice/play.html",
        board=board,
        game=game,
        coach=story.coach,
        scene=scene,
        member=seating.is_member(game),
        moments=key_moments(story, seat) if scene.is_over else [],
        **extras,
    )
