"""The columns that say when, which game and which round, whichever way the players run."""

from collections.abc import Sequence
from itertools import combinations, groupby

from companion.exchange.sheets import cells, numbers
from companion.exchange.sheets.cells import SURE_RUN, Holds, counts_rounds, points, round_label
from companion.exchange.sheets.dates import has_date, part_of_date
from companion.exchange.sheets.guess import players_across, players_down
from companion.exchange.sheets.guess.columns import (
    DATES,
    NUMBERS,
    WORDS,
    Column,
    give,
    has_a_day_each,
    heads_a_game,
    may_be_players,
    mostly,
    undecided,
    with_role,
)
from companion.exchange.sheets.roles import Guess, Role
from companion.exchange.sheets.tables import Table
from companion.exchange.sheets.text import plain
from companion.rules.errors import Malformed
from companion.rules.five_crowns.house import RANKS

_OF_WORDS = {
    Holds.WINNER: Role.WINNER,
    Holds.NOTE: Role.NOTE,
    Holds.PLACE: Role.PLACE,
    Holds.POSITION: Role.PLACE,  # “Place” over words.
}


def guess_roles(table: Table) -> list[Guess]:
    body = [row for row in table.rows if not row.summary] or table.rows
    columns = [Column(name, [row[n] for row in body]) for n, name in enumerate(table.headings)]
    if columns[0].holds == WORDS and columns[0].hint and mostly(table.headings[1:], heads_a_game):
        columns[0].hint = Holds.PLAYER  # “Date” in the corner speaks of its row.
    give(_dates(columns), Role.DATE)
    give(filter(_names_games, undecided(columns)), Role.GAME)
    labels = [column.name for column in undecided(columns) if round_label(column.name)]
    if len(labels) <= len("JQK"):  # Up to three people may go by J, Q and K.
        _find_rounds(columns, strictly=counts_rounds(labels))
        _check_not_side_by_side(columns)
    if table.names_are_sure or not players_down.find(columns):
        players_across.find(columns, table.names_are_sure)
    for column in undecided(columns):
        if column.holds == WORDS:
            column.take(_OF_WORDS.get(column.hint or Holds.OTHER, Role.SKIP))
        else:
            column.take(Role.MINUTES if column.hint is Holds.MINUTES and any(column.values) else Role.SKIP)
    return [column.guess for column in columns if column.guess]


def _dates(columns: Sequence[Column]) -> list[Column]:
    """One column, unless the year, or the month too, has its own."""
    parts = {part_of_date(column.name): column for column in columns if column.filled}
    year = [parts["year"]] if "year" in parts else []
    if (
        "month" in parts
        and "day" in parts
        and parts["day"].holds == NUMBERS
        and not undecided(columns, DATES)
    ):
        return [*year, parts["month"], parts["day"]]
    dates = undecided(columns, DATES) or [one for one in undecided(columns, WORDS) if one.hint is Holds.DATE]
    dates = sorted(dates, key=lambda column: column.hint is not Holds.DATE)[:1]
    return dates + year if dates and not any(map(has_date, dates[0].filled)) else dates


def _names_games(column: Column) -> bool:
    if column.hint in (Holds.NOTE, Holds.PLAYER):
        return False
    if any(plain(cell) in cells.GAME_NAMES for cell in set(column.filled)):
        return True
    return column.holds == WORDS and (
        column.hint is Holds.GAME
        or mostly(column.filled, lambda cell: cells.game_named(cell) or cells.numbers_a_game(cell))
    )


def _find_rounds(columns: Sequence[Column], *, strictly: bool) -> None:
    """A column that counts 1, 2, 3 names rounds, unless each of its rows is a whole game."""
    named = may_be_players(columns)
    beside, no_player = numbers.beside_outcomes([one.cells for one in named]), numbers.Verdict.NO_PLAYER
    marked = (
        [] if beside is None else [column for n, column in enumerate(named) if beside.get(n) is not no_player]
    )
    for column in undecided((column for column in columns if column not in marked), NUMBERS, WORDS):
        said = column.hint in (Holds.ROUND, Holds.PLAYER)
        if not _counts_rounds(column, said and not strictly, column in (columns[0], columns[-1])):
            continue
        scores = [one for one in undecided(columns, NUMBERS) if one.hint in (None, Holds.POINTS)]
        are_results = marked or numbers.are_results([one.cells for one in scores if one is not column])
        is_sure = column.holds == WORDS or (said and column.repeats)
        if not has_a_day_each(columns) and (is_sure or not are_results):
            column.take(Role.ROUND)
        elif column.hint or not column.name:
            column.take(Role.GAME)


def _counts_rounds(column: Column, said: bool, at_edge: bool) -> bool:
    written = [cell for cell, _same in groupby(column.filled)]
    if column.hint not in (None, Holds.ROUND, Holds.PLAYER, Holds.COUNTER) or 0 in column.values:
        return False
    if {RANKS[-1] + 1, RANKS[-1] + 2} <= set(column.values):  # It counts on through the next game.
        return False
    if said and column.hint is Holds.ROUND and len(written) == 1:  # “Rounds” over 11 is a count of them.
        return round_label(written[0]) in (1, RANKS[0])
    if said and (column.hint is Holds.ROUND or column.holds == WORDS):
        return mostly(written, round_label) and (column.hint is Holds.ROUND or counts_rounds(written[:3]))
    first_game = written[: written.index(written[0], 1) if written[0] in written[1:] else None]
    if len(written) < len(column.filled) or not counts_rounds(first_game):
        return False
    # Under a heading that could be a name, it takes more to be sure: nobody scores 1, or J.
    sure = first_game[0] == "1" or any(points(cell) is None for cell in first_game)
    long_enough = len(first_game) >= SURE_RUN or (sure and at_edge and len(first_game) == len(written) > 1)
    return not column.name or long_enough


def _check_not_side_by_side(columns: Sequence[Column]) -> None:
    """A second game shows as the same names again, after a gap or another column of rounds."""
    blocks = groupby(columns, lambda column: bool(column.name or column.filled) and not column.guess)
    names = [{one.name for one in block if one.name and not one.hint} for is_open, block in blocks if is_open]
    rounds = [one.filled[:1] for one in with_role(columns, Role.ROUND)]
    apart = len(rounds) > 1 and rounds[0] == rounds[1] and sum(len(block) > 1 for block in names) > 1
    if apart or any(one & other for one, other in combinations(names, 2)):
        raise Malformed("These games stand side by side. Put them one under another, or on a tab each.")
