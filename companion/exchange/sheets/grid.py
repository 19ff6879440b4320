"""In a table with its players across, which cells are whose and for which round."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from companion.exchange.importing.questions import quoted
from companion.exchange.sheets.cells import (
    DASHES,
    SURE_RUN,
    Holds,
    counts_rounds,
    heading,
    is_blank,
    mentions,
    points,
    round_label,
)
from companion.rules.errors import Malformed
from companion.rules.five_crowns.house import RANKS

Line = Sequence[str]


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    hands: Sequence[str]
    total: str

    @property
    def is_unused(self) -> bool:
        """A ready-made sheet adds up its empty cells to 0."""
        return all(map(is_blank, self.hands)) and (is_blank(self.total) or points(self.total) == 0)


@dataclass(frozen=True, slots=True)
class Grid:
    """One game's cells, still as text. With no rounds, it has totals alone."""

    columns: Sequence[Column]
    labels: Sequence[int]  # The number or card that names each round, where they are named.
    date: str = ""
    unread: Sequence[str] = ()  # Headings that could be names, over cells that hold only words.
    game: str = ""  # What a Game column calls it.
    row: int | None = None  # Where it starts, in a table of several games.

    @property
    def is_unused(self) -> bool:
        return all(column.is_unused for column in self.columns)


def scored_columns(header: Line, lines: Sequence[Line]) -> list[int]:
    """Those with a score, or with what look like scores that cannot be read."""
    return [
        column
        for column, name in enumerate(header)
        if not heading(name)
        and (
            any(points(line[column]) is not None for line in lines)
            or all(line[column][:1].isdecimal() or line[column] == "?" for line in lines)
        )
    ]


def label_columns(header: Line, lines: Sequence[Line]) -> list[int]:
    """Those that name the rounds."""
    used = [column for column, name in enumerate(header) if name or any(line[column] for line in lines)]
    found = []
    for column in used:
        values = [line[column] for line in lines if line[column] and not heading(line[column])]
        if not any(map(round_label, values)):
            continue
        from_one = values[0] == "1" and all(map(round_label, values)) and len(set(values)) == len(values) > 1
        # Under a heading that could be a name, it takes more to be sure: nobody scores 1, or J.
        sure = from_one or any(points(cell) is None for cell in values)
        placed = not header[column] or len(values) >= SURE_RUN or (sure and column in (used[0], used[-1]))
        if heading(header[column]) in (Holds.ROUND, Holds.PLAYER) or (
            placed and (from_one or counts_rounds(values))
        ):
            found.append(column)
    return found


def read_grid(header: Line, lines: Sequence[Line], players: Sequence[int]) -> Grid:
    labelled = label_columns(header, lines)
    # A sheet may give both the round and its wild. The wild says more, since it can count down.
    label = max(
        labelled, key=lambda column: max(round_label(line[column]) or 0 for line in lines), default=None
    )
    players = [column for column in players if column not in labelled]
    rounds, total = _rounds_and_total(lines, label, players)
    _check_nobody_is_lost(header, rounds, players, labelled)
    columns: list[Column] = []
    for column in players:
        found = Column(header[column], [line[column] for line in rounds], total[column] if total else "")
        written = [cell for cell in (*found.hands, found.total) if not is_blank(cell)]
        if not written or (rounds and found.is_unused):
            continue  # On the sheet, but not in this game.
        if found.name and not mentions(found.name, Holds.TOTAL):
            columns.append(found)
        elif not (columns and _adds_up(columns[-1].hands, found.hands)):
            raise Malformed(
                "The scores that start with %(score)s have no player’s name.", score=quoted(written[0])
            )
    if not columns:
        raise Malformed("No scores were found under or beside the players’ names.")
    return Grid(columns, [] if label is None else [round_label(line[label]) or 0 for line in rounds])


def _check_nobody_is_lost(
    header: Line, rounds: Sequence[Line], players: Sequence[int], labelled: Sequence[int]
) -> None:
    inside = range(min(players, default=0), max(players, default=0))
    apart = any(not header[column] and not any(line[column] for line in rounds) for column in inside)
    names = [header[column] for column in players if header[column]]
    if any(column in inside for column in labelled) or (apart and len(set(names)) < len(names)):
        raise Malformed("These games stand side by side. Put them one under another, or on a tab each.")
    for column, name in enumerate(header):
        hands = [points(line[column]) or 0 for line in rounds if points(line[column]) is not None]
        sums = [sum(points(line[player]) or 0 for player in players) for line in rounds]
        if heading(name) and 0 in hands and hands not in (sums, sorted(hands)):
            raise Malformed(
                "“%(name)s” is read as a heading, but seems to be a player. Add an initial to it.",
                name=quoted(name),
            )


def _adds_up(hands: Line, running: Line) -> bool:
    """Some sheets keep a running total beside each player's hands."""
    sums = accumulate(points(hand) or 0 for hand in hands)
    return all(not cell or points(cell) == so_far for cell, so_far in zip(running, sums, strict=True))


def _rounds_and_total(
    lines: Sequence[Line], label: int | None, players: Sequence[int]
) -> tuple[list[Line], Line | None]:
    rounds: list[Line] = []
    totals: list[Line] = []
    for line in _without_sums_between(lines, players) if label is None else lines:
        holds = _holds(line, rounds, label, players) if any(line[column] for column in players) else None
        if holds is Holds.ROUND:
            if len(rounds) == len(RANKS):
                raise Malformed("This table has more than 11 rounds. Give each game its own header.")
            if rounds:
                totals.clear()  # They were subtotals.
            rounds.append(line)
        elif holds in (Holds.TOTAL, Holds.POINTS):
            totals.append(line)
    if label is None and len(rounds) == 1 and not totals:
        return [], rounds[0]
    return rounds, next(iter(totals), None)


def _without_sums_between(lines: Sequence[Line], players: Sequence[int]) -> Sequence[Line]:
    """Some sheets draw a line under each round and write the totals so far, the first round's perhaps not."""
    for first_sum in (1, 2):
        sums = range(first_sum, len(lines), 2)
        hands = [line for number, line in enumerate(lines) if number not in sums]
        so_far = [list(accumulate(points(line[column]) or 0 for line in hands)) for column in players]
        written = [[points(lines[number][column]) for number in sums] for column in players]
        expected = [column[first_sum - 1 :][: len(sums)] for column in so_far]
        if len(sums) > 2 and written == expected and any(map(any, written)):
            return hands
    return lines


def _holds(line: Line, rounds: Sequence[Line], label: int | None, players: Sequence[int]) -> Holds | None:
    if label is not None and round_label(line[label]):
        return Holds.ROUND
    beside = (heading(cell) for column, cell in enumerate(line) if column not in players)
    if said := next(filter(None, beside), None):
        return Holds.OTHER if said is Holds.ROUND and label is not None else said
    written = [points(line[column]) for column in players]
    if all(value is None for value in written):
        return None
    if label is None:
        return (
            Holds.TOTAL if len(rounds) == len(RANKS) and _sums_up(written, rounds, players) else Holds.ROUND
        )
    if _sums_up(written, rounds, players) or (len(rounds) == len(RANKS) and not line[label]):
        return Holds.TOTAL
    if len(rounds) == len(RANKS) or all(line[column] in DASHES for column in players):
        return None
    if line[label]:
        raise Malformed("“%(text)s” is neither a round nor a total.", text=quoted(line[label]))
    raise Malformed("Round %(round)s is missing, or the rounds are out of order.", round=len(rounds) + 1)


def _sums_up(written: Sequence[int | None], rounds: Sequence[Line], players: Sequence[int]) -> bool:
    if not rounds:
        return False
    added = [sum(points(line[column]) or 0 for line in rounds) for column in players]
    return written in (added, [points(rounds[-1][column]) for column in players])
