"""A record is a deal and its moves, as JSON. It needs no seed and no bot to replay."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from companion.rules.engine import Engine, State
from companion.rules.errors import Illegal, Malformed, Refusal
from companion.rules.fields import Json, as_choice, as_list, as_object, as_text
from companion.rules.games import ENGINES, GAMES

_MOST_PLAYERS = 12


def new_record(game: str, players: Sequence[str], rng: Random, /, **options: Any) -> dict[str, Any]:
    """Deals a game. Options that are left out take their defaults."""
    engine, declared = _engine(game), GAMES[game].options.away_from_table().names
    record = engine.deal(_names(players), options, rng)
    for option, value in options.items():
        # A record also states who goes first, which is not a house rule.
        if option not in declared and (option not in record or record[option] != value):
            raise Malformed("“%(option)s” is not an option of %(game)s.", option=option, game=game)
    return record


def player_counts(game: str, /, **options: Any) -> list[int]:
    """The numbers of players that the engine can deal to, with these options."""
    counts = []
    for players in range(1, _MOST_PLAYERS + 1):
        with suppress(Illegal):
            new_record(game, [""] * players, Random(0), **options)
            counts.append(players)
    return counts


def read_record(data: str | bytes) -> Json:
    """The record in the contents of a file. `replay` judges the rest."""
    try:
        return as_object(json.loads(data.removeprefix("\ufeff") if isinstance(data, str) else data), "record")
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise Malformed("The record is empty.") from error
        if error.msg == "Extra data" and error.doc[error.pos] == "{":
            raise Malformed(
                "A second record begins on line %(line)s. Give one at a time.", line=error.lineno
            ) from error
        raise Malformed(
            "The record is not valid JSON: see line %(line)s, column %(column)s.",
            line=error.lineno,
            column=error.colno,
        ) from error
    except UnicodeDecodeError as error:
        raise Malformed("The record must be saved as UTF-8 text.") from error
    except (RecursionError, ValueError) as error:
        raise Malformed("The record is nested too deeply or holds a number that is too long.") from error


def states(record: Json) -> Iterator[State]:
    """The state as dealt, then the state after each move. A refusal names the move, counting from 1."""
    engine = _engine(as_object(record, "record").get("game"))
    _names(record.get("players"))
    state = engine.start(record)
    moves = as_list(record.get("moves"), "moves")
    yield state
    for number, move in enumerate(moves, 1):
        try:
            if not isinstance(move, str):
                raise Malformed("A move must be text.")
            state = state.apply(move)
        except Refusal as cause:
            raise type(cause)("Cannot play move %(move)s: %(cause)s", move=number, cause=cause) from cause
        yield state


def replay(record: Json) -> State:
    """The state after the record's last move."""
    return deque(states(record), maxlen=1)[0]


def _names(players: object) -> list[str]:
    return [as_text(name, "players") for name in as_list(players, "players")]


def _engine(game: object) -> Engine:
    return ENGINES[as_choice(game, "game", ENGINES)]
