"""Every layout becomes one tidy table of game, date, player, round and value, and is then cut into games."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from companion.exchange.importing.questions import Question, Reading, Sentence, quoted
from companion.exchange.sheets import cells, numbers
from companion.exchange.sheets.cells import Holds, Row, heading, points, round_label
from companion.exchange.sheets.dates import has_day
from companion.exchange.sheets.roles import Layout, Role
from companion.exchange.sheets.rounds import Line, Player, without_sums_between
from companion.rules.five_crowns.house import RANKS

_TOTAL = "Total"


class Cell(NamedTuple):
    """One row of the tidy table."""

    game: str
    date: str
    player: str
    round: str
    value: str
    row: Row
    column: int


@dataclass(slots=True)
class SheetGame:
    """One game's cells, still as text."""

    layout: Layout
    lines: list[Line]
    game: str
    date: str
    by_round: bool
    rows: list[Row] = field(init=False)

    def __post_init__(self) -> None:
        rows = {row.number: row for line in self.lines for row in line.rows.values()}
        self.rows = [rows[number] for number in sorted(rows)]

    def written(self, role: Role) -> list[str]:
        """The different things that its rows hold in the columns of that role."""
        found = (row[column] for row in self.rows for column in self.layout.columns(role))
        return list(dict.fromkeys(filter(None, found)))


def sheet_games(layout: Layout, reading: Reading) -> list[SheetGame]:
    grouped = defaultdict(list)
    places = [column for column in layout.columns(Role.PLACE) if _is_shared(layout, column)]
    for cell in tidy(layout):
        grouped[cell.game, cell.date, *(cell.row[column] for column in places)].append(cell)
    games = []
    for (game, date, *_place), of_game in grouped.items():
        lines = _lines(layout, of_game, reading)
        is_trio = (cells.game_named(game) or cells.game_named(layout.table.title)) == "trio"
        games += [
            SheetGame(layout, part, game, date, by_round)
            for part, by_round in _cut(layout, lines, is_trio, reading)
        ]
    games.sort(key=lambda game: game.rows[0].number)
    if len(games) > 2 and not any(game.by_round for game in games):
        _undo_season_totals(layout, [game.lines[0] for game in games], reading)
    return games


def _is_shared(layout: Layout, column: int) -> bool:
    """Every row has a place, and no row is alone in it. Then another place is another game."""
    written = [row[column] for row in layout.table.rows]
    return all(written) and all(len(list(run)) > 1 for _place, run in groupby(written))


def _undo_season_totals(layout: Layout, lines: Sequence[Line], reading: Reading) -> None:
    """A list may carry each player's points over from one game to the next."""
    columns = {player: [points(line[player]) for line in lines] for player in lines[0].cells}
    if not numbers.are_carried_over(list(columns.values())):
        return
    text = Sentence(
        "%(where)s: does each row hold one game’s totals, or the totals so far?", where=layout.table.where
    )
    options = {"hands": Sentence("One game’s totals"), "running": Sentence("Running totals")}
    if reading.ask(Question("scores", text, options, str(layout.number))) == "running":
        for player, values in columns.items():
            so_far = 0
            for line, value in zip(lines, values, strict=True):
                line.cells[player], so_far = (
                    (str(value - so_far), value) if value and value != so_far else ("", so_far)
                )


def tidy(layout: Layout) -> Iterator[Cell]:
    headings, rows = layout.table.headings, _without_sums(layout)
    dates, games = layout.columns(Role.DATE), layout.columns(Role.GAME)
    # A sheet may give both the round and its wild. The wild says more, since it can count down.
    labels = layout.columns(Role.ROUND)
    label = max(labels, key=lambda n: max(round_label(row[n]) or 0 for row in rows), default=None)
    date, named = "", [""] * len(games)
    for row in rows:
        if any(heading(row[column]) for column in (*dates, *games)):
            continue  # It sums up many games.
        day = " ".join(row[column] for column in dates).strip()
        if day not in ("", date):  # An empty cell repeats the one above, but a game unnamed is not Trio.
            named = [name if cells.game_named(name) != "trio" else "" for name in named]
        date, named = day or date, [row[column] or above for column, above in zip(games, named, strict=True)]
        game, said = "\t".join(named), "" if label is None else row[label]
        round_ = said if round_label(said) else row.summary or said
        for player, column in _scores_in(row, layout):
            title, value = headings[column], row[column]
            match layout.roles[column]:
                case Role.TOTALS:
                    yield Cell(
                        f"{title}\t{column}",
                        title if has_day(title) else date,
                        player,
                        "",
                        value,
                        row,
                        column,
                    )
                case Role.HANDS:
                    yield Cell(game, date, player, title, value, row, column)
                case Role.SCORE if layout.columns(Role.HANDS):
                    yield Cell(game, date, player, _TOTAL, value, row, column)
                case Role.SCORES | Role.SCORE | Role.POSITION:
                    yield Cell(game, date, player, round_, value, row, column)
                case _:
                    yield Cell(game, date, player, round_, "", row, column)


def _scores_in(row: Row, layout: Layout) -> Iterator[tuple[str, int]]:
    """Each player of a row with the column of their score, or of their name if they have none."""
    names = layout.columns(Role.PLAYER)
    scores = layout.columns(Role.SCORE, Role.HANDS, Role.TOTALS) or layout.columns(Role.POSITION)
    across = layout.columns(Role.SCORES) + layout.columns(Role.TOTALS) * (not names)
    yield from ((layout.table.headings[column], column) for column in across)
    for number, (start, end) in enumerate(pairwise([*names, len(layout.roles)])):
        own = [column for column in scores if len(names) == 1 or start < column < end]
        own = [scores[number]] if len(scores) == len(names) else own
        name = row[start]
        if heading(name) and not cells.is_also_a_name(name):
            continue
        if own:
            yield from ((name, column) for column in own if name or row[column])
        else:
            yield from ((one, start) for one in cells.listed_names(name))
    if not (across or names):
        yield from (("", column) for column in scores or layout.columns(Role.WINNER)[:1])


def _without_sums(layout: Layout) -> Sequence[Row]:
    """A last row with no date and no heading may only add up the games above it."""
    *games, last = rows = layout.table.rows
    dates = layout.columns(Role.DATE)[:1]
    scores = {n: [row[n] for row in games] for n in layout.columns(Role.SCORES, Role.SCORE)}
    if len(games) < 2 or any(last[n] for n in dates) or layout.columns(Role.ROUND):
        return rows
    if len({row[n] for row in games for n in dates} - {""}) < 2 and not numbers.are_results(
        [*scores.values()]
    ):
        return rows  # Under rounds, it is their game's total.
    sums = {n: sum(points(cell) or 0 for cell in column) for n, column in scores.items()}
    return (
        games
        if any(sums.values()) and all((points(last[n]) or 0) == total for n, total in sums.items())
        else rows
    )


def _lines(layout: Layout, found: Sequence[Cell], reading: Reading) -> list[Line]:
    """A line holds one round, or one total, for every player."""
    in_rows = len(layout.columns(Role.PLAYER)) == 1 and layout.roles[found[0].column] is not Role.SCORES
    in_rows = in_rows and not layout.lists_players
    sittings = _sittings(layout, found, reading) if in_rows else {}
    lines: dict[object, Line] = {}
    seen: Counter[object] = Counter()
    for cell in found:
        key = (sittings[cell.row.number], cell.round, cell.column) if in_rows else cell.row.number
        line = lines.setdefault(key, Line(cell.round, {}, {}))
        name = _spelling(cell.player)
        seen[key, name] += 1  # A second Ana is someone else.
        player = Player(name, seen[key, name])
        line.cells[player], line.rows[player] = cell.value, cell.row
        line.names[player] = cell.player
    return list(lines.values())


def _spelling(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def _sittings(layout: Layout, found: Sequence[Cell], reading: Reading) -> dict[int, int]:
    """Numbers the rows of players. When a player's turn comes again, another game or round has begun."""
    rows = list({cell.row.number: cell for cell in found}.values())
    turns = {cell.row.number: (_spelling(cell.player), cell.round) for cell in rows}
    parts: list[set[tuple[str, str]]] = [set()]
    sittings = {}
    for number, turn in turns.items():
        if turn in parts[-1]:
            parts.append(set())
        parts[-1].add(turn)
        sittings[number] = len(parts)
    players = [{name for name, _round in part} for part in parts]
    if len(players[0]) > 1 and all(part == players[0] for part in players):
        return sittings
    if len(parts) > 1 and len(rows) > 2 and min(map(len, players)) > 1:
        text = Sentence(
            "%(where)s: %(name)s has more than one row. Is that another game, or another person?",
            where=layout.table.page.row_at(rows[0].row.number),
            name=quoted(rows[len(parts[0])].player),
        )
        options = {"games": Sentence("Another game"), "people": Sentence("Another person")}
        about = f"{layout.number}.{rows[0].row.number}"
        if reading.ask(Question("repeats", text, options, about)) == "games":
            return sittings
    return dict.fromkeys(sittings, 0)


def _cut(
    layout: Layout, lines: list[Line], is_trio: bool, reading: Reading
) -> Iterator[tuple[list[Line], bool]]:
    """The lines of each game, and whether they hold its rounds."""
    if any(round_label(line.label) for line in lines):
        first = next(label for line in lines if (label := round_label(line.label)))
        starts = [number for number, line in enumerate(lines) if round_label(line.label) == first]
        yield from ((lines[start:end], True) for start, end in pairwise([0, *starts[1:], len(lines)]))
        return
    plain = [line for line in lines if not heading(line.label) and any(line.cells.values())]
    if len(plain) < 2:
        totals = [line for line in lines if heading(line.label) in (Holds.TOTAL, Holds.POINTS)]
        unscored = [line for line in lines if not heading(line.label)]
        yield from (([line], False) for line in (unscored if plain else totals[:1] or unscored))
        return
    parts = _cut_unnamed(lines, plain)
    if not is_trio and _are_rounds(layout, parts[0], reading):
        yield from ((part, True) for part in parts)
    else:
        yield from (([line], False) for line in lines if not heading(line.label))


def _cut_unnamed(lines: list[Line], plain: list[Line]) -> list[list[Line]]:
    """Rounds with no names make several games only where a game's length, or a gap, plainly shows it."""
    if len(without_sums_between(plain)) <= len(RANKS) + 1:
        return [lines]
    gaps = [
        after
        for before, after in pairwise(plain)
        if after.first_row > before.first_row + len(set(before.rows.values()))
    ]
    even = plain[len(RANKS) :: len(RANKS)] if len(plain) % len(RANKS) == 0 else []
    starts = {id(line) for line in (gaps if 0 < len(gaps) < len(plain) / 3 and not even else even)}
    cuts = [number for number, line in enumerate(lines) if id(line) in starts]
    return [lines[start:end] for start, end in pairwise([0, *cuts, len(lines)])]


def _are_rounds(layout: Layout, lines: list[Line], reading: Reading) -> bool:
    plain = without_sums_between([line for line in lines if not heading(line.label)])
    players = dict.fromkeys(player for line in plain for player in line.cells)
    columns = [[line[player] for line in plain] for player in players]
    columns = [column for column in columns if any(column)]
    verdict = numbers.are_hands(
        columns, not layout.columns(Role.DATE, Role.GAME) or bool(layout.columns(Role.HANDS))
    )
    totalled = any(heading(line.label) is Holds.TOTAL for line in lines)
    if verdict is not None or (totalled and not numbers.are_results(columns)):
        return verdict is not False
    text = Sentence(
        "%(where)s: are these scores the rounds of one game, or the totals of several?",
        where=layout.table.page.row_at(lines[0].first_row),
    )
    options = {"games": Sentence("Several games"), "rounds": Sentence("Rounds of one game")}
    return reading.ask(Question("rows", text, options, f"{layout.number}.{lines[0].first_row}")) == "rounds"
