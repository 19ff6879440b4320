"""A table's columns while their roles are being guessed."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from companion.exchange.sheets import cells
from companion.exchange.sheets.cells import Holds, heading, points
from companion.exchange.sheets.dates import has_day, is_serial, without_time
from companion.exchange.sheets.roles import Guess, Role

EMPTY, DATES, NUMBERS, WORDS = "", "dates", "numbers", "words"


class Column:
    def __init__(self, name: str, written: list[str]) -> None:
        self.name, self.hint, self.cells = name, heading(name), written
        self.filled = [cell for cell in written if cell]
        self.values = [points(cell) for cell in written]
        self.guess: Guess | None = None
        if mostly(self.filled, has_day) or (self.hint is Holds.DATE and mostly(self.filled, is_serial)):
            self.holds = DATES
        else:
            self.holds = NUMBERS if mostly(self.filled, could_be_score) else WORDS if self.filled else EMPTY

    def take(self, role: Role, rival: Role | None = None, *, assumed: bool = False) -> None:
        self.guess = Guess(role, rival, assumed, self.holds)

    @property
    def runs(self) -> list[int]:
        return [len(list(run)) for _cell, run in groupby(self.cells)]

    @property
    def repeats(self) -> bool:
        """As a game's number does, beside each of its rounds or players."""
        return len(set(self.filled)) < len(self.cells)


def mostly(written: Sequence[str], fits: cells.Test) -> bool:
    return sum(bool(fits(cell)) for cell in written) * 2 >= len(written) > 0


def could_be_score(cell: str) -> bool:
    return points(cell) is not None or cells.mark(cell) is not None or cell[0] in "0123456789?"


def heads_a_game(name: str) -> bool:
    return has_day(name) or cells.numbers_a_game(name)


def undecided(columns: Iterable[Column], *holding: str) -> list[Column]:
    return [column for column in columns if not column.guess and (not holding or column.holds in holding)]


def may_be_players(columns: Iterable[Column]) -> list[Column]:
    return [one for one in undecided(columns, NUMBERS) if not one.hint or cells.is_also_a_name(one.name)]


def with_role(columns: Iterable[Column], *roles: Role) -> list[Column]:
    return [column for column in columns if column.guess and column.guess.role in roles]


def give(columns: Iterable[Column], role: Role) -> None:
    for column in columns:
        column.take(role)


def has_a_day_each(columns: Iterable[Column]) -> bool:
    """Then the rows are whole games."""
    dates = list(zip(*(column.cells for column in with_role(columns, Role.DATE)), strict=True))
    return len({tuple(map(without_time, date)) for date in dates if any(date)}) > max(len(dates) / 2, 1)
