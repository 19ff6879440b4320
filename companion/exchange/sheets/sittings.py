"""Where a table has a row for each player, which rows belong together."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from companion.exchange.importing.questions import Question, Reading, Sentence, quoted
from companion.exchange.sheets.cells import Row
from companion.exchange.sheets.roles import Role, TableRoles
from companion.rules.five_crowns.sheet import MOST_SEATS


class PlayerRow(NamedTuple):
    row: Row
    player: str
    round: str


def spelling(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def sittings_of(layout: TableRoles, rows: Sequence[PlayerRow], reading: Reading) -> dict[int, int]:
    """Numbers the rows of players. When a player's turn comes again, another game or round has begun."""
    turns = {cell.row.number: (spelling(cell.player), cell.round) for cell in rows}
    parts: list[set[tuple[str, str]]] = [set()]
    sittings, first = {}, rows[0].round
    in_order = layout.columns(Role.ROUND) and len(rows) > 1 and rows[1].round == first
    for before, cell in pairwise([rows[0], *rows]):
        if turns[cell.row.number] in parts[-1] or (in_order and before.round != cell.round == first):
            parts.append(set())
        parts[-1].add(turns[cell.row.number])
        sittings[cell.row.number] = len(parts)
    players = [{name for name, _round in part} for part in parts]
    are_games = in_order and all(len({round_ for _name, round_ in part}) > 2 for part in parts)
    if len(parts) > 1 and len(players[0]) > 1 and (are_games or all(part == players[0] for part in players)):
        return sittings
    counts = Counter(turns.values())
    where, about = layout.table.page.row_at(rows[0].row.number), f"{layout.table.key}.{rows[0].row.number}"
    if by_player := min(map(len, players)) == 1 and sum(times > 1 for times in counts.values()) > 1:
        next_game = defaultdict[tuple[str, str], Iterator[int]](count)
        sittings = {number: next(next_game[turn]) for number, turn in turns.items()}
        if len(set(counts.values())) == 1 and len({name for name, _round in counts}) > 1:
            return sittings
    if (
        len(parts) > 1
        and len(rows) > 2
        and (by_player or layout.columns(Role.DATE) or min(map(len, players)) > 1)
    ):
        text = Sentence(
            "%(where)s: %(name)s has more than one row. Is that another game, or another person?",
            where=where,
            name=quoted(rows[len(parts[0])].player),
        )
        options = {"games": Sentence("Another game"), "people": Sentence("Another person")}
    elif len(parts) == 1 and (sittings := _separate_tables(layout, [cell.row for cell in rows])):
        text = Sentence("%(where)s: did these people play one game, or several?", where=where)
        options = {"games": Sentence("Several games"), "people": Sentence("One game")}
    else:
        return dict.fromkeys(turns, 0)
    apart = reading.ask(Question("repeats", text, options, about, lasts=True)) == "games"
    return sittings if apart else dict.fromkeys(turns, 0)


def _separate_tables(layout: TableRoles, rows: Sequence[Row]) -> dict[int, int]:
    """Other people's game on the same day may show only by an empty row, or by a place that comes again."""
    if not layout.columns(Role.DATE) or layout.columns(Role.ROUND, Role.HANDS, Role.TOTALS):
        return {}
    parts = [[rows[0]]]
    for before, row in pairwise(rows):
        again = any(
            row[n] and row[n] == other[n] and any(row[m] != other[m] for m in layout.columns(Role.SCORE))
            for n in layout.columns(Role.POSITION)
            for other in parts[-1][:MOST_SEATS]
        )
        parts += [[]] if again or row.number > before.number + 1 else []
        parts[-1].append(row)
    numbered = {row.number: number for number, part in enumerate(parts) for row in part}
    return numbered if len(parts) > 1 and min(map(len, parts)) > 1 else {}
