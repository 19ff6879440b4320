"""Stepping through a finished game with every card open."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from companion.rules.result import FINISHED
from companion.store.database.models import Game
from companion.store.groups.links import SEAT
from companion.web import access
from companion.web.practice import seating
from companion.web.practice.review import Step, key_moments
from companion.web.practice.story import Story

blueprint = Blueprint("practice_review", __name__)


@blueprint.get("/practice/<id:game_id>/review")
@access.for_game(SEAT, practice=True)
def review(game: Game) -> ResponseReturnValue:
    # An abandoned game can be taken up again, so its cards stay hidden.
    if game.status != FINISHED:
        return redirect(url_for("practice.page", game_id=game.id))
    story = Story.of(game)
    mine = seating.my_seat(story)
    seat = story.match.people[0] if mine is None else mine
    step = Step.of(game.kind, story.states, story.players, request.args.get("step", 0, type=int))
    players = [
        who._replace(name=gettext("%(name)s (you)", name=who.name)) if number == mine else who
        for number, who in enumerate(step.players)
    ]
    return render_template(
        "practice/_review.html" if "HX-Request" in request.headers else "practice/review.html",
        game=game,
        kind=game.kind,
        step=replace(step, players=players),
        moments=key_moments(story, seat),
        seat=seat,
        seated=mine is not None,
    )
