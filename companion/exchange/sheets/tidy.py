"""Every layout becomes one tidy table of game, date, player, round and value, and is then cut into games."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from companion.exchange.importing.questions import Question, Reading, Sentence
from companion.exchange.sheets import cells, numbers
from companion.exchange.sheets.cells import Holds, Row, heading, points, round_label
from companion.exchange.sheets.dates import has_day, joined, without_time
from companion.exchange.sheets.extra_rows import rows_of_scores
from companion.exchange.sheets.roles import Role, TableRoles
from companion.exchange.sheets.rounds import SHORT_GAME, Line, WrittenName, sums_up, without_sums_between
from companion.exchange.sheets.sittings import PlayerRow, sittings_of, spelling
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

    layout: TableRoles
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


def sheet_games(layout: TableRoles, reading: Reading) -> list[SheetGame]:
    found, grouped = list(tidy(layout, rows_of_scores(layout, reading))), defaultdict(list)
    beside = (Role.PLACE,) if layout.columns(Role.ROUND) else (Role.PLACE, Role.MINUTES)
    places = [column for column in layout.columns(*beside) if _is_shared(layout, column)]
    # Where each row has its own time, the time does not tell games apart.
    stamped = len({cell.date for cell in found}) == len({cell.row.number for cell in found})
    for cell in found:
        day = without_time(cell.date) if stamped else cell.date
        grouped[cell.game, day, *(cell.row[column] for column in places)].append(cell)
    games = []
    for (game, *_), of_game in grouped.items():
        dates = {cell.row.number: cell.date for cell in of_game}
        is_trio = (cells.game_named(game) or cells.game_named(layout.table.title)) == "trio"
        games += [
            SheetGame(layout, part, game, dates[part[0].first_row], by_round)
            for part, by_round in _cut(layout, _lines(layout, of_game, reading), is_trio, reading)
        ]
    games.sort(key=lambda game: game.rows[0].number)
    if len(games) > 2 and not any(game.by_round for game in games):
        _undo_season_totals(layout, [game.lines[0] for game in games], reading)
    return games


def _is_shared(layout: TableRoles, column: int) -> bool:
    """Every row has a place or a length, and no row is alone in it. Then another one is another game."""
    written = [row[column] for row in layout.table.rows]
    return all(written) and all(len(list(run)) > 1 for _place, run in groupby(written))


def _undo_season_totals(layout: TableRoles, lines: Sequence[Line], reading: Reading) -> None:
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


def tidy(layout: TableRoles, rows: Sequence[Row]) -> Iterator[Cell]:
    headings, dates, games = layout.table.headings, layout.columns(Role.DATE), layout.columns(Role.GAME)
    # A sheet may give both the round and its wild. The wild says more, since it can count down.
    labels = layout.columns(Role.ROUND)
    label = max(
        labels, key=lambda n: max((round_label(row[n]) or 0 for row in rows), default=0), default=None
    )
    scores, has_hands = layout.columns(Role.SCORES, Role.SCORE), layout.columns(Role.HANDS)
    date, named, last_day, last_round = "", [""] * len(games), "", None
    for row in rows:
        if any(heading(row[column]) for column in (*dates, *games)):
            continue  # It sums up many games.
        said = "" if label is None else row[label]
        day = joined([(headings[column], row[column]) for column in dates]).strip('"“”〃')
        step = (round_label(said) or 0) - last_round if last_round else None
        goes_on, last_day = step == 1 or (step == 0 and without_time(day) == last_day), without_time(day)
        day = date if goes_on and date else day  # A game keeps its first round's date, even past midnight.
        # An empty cell repeats the one above, but an unnamed game on another day or with totals is not Trio.
        if day not in ("", date) or any((points(row[column]) or 0) > RANKS[-1] for column in scores):
            named = [name if cells.game_named(name) != "trio" else "" for name in named]
        date, named = day or date, [row[column] or above for column, above in zip(games, named, strict=True)]
        game, last_round = "\t".join(named), round_label(said)
        for player, column in _scores_in(row, layout):
            title = headings[column]
            cell = Cell(
                game, date, player, said if last_round else row.summary or said, row[column], row, column
            )
            match layout.roles[column]:
                case Role.TOTALS:
                    yield cell._replace(
                        game=f"{title}\t{column}", date=title if has_day(title) else date, round=""
                    )
                case Role.HANDS:
                    yield cell._replace(round=title)
                case Role.SCORE if has_hands:
                    yield cell._replace(round=_TOTAL)
                case Role.SCORES | Role.SCORE | Role.POSITION:
                    yield cell
                case _:
                    yield cell._replace(value="")


def _scores_in(row: Row, layout: TableRoles) -> Iterator[tuple[str, int]]:
    """Each player of a row with the column of their score, or of their name if they have none."""
    names = layout.columns(Role.PLAYER)
    scores = layout.columns(Role.SCORE, Role.HANDS, Role.TOTALS) or layout.columns(Role.POSITION)
    across = layout.columns(Role.SCORES) + layout.columns(Role.TOTALS) * (not names)
    yield from ((layout.table.headings[column], column) for column in across)
    for number, (start, end) in enumerate(pairwise([*names, len(layout.roles)])):
        own = [column for column in scores if len(names) == 1 or start < column < end]
        own = [scores[number]] if len(scores) == len(names) else own
        name = row[start]
        if heading(name) and not (row.is_a_player or cells.is_also_a_name(name)):
            continue
        if own:
            yield from ((name, column) for column in own if name or row[column])
        else:
            yield from ((one, start) for one in cells.listed_names(name))
    if not (across or names):
        yield from (("", column) for column in scores or layout.columns(Role.WINNER)[:1])


def _lines(layout: TableRoles, found: Sequence[Cell], reading: Reading) -> list[Line]:
    """A line holds one round, or one total, for every player."""
    in_rows = len(layout.columns(Role.PLAYER)) == 1 and layout.roles[found[0].column] is not Role.SCORES
    in_rows = in_rows and not layout.lists_players
    rows = {cell.row.number: PlayerRow(cell.row, cell.player, cell.round) for cell in found}
    sittings = sittings_of(layout, list(rows.values()), reading) if in_rows else {}
    lines: dict[object, Line] = {}
    seen: Counter[object] = Counter()
    for cell in found:
        key = (sittings[cell.row.number], cell.round, cell.column) if in_rows else cell.row.number
        line = lines.setdefault(key, Line(cell.round, {}, {}))
        name = spelling(cell.player)
        seen[key, name] += 1  # A second Ana is someone else.
        player = WrittenName(name, seen[key, name])
        line.cells[player], line.rows[player] = cell.value, cell.row
        line.names[player] = cell.player
    return list(lines.values())


def _cut(
    layout: TableRoles, lines: list[Line], is_trio: bool, reading: Reading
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
    gaps = [
        number
        for number, (before, after) in enumerate(pairwise(plain), 1)
        if after.first_row > before.first_row + len(set(before.rows.values()))
    ]
    two_short_games = (gaps, len(plain)) == ([SHORT_GAME], 2 * SHORT_GAME)
    if len(without_sums_between(plain)) <= len(RANKS) + 1 and not two_short_games:
        return [lines]
    size = len(RANKS)
    size += len(plain) % size > 0 and len(plain) > size and sums_up(plain[size], plain[:size])  # Its total.
    even = [] if len(plain) % size else range(size, len(plain), size)
    starts = {id(plain[number]) for number in even or (gaps if len(gaps) < len(plain) / 3 else ())}
    cuts = [number for number, line in enumerate(lines) if id(line) in starts]
    return [lines[start:end] for start, end in pairwise([0, *cuts, len(lines)])]


def _are_rounds(layout: TableRoles, lines: list[Line], reading: Reading) -> bool:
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
    about = f"{layout.table.key}.{lines[0].first_row}"
    return reading.ask(Question("rows", text, options, about, lasts=True)) == "rounds"
