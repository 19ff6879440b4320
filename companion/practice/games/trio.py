"""Practising Trio."""

from collections.abc import Sequence
from random import Random

from companion.practice.answers import Form, first_seat
from companion.practice.boards import tiles
from companion.practice.coaching.trio import COACH, words
from companion.practice.games.game import PracticeGame
from companion.rules.fields import Json
from companion.rules.record import new_record
from companion.rules.trio.basics import Variant
from companion.rules.trio.view import Reveal, TrioView


def _deal(form: Form, names: Sequence[str], rng: Random) -> Json:
    variant = {"mode": form.get("mode", "simple"), "teams": form.get("teams") == "yes"}
    return new_record("trio", names, rng, **variant, first=first_seat(form, names, rng))


def _answers(setup: Json) -> Form:
    return {"mode": setup["mode"], "teams": "yes" if setup["teams"] else "no"}


def _linger(view: TrioView) -> float | None:
    """A turn's cards stay up long enough to be remembered, and three take longer than two."""
    last = view.history[-1] if view.history else None
    if isinstance(last, Reveal):
        return None if last.result == "open" else 0.9 + 0.55 * len(view.last_turn)
    return 2.5 if last and last.got else None


GAME = PracticeGame(
    seats=list(Variant().hand_sizes),
    usual_seats=3,
    preferences={"pace": ("normal", "slow", "fast", "tap"), "aid": ("off", "on")},
    deal=_deal,
    answers=_answers,
    linger=_linger,
    beat=lambda view: 1.0 if view.showing else 0.6,
    coach=COACH,
    helpers={
        "as_seen": tiles.as_seen,
        "laid_open": tiles.laid_open,
        "place": words.place,
        "links_of": tiles.links_of,
        "would_win": tiles.would_win,
        "team_sizes": list(Variant(teams=True).hand_sizes),
    },
)
