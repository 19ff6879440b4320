"""Tables with a column for each player: any column of numbers that is not plainly something else."""

import re
from collections.abc import Sequence

from companion.exchange.sheets import cells, numbers
from companion.exchange.sheets.cells import Holds, points, round_label
from companion.exchange.sheets.guess.columns import (
    EMPTY,
    NUMBERS,
    WORDS,
    Column,
    give,
    has_a_day_each,
    may_be_players,
    mostly,
    undecided,
    with_role,
)
from companion.exchange.sheets.roles import Role
from companion.rules.five_crowns.house import RANKS

_YES_OR_NO = {"yes", "no", "sí", "si", "true", "false"}
_MEASURED = re.compile(r"\d\d?:\d\d.*|[$€£]?\d+(?:[.,]\d+)? ?(?:[%$€£°]\w?|mins?|minut\w+|h\w*)?")


def find(columns: Sequence[Column], names_are_sure: bool) -> None:
    give(_with_units(undecided(columns, NUMBERS)), Role.SKIP)
    numeric, named = undecided(columns, NUMBERS), may_be_players(columns)
    has_rounds, undated = bool(with_role(columns, Role.ROUND)), not with_role(columns, Role.DATE)
    as_hands = (numbers.are_hands([one.cells[:end] for one in named], undated) for end in (None, len(RANKS)))
    are_games = has_a_day_each(columns) or numbers.beside_outcomes([one.cells for one in named]) is not None
    by_round = has_rounds or (not are_games and any(as_hands))
    for column in numeric:
        if column.hint in (Holds.GAME, Holds.COUNTER):
            trusted = column.hint is Holds.GAME and not has_rounds
            column.take(Role.GAME if column.repeats or not by_round or trusted else Role.SKIP)
    for number, column in enumerate(named):
        if any(numbers.runs_on(column.values, one.values, bool(column.name)) for one in named[:number]):
            column.take(Role.SKIP)
    _weigh(undecided(named), columns, by_round)
    players = [column.values for column in with_role(named, Role.SCORES)]
    for column in (one for one in numeric if by_round or cells.may_be_a_name(one.name)):
        counts = column.hint is Holds.COUNTER and not (by_round or numbers.is_in_order(column.values))
        if (counts or not column.guess) and numbers.may_be_a_player(column.values, players, by_round):
            column.take(Role.GAME if counts else Role.SKIP, Role.SCORES)
    for column in undecided(columns, WORDS, EMPTY):
        if column.name and not column.hint and (names_are_sure or not column.filled):
            column.take(Role.SCORES)
        elif column.name and not column.hint and players and any(column.values):
            column.take(Role.SKIP, Role.SCORES)
        elif not players and (column.hint is Holds.PLAYER or cells.names_a_finisher(column.name)):
            column.take(Role.WINNER if round_label(column.name) == 1 else Role.PLAYER)


def _with_units(numeric: Sequence[Column]) -> list[Column]:
    """Times, money and fractions. Beside scores, yes and no as well."""
    has_scores = any((value or 0) > RANKS[-1] for one in numeric if not one.hint for value in one.values)
    return [
        column
        for column in numeric
        if all(
            _MEASURED.fullmatch(cell) or (has_scores and cell.lower() in _YES_OR_NO) for cell in column.filled
        )
        if not mostly(column.filled, lambda cell: points(cell) is not None)
    ]


def _weigh(named: Sequence[Column], columns: Sequence[Column], by_round: bool) -> None:
    verdicts = numbers.weigh([column.cells for column in named], by_round=by_round)
    winners = {cell for column in columns if column.hint is Holds.WINNER for cell in column.filled}
    for number, column in enumerate(named):
        verdict = None if column.name in winners else verdicts.get(number)
        if verdict is numbers.Verdict.GAMES:
            column.take(Role.GAME, assumed=True)
        elif verdict is numbers.Verdict.NO_PLAYER:
            column.take(Role.SKIP)
        elif column.name not in {"", *winners} and (verdict or _stands_apart(column, named, columns)):
            column.take(Role.SKIP, Role.SCORES)
        else:
            column.take(Role.SCORES, assumed=bool(column.hint))


def _stands_apart(column: Column, named: Sequence[Column], columns: Sequence[Column]) -> bool:
    """By its heading, or by being alone on its side of the date."""
    if cells.sounds_like_a_measure(column.name):
        return sum(not cells.sounds_like_a_measure(other.name) for other in named) > 1
    date = min(map(columns.index, with_role(columns, Role.DATE)), default=0)
    sides = [columns.index(other) < date for other in named]
    return len(named) > 2 and sides.count(columns.index(column) < date) == 1
