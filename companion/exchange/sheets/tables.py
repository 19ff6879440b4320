"""Finding the tables on a page: each has a title, a header and rows of scores, or only some of these."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.exchange.sheets.cells import (
    SURE_RUN,
    Holds,
    Page,
    Row,
    counts_rounds,
    heading,
    points,
    round_label,
)
from companion.exchange.sheets.dates import has_date

_YEARS_FROM = 1900
_TITLE_LINES = 12


@dataclass(slots=True)
class Table:
    title: list[str]  # The lines above it, the nearest first, and then the name of its tab.
    header: Row | None
    rows: list[Row] = field(default_factory=list)

    def column_of(self, holds: Holds) -> int | None:
        headings = map(heading, self.header.cells if self.header else ())
        return next((column for column, found in enumerate(headings) if found is holds), None)


def find_tables(page: Page) -> Iterator[Table]:
    table: Table | None = None
    above: list[Row] = []  # What has come since the last row of scores.
    header: Row | None = None  # The last of those that could be one.
    for row in page.rows:
        if _is_ruling(row):
            continue
        goes_on = table and not above and _is_spoilt_row_of(table, row)
        if not (goes_on or _holds_scores(row, header or (table.header if table else None))):
            above.append(row)
            header = row if _could_be_header(row) else header
            continue
        if table is None or header or (above and _starts_again(table, row, above)):
            if table:
                yield table
            table = Table([*(line.text for line in reversed(above[-_TITLE_LINES:])), page.name], header)
        above, header = [], None
        table.rows.append(row)
    if table:
        table.title += [line.text for line in above[:_TITLE_LINES]]  # A date may be written underneath.
        yield table


def _is_ruling(row: Row) -> bool:
    """A line drawn with dashes, or a second header that only says what the cells below are."""
    filled = row.filled
    if all(heading(cell) in (Holds.POINTS, Holds.TOTAL, Holds.ROUND) for cell in filled):
        return len(filled) > 2
    drawn = all(not cell.strip("-–—=:+_ ") for cell in filled)
    return drawn and (not row[0] or len(filled[0]) > 1)


def _is_spoilt_row_of(table: Table, row: Row) -> bool:
    """A round or a player with words in place of scores stays in the table, to be refused by name."""
    last = table.rows[-1]
    if row.number != last.number + 1 or len(row.filled) < 2 or any(map(heading, row.filled)):
        return False
    before, after = round_label(last[0]), round_label(row[0])
    if before and after:
        return abs(after - before) == 1
    return (
        table.column_of(Holds.PLAYER) is not None
        and len(row.filled) == len(last.filled)
        and not has_date(row.text)
    )


def _names_rounds(row: Row) -> bool:
    """The header of a table that has its players down the side."""
    labels = [cell for cell in row.filled if not heading(cell)]
    if not counts_rounds(labels) or min(filter(None, map(round_label, labels))) not in (1, 3):
        return False
    cornered = not row[0] or heading(row[0]) is not None
    worded = all(points(cell) is None for cell in labels)
    return len(labels) >= SURE_RUN or (cornered and (worded or len(labels) >= 3))


def _holds_scores(row: Row, header: Row | None) -> bool:
    first, *rest = row.filled
    numbers = [value for value in map(points, row.filled) if value is not None]
    if not numbers or heading(first) in (Holds.ROUND, Holds.PLAYER, Holds.DATE) or _names_rounds(row):
        return False
    if len(numbers) > 2 or (header and any(heading(cell) is Holds.DATE for cell in header.cells)):
        return True
    # One or two numbers may only be part of a title: “Game, 2” or “14 November, 2026”.
    if len(numbers) == 2:
        return len(rest) > 2 or not has_date(row.text) or (points(first) is None and has_date(first))
    if has_date(row.text) or heading(first) is Holds.GAME or numbers[0] >= _YEARS_FROM:
        return False
    return header is not None or (len(rest) == 1 and points(first) is None)


def _could_be_header(row: Row) -> bool:
    if len(row.filled) == 2:  # Not “Date, 14/11/2026” or “Winner, Marta”.
        return not has_date(row.text) and heading(row.filled[0]) not in (Holds.OTHER, Holds.GAME)
    return len(row.filled) > 2


def _starts_again(table: Table, row: Row, above: list[Row]) -> bool:
    """After a line of words, rows with no header go on with their table unless they plainly begin another."""
    return table.header is None and (row[0] == table.rows[0][0] or any(has_date(line.text) for line in above))
