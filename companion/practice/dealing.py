"""Deals a new game from the set-up form's answers, or the same table again."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from companion.practice.answers import Form, whole
from companion.practice.games import GAMES
from companion.practice.rendering import gettext
from companion.rules.fields import Json, as_choice
from companion.rules.games import PRACTICES
from companion.rules.practice import LEVELS

FRIEND = "friend"
_USUAL_LEVEL = "gentle"
# A name always means one level, so that a record against it means something.
_BOT_NAMES = {
    "gentle": ("Pip", "Momo", "Kiwi", "Bibi", "Tiko", "Lulo", "Fufu"),
    "baseline": ("Bolt", "Zuri", "Dado", "Kato", "Rumo", "Wix", "Nilo"),
    "best": ("Nova", "Vega", "Atlas", "Orion", "Lyra", "Mizar", "Rigel"),
}


class Deal(NamedTuple):
    setup: dict[str, Any]  # Checked and complete. Its `bots` holds a level, or None for a person, by seat.
    names: list[str]  # A person's is as typed, or “Player 1” for a guest.


def deal(kind: str, answers: Form, rng: Random) -> Deal:
    game = GAMES[kind]
    seats = whole(answers, "seats", game.usual_seats, game.seats[0], game.seats[-1])
    rivals = [
        as_choice(answers.get(f"seat{seat}", _USUAL_LEVEL), "level", (*LEVELS, FRIEND))
        for seat in range(1, seats)
    ]
    bots = [None, *(None if rival == FRIEND else rival for rival in rivals)]
    names = [
        _BOT_NAMES[level][bots[:seat].count(level)]
        if level
        else answers.get(f"name{seat}", "").strip() or gettext("Player %(number)s") % {"number": seat + 1}
        for seat, level in enumerate(bots)
    ]
    return _dealt(kind, answers, names, bots, rng)


def deal_again(kind: str, setup: Json, names: Sequence[str], rng: Random) -> Deal:
    """A rematch, which the next seat starts."""
    answers = {**GAMES[kind].answers(setup), "first": str((setup.get("first", 0) + 1) % setup["seats"])}
    return _dealt(kind, answers, names, setup["bots"], rng)


def answers_for(kind: str, setup: Json) -> Form:
    """The form's answers that would set up such a game again, with bots for any friends."""
    levels = {f"seat{seat}": level for seat, level in enumerate(setup["bots"]) if level}
    return {"seats": str(setup["seats"]), **levels, **GAMES[kind].answers(setup)}


def _dealt(kind: str, answers: Form, names: Sequence[str], bots: Sequence[str | None], rng: Random) -> Deal:
    options = {**GAMES[kind].deal(answers, names, rng), "bots": list(bots)}
    return Deal(PRACTICES[kind].setup(options, len(names)), list(names))
