"""Splitting a table into games, and turning each so that its players run across."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from companion.exchange.sheets import lists
from companion.exchange.sheets.cells import (
    DASHES,
    Holds,
    Row,
    counts_rounds,
    heading,
    is_blank,
    points,
    round_label,
)
from companion.exchange.sheets.dates import has_date
from companion.exchange.sheets.grid import Grid, Line, label_columns, read_grid, scored_columns
from companion.exchange.sheets.tables import Table
from companion.rules.errors import Malformed
from companion.rules.five_crowns.house import RANKS


def grids(table: Table) -> Iterator[Grid]:
    table = lists.with_games_down(table)
    width = max(len(row.cells) for row in (*table.rows, table.header or table.rows[0]))
    dates, games = _key_column(table, Holds.DATE, width), _key_column(table, Holds.GAME, width)
    if dates is not None and games is None:
        games = lists.counting_column(table, dates)
    kept = [column for column in range(width) if column not in (dates, games, _head_count(table, dates))]
    header = [table.header[column] if table.header else "" for column in kept]
    down = _players_down(header)
    every_line = [[row[column] for column in kept] for row in table.rows]
    players = scored_columns(header, every_line)
    named = lists.named_scores(header, every_line)
    unread = [
        name
        for column, name in enumerate(header)
        if name
        and not (down or named or heading(name) or column in players)
        and any(line[column] and not round_label(line[column]) for line in every_line)
    ]
    for when, game, rows in _games(table, dates, games):
        lines = [[row[column] for column in kept] for row in rows]
        if named:
            found = list(lists.results(header, rows, lines, players, named))
        elif down:
            names, *turned = _turned(header, lines)
            seats = [seat for seat, name in enumerate(names) if seat and not heading(name)]
            found = [read_grid(names, turned, seats)]
        elif len(kept) == width or _has_rounds(header, lines):
            found = [read_grid(header, lines, players)]
        else:
            found = list(lists.results(header, rows, lines, players, named))
        start = rows[0].number if len(rows) < len(table.rows) else None
        yield from (
            replace(grid, date=when, game=game, unread=unread, row=grid.row or start) for grid in found
        )


def _head_count(table: Table, dates: int | None) -> int | None:
    """A list of results may say under “Players” how many there were."""
    column = table.column_of(Holds.PLAYER)
    if dates is None or column is None or table.header is None or _players_down(table.header.cells):
        return None
    return column if all(row[column].isdecimal() for row in table.rows if row[column]) else None


def _has_rounds(header: Line, lines: list[list[str]]) -> bool:
    gone_out = sum(0 in map(points, line) for line in lines)
    return (len(lines) == len(RANKS) and gone_out > len(lines) / 2) or bool(label_columns(header, lines))


def _key_column(table: Table, holds: Holds, width: int) -> int | None:
    """The column that says on which day, or in which game, a row was played."""
    headed = table.column_of(holds)
    if headed is not None and not any(
        points(row[headed]) == 0 and row[headed] not in DASHES for row in table.rows
    ):
        return headed  # With a 0 in it, it is the column of someone called Dia.
    tells = has_date if holds is Holds.DATE else lists.numbers_a_game
    first = table.rows[0]
    return next(
        (column for column in range(width) if points(first[column]) is None and tells(first[column])), None
    )


def _games(table: Table, dates: int | None, games: int | None) -> Iterator[tuple[str, str, list[Row]]]:
    """An empty cell in those columns means the same as the one above."""
    keyed, when, game = [], "", ""
    for row in lists.without_sums(table.rows, dates):
        day, named = ("" if column is None else row[column] for column in (dates, games))
        if not (heading(day) or heading(named)):  # A row that sums up many games is no game.
            when, game = day or when, named or game
            keyed.append((when, game, row))
    for (when, game), rows in groupby(keyed, key=lambda row: row[:2]):
        yield when, game, [row for _when, _game, row in rows]


def _players_down(header: Line) -> bool:
    if {Holds.PLAYER, Holds.ROUND, Holds.POINTS} <= set(map(heading, header)):
        raise Malformed("This table has a row for each hand. Give each player one row or one column.")
    unknown = [cell for cell in header if cell and not heading(cell)]
    # Up to three people may go by J, Q and K.
    return not unknown or counts_rounds(unknown) or sum(bool(round_label(cell)) for cell in unknown) > 3


def _turned(header: Line, lines: list[list[str]]) -> list[Line]:
    """The names come first."""
    columns = list(zip(header, *lines, strict=True))
    worded = [
        column
        for column in columns
        if heading(column[0]) in (Holds.PLAYER, Holds.ROUND, None)
        and not round_label(column[0])
        and sum(points(cell) is None and not is_blank(cell) for cell in column[1:]) >= len(lines) / 2
    ]
    names = min(worded, key=lambda column: heading(column[0]) is not Holds.PLAYER, default=None)
    if names is None or (not names[0] and counts_rounds(list(names[1:]))):
        raise Malformed(
            "The players’ names are missing. Write them above their columns or before their rows."
        )
    return [("", *names[1:]), *(column for column in columns if column is not names)]
