"""Trying a costly decision again, from what the seat could see then. Nothing is stored."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from markupsafe import Markup

from companion.bots.choice import Choice
from companion.bots.review import Decision, chose_well, decide
from companion.bots.roster import LEVELS, find_bot
from companion.practice.answers import Form
from companion.practice.games import GAMES
from companion.practice.rendering import render
from companion.practice.review import Review
from companion.practice.timeline import Who
from companion.rules.engine import View

SHOW_ME = "best"  # In place of a move, this gives up and asks for the expert's.


def board(
    review: Review,
    first: Decision,
    form: Form,
    players: Sequence[Who],
    preferences: Form,
    run: Callable[..., Any],
    back: str,
) -> Markup:
    context, move = review.context(first), form.get("move")
    second, best = None, None
    if move == SHOW_ME or move in context.view.legal_moves():
        second, best = run(_weigh, review.kind, context.view, first.move, move)
    solved = second is not None and chose_well(review.kind, second)
    return render(
        "practice/review/_retry.html",
        review=review,
        context=context,
        layout=review.critic.layout(context.view, preferences),
        players=players,
        first=first,
        second=second,
        gave_up=move == SHOW_ME,
        best=best.move if best and solved else None,
        reason=GAMES[review.kind].coach.hint(context, best) if best and solved else None,
        back=back,
    )


def _weigh(kind: str, view: View, number: int, move: str) -> tuple[Decision, Choice]:
    best = find_bot(kind, LEVELS[kind]["best"])(view, Random())
    return decide(kind, view, number, best.move if move == SHOW_ME else move), best
