"""Lists of results: tables in which each row, or each column, is a whole game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from companion.exchange.sheets.cells import DASHES, Holds, Row, counts_games, heading, is_blank, points
from companion.exchange.sheets.dates import has_date
from companion.exchange.sheets.grid import Column, Grid, Line, read_grid
from companion.exchange.sheets.tables import Table
from companion.exchange.sheets.text import plain

_ABSENT = {*DASHES, "dnp", "absent", "away", "ausente", "no jugo"}
_COUNTERS = {"", "#", "no", "nr", "num", "n°"}


def numbers_a_game(cell: str) -> bool:
    return cell[-1:].isdecimal() and _unnumbered(cell) is Holds.GAME


def _unnumbered(cell: str) -> Holds | None:
    return heading(cell.rstrip("0123456789 #"))


def is_a_summary(table: Table) -> bool:
    """Each player's wins and points over many games, across or down."""
    edges = (table.header.filled if table.header else [], [row.filled[0] for row in table.rows])
    return any(any(map(counts_games, edge)) and all(map(heading, edge)) for edge in edges) and (
        table.column_of(Holds.GAME) is None and not any(has_date(cell) for cell in table.rows[0].cells)
    )


def with_games_down(table: Table) -> Table:
    """Turns a table that has a column for each game."""
    if table.header is None:
        return table
    titles = [cell for cell in table.header.cells[1:] if cell and not heading(cell)]
    for corner, tells in (("Date", has_date), ("Game", numbers_a_game)):
        if titles and all(map(tells, titles)):
            header, *rows = (
                Row.of(
                    table.header.number, [title if column else corner, *(row[column] for row in table.rows)]
                )
                for column, title in enumerate(table.header.cells)
            )
            return replace(table, header=header, rows=rows)
    return table


def counting_column(table: Table, dates: int) -> int | None:
    """One that numbers the games. Were it the rounds, it would start again on each day."""
    if table.header is None or len({row[dates] for row in table.rows if has_date(row[dates])}) < 2:
        return None
    for column, name in enumerate(table.header.cells):
        numbers = [int(row[column]) for row in table.rows if row[column].isdecimal()]
        steps = {after - before for before, after in pairwise(numbers)}
        if plain(name).rstrip(".") in _COUNTERS and steps in ({1}, {-1}):
            return column
    return None


def without_sums(rows: Sequence[Row], dates: int | None) -> Sequence[Row]:
    """A last row with no date and no heading may only add up the games above it."""
    *games, last = rows
    if dates is None or last[dates] or len({row[dates] for row in games if row[dates]}) < 2:
        return rows
    sums = {column: value for column, cell in enumerate(last.cells) if (value := points(cell)) is not None}
    adds_up = all(value == sum(points(row[column]) or 0 for row in games) for column, value in sums.items())
    return games if adds_up else rows


def named_scores(header: Line, lines: Sequence[Line]) -> list[int]:
    """The columns of scores in “Winner, Score, Second, Score”, where each follows its player's name."""
    found = [
        column
        for column in range(1, len(header))
        if _unnumbered(header[column]) in (Holds.POINTS, Holds.TOTAL)
        and any(line[column - 1] for line in lines)
        and all(points(line[column - 1]) is None for line in lines)
    ]
    return found if len(found) > 1 and Holds.ROUND not in map(heading, header) else []


def results(
    header: Line, rows: Sequence[Row], lines: Sequence[Line], players: Sequence[int], named: Sequence[int]
) -> Iterator[Grid]:
    for row, line in zip(rows, lines, strict=True):
        if any(heading(cell) is Holds.TOTAL for cell in line):
            continue
        cells = ["" if plain(cell) in _ABSENT else cell for cell in line]
        if named:
            seats = [(cells[column - 1], cells[column]) for column in named]
            grid = Grid([Column(name, [], total) for name, total in seats if name or not is_blank(total)], [])
        else:
            grid = read_grid(header, [cells], players)
        yield replace(grid, row=row.number)
