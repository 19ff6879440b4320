"""Practising Five Crowns."""

from collections.abc import Sequence
from random import Random

from companion.practice.answers import Form, first_seat, whole
from companion.practice.boards import hand
from companion.practice.coaching.five_crowns import COACH
from companion.practice.games.game import UNTIL_READ, PracticeGame
from companion.rules.fields import Json, as_choice
from companion.rules.five_crowns.cards import is_wild
from companion.rules.five_crowns.house import HIGHEST_VALUE, PLAYERS, rank_name
from companion.rules.five_crowns.table import FACE_VALUES, JOKER_VALUES, WILD_VALUES
from companion.rules.five_crowns.view import CrownsView
from companion.rules.record import new_record


def _named(faces: Sequence[int]) -> str:
    return ", ".join(map(str, faces))


_FACES = {_named(faces): faces for faces in FACE_VALUES}


def _deal(form: Form, names: Sequence[str], rng: Random) -> Json:
    return new_record(
        "five-crowns",
        names,
        rng,
        first=first_seat(form, names, rng),
        short=form.get("length", "short") == "short",
        count_down=form.get("order") == "down",
        joker=whole(form, "joker", JOKER_VALUES[0], 0, HIGHEST_VALUE),
        wild=whole(form, "wild", WILD_VALUES[0], 0, HIGHEST_VALUE),
        faces=_FACES[as_choice(form.get("faces", _named(FACE_VALUES[0])), "faces", _FACES)],
    )


def _answers(setup: Json) -> Form:
    return {
        "length": "short" if setup["short"] else "full",
        "order": "down" if setup["count_down"] else "up",
        "joker": str(setup["joker"]),
        "wild": str(setup["wild"]),
        "faces": _named(setup["faces"]),
    }


def _linger(view: CrownsView) -> float | None:
    return UNTIL_READ if view.round is None and view.board.past else None


def _beat(view: CrownsView) -> float:
    now = view.round
    if now is None or now.has_drawn:
        return 0.7
    return 2.2 if now.turns and now.turns[-1].seat == now.went_out else 0.9


GAME = PracticeGame(
    seats=PLAYERS,
    usual_seats=3,
    preferences={"pace": ("normal", "slow", "fast"), "sort": hand.SORTS},
    deal=_deal,
    answers=_answers,
    linger=_linger,
    beat=_beat,
    coach=COACH,
    helpers={
        "held": hand.held,
        "is_wild": is_wild,
        "rank_name": rank_name,
        "values": {"joker": JOKER_VALUES, "wild": WILD_VALUES, "faces": list(_FACES)},
    },
)
