"""Guessing each column's role from its heading and its values."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, groupby, pairwise

from companion.exchange.sheets import cells, numbers
from companion.exchange.sheets.cells import SURE_RUN, Holds, counts_rounds, heading, points, round_label
from companion.exchange.sheets.dates import has_day, is_serial
from companion.exchange.sheets.roles import Guess, Role
from companion.exchange.sheets.tables import Table
from companion.rules.errors import Malformed
from companion.rules.five_crowns.house import RANKS

_EMPTY, _DATES, _NUMBERS, _WORDS = "", "dates", "numbers", "words"
_ROUND_NUMBERS = set(range(1, len(RANKS) + 1))
_SCORE_HEADINGS = (Holds.POINTS, Holds.TOTAL)
_NEVER_OVER_TOTALS = (Holds.DATE, Holds.ROUND, Holds.PLAYER, Holds.POSITION, Holds.WINNER)
_OF_WORDS = {
    Holds.WINNER: Role.WINNER,
    Holds.NOTE: Role.NOTE,
    Holds.PLACE: Role.PLACE,
    Holds.POSITION: Role.PLACE,  # “Place” over words.
}
_YES_OR_NO = {"yes", "no", "sí", "si", "true", "false"}
_MEASURED = re.compile(r"\d\d?:\d\d.*|[$€£]?\d+(?:[.,]\d+)? ?(?:[%$€£°]\w?|mins?|minut\w+|h\w*)?")


@dataclass(slots=True, eq=False)
class _Column:
    name: str
    cells: list[str]  # Without the rows that sum others up.
    filled: list[str]
    hint: Holds | None
    holds: str = _EMPTY
    guess: Guess | None = None

    def take(self, role: Role, rival: Role | None = None, *, assumed: bool = False) -> None:
        self.guess = Guess(role, rival, assumed, self.holds)

    @property
    def values(self) -> list[int | None]:
        return [points(cell) for cell in self.cells]

    @property
    def runs(self) -> list[int]:
        return [len(list(run)) for _cell, run in groupby(self.cells)]

    @property
    def repeats(self) -> bool:
        """As a game's number does, beside each of its rounds or players."""
        return len(set(self.filled)) < len(self.cells)


def guess_roles(table: Table) -> list[Guess]:
    body = [row for row in table.rows if not row.summary] or table.rows
    columns = [_column(name, [row[n] for row in body]) for n, name in enumerate(table.headings)]
    if columns[0].holds == _WORDS and columns[0].hint and _mostly(table.headings[1:], _heads_a_game):
        columns[0].hint = Holds.PLAYER  # “Date” in the corner speaks of its row.
    dates = [column for column in columns if column.holds == _DATES]
    dates = dates or [column for column in columns if (column.hint, column.holds) == (Holds.DATE, _WORDS)]
    if dated := min(dates, key=lambda column: column.hint is not Holds.DATE, default=None):
        dated.take(Role.DATE)
    for column in _open(columns, _WORDS):
        if column.hint is Holds.GAME or _mostly(column.filled, _names_a_game):
            column.take(Role.GAME)
    labels = [column for column in _open(columns) if round_label(column.name)]
    if len(labels) <= len("JQK"):  # Up to three people may go by J, Q and K.
        _find_rounds(columns, dated, strictly=counts_rounds([column.name for column in labels]))
        _check_not_side_by_side(columns)
    if table.names_are_sure or not (_find_pairs(columns) or _find_rows_of_players(columns)):
        _find_columns_of_players(columns, dated, table.names_are_sure)
    for column in _open(columns):
        column.take(_role_beside_scores(column))
    return [column.guess for column in columns if column.guess]


def _column(name: str, written: list[str]) -> _Column:
    column = _Column(name, written, [cell for cell in written if cell], heading(name))
    filled = column.filled
    if not filled:
        return column
    if _mostly(filled, has_day) or (column.hint is Holds.DATE and _mostly(filled, is_serial)):
        column.holds = _DATES
    else:
        column.holds = _NUMBERS if _mostly(filled, _could_be_score) else _WORDS
    return column


def _mostly(written: Sequence[str], fits: cells.Test) -> bool:
    return sum(bool(fits(cell)) for cell in written) * 2 >= len(written) > 0


def _could_be_score(cell: str) -> bool:
    return points(cell) is not None or cells.mark(cell) is not None or cell[0] in "0123456789?"


def _names_a_game(cell: str) -> bool:
    return bool(cells.game_named(cell)) or cells.numbers_a_game(cell)


def _heads_a_game(name: str) -> bool:
    return has_day(name) or cells.numbers_a_game(name)


def _open(columns: Sequence[_Column], *holding: str) -> list[_Column]:
    return [column for column in columns if not column.guess and (not holding or column.holds in holding)]


def _has(columns: Sequence[_Column], role: Role) -> bool:
    return any(column.guess and column.guess.role is role for column in columns)


def _role_beside_scores(column: _Column) -> Role:
    if column.holds == _WORDS:
        return _OF_WORDS.get(column.hint or Holds.OTHER, Role.SKIP)
    return Role.MINUTES if column.hint is Holds.MINUTES and any(column.values) else Role.SKIP


def _find_rounds(columns: Sequence[_Column], dated: _Column | None, *, strictly: bool) -> None:
    """A column that counts 1, 2, 3 names rounds, unless each of its rows is a whole game."""
    for column in _open(columns, _NUMBERS, _WORDS):
        said = column.hint in (Holds.ROUND, Holds.PLAYER)
        if not _counts_rounds(column, said and not strictly, column in (columns[0], columns[-1])):
            continue
        others = [
            one.cells
            for one in _open(columns, _NUMBERS)
            if one is not column and one.hint in (None, Holds.POINTS)
        ]
        a_day_each = _has_a_day_each(dated)
        if (
            column.holds == _WORDS
            or (said and column.repeats and not a_day_each)
            or not (a_day_each or numbers.are_results(others))
        ):
            column.take(Role.ROUND)
        elif column.hint or not column.name:
            column.take(Role.GAME)


def _has_a_day_each(dated: _Column | None) -> bool:
    """Then its rows are whole games."""
    return dated is not None and len(set(dated.filled)) > max(len(dated.cells) / 2, 1)


def _check_not_side_by_side(columns: Sequence[_Column]) -> None:
    """A second game shows as the same names again, after a gap or another column of rounds."""
    blocks = groupby(columns, lambda column: bool(column.name or column.filled) and not column.guess)
    names = [{one.name for one in block if one.name and not one.hint} for is_open, block in blocks if is_open]
    rounds = [one.filled[:1] for one in columns if one.guess and one.guess.role is Role.ROUND]
    apart = len(rounds) > 1 and rounds[0] == rounds[1] and sum(len(block) > 1 for block in names) > 1
    if apart or any(one & other for one, other in combinations(names, 2)):
        raise Malformed("These games stand side by side. Put them one under another, or on a tab each.")


def _counts_rounds(column: _Column, said: bool, at_edge: bool) -> bool:
    written = [cell for cell, _same in groupby(column.filled)]
    if column.hint not in (None, Holds.ROUND, Holds.PLAYER, Holds.COUNTER) or 0 in column.values:
        return False
    if said and column.hint is Holds.ROUND and len(written) == 1:  # “Rounds” over 11 is a count of them.
        return round_label(written[0]) in (1, RANKS[0])
    if said and (column.hint is Holds.ROUND or column.holds == _WORDS):
        return _mostly(written, round_label) and (column.hint is Holds.ROUND or counts_rounds(written[:3]))
    first_game = written[: written.index(written[0], 1) if written[0] in written[1:] else None]
    if len(written) < len(column.filled) or not counts_rounds(first_game):
        return False
    # Under a heading that could be a name, it takes more to be sure: nobody scores 1, or J.
    sure = first_game[0] == "1" or any(points(cell) is None for cell in first_game)
    long_enough = len(first_game) >= SURE_RUN or (sure and at_edge and len(first_game) == len(written) > 1)
    return not column.name or long_enough


def _find_pairs(columns: Sequence[_Column]) -> bool:
    """Names and scores side by side: “Winner, Score, Second, Score”, or “P1, P2, Score 1, Score 2”."""
    pairs = [
        (name, score)
        for name, score in pairwise(columns)
        if name.holds == _WORDS and not name.guess and cells.mentions(score.name, *_SCORE_HEADINGS)
        if score.holds != _WORDS or not name.filled
    ]
    numbered = [column for column in _open(columns) if cells.numbered(column.name)[1]]
    names, scores = ([one for one in numbered if one.holds == kind] for kind in (_WORDS, _NUMBERS))
    if (
        len(pairs) < 2
        and len({tuple(cells.numbered(c.name)[1] for c in half) for half in (names, scores)}) == 1
    ):
        pairs = list(zip(names, scores, strict=True))
    for name, score in pairs if len(pairs) > 1 else ():
        name.take(Role.PLAYER)
        score.take(Role.SCORE)
    return len(pairs) > 1


def _find_rows_of_players(columns: Sequence[_Column]) -> bool:
    """A column of names, with each one's score, hands, games or position beside it."""
    hands = _named_for_rounds(columns)
    if (names := _column_of_names(columns, bool(hands))) is None:
        return False
    rest = [column for column in _open(columns, _NUMBERS, _EMPTY) if column is not names]
    games = [column for column in rest if _heads_a_game(column.name)]
    hands = hands or _numbered_series([column for column in rest if column not in games])
    unknown = [one for one in rest if one.name and one.filled and not one.hint and one not in hands + games]
    scores = [column for column in rest if column.hint in _SCORE_HEADINGS and column.filled]
    said = names.hint is Holds.PLAYER
    counters = [column for column in unknown if numbers.is_counter(column.values)]
    one_score = len(unknown) - len(counters) + len(scores) == 1
    if not (hands or games or one_score) and len(unknown) > 1:  # These headings may be the players.
        only_sums = not scores or numbers.follows(scores[-1].values, [one.values for one in unknown])
        if said and only_sums and numbers.are_results([one.cells for one in unknown]):
            names.take(Role.PLAYER, Role.GAME)
            _give(unknown, Role.TOTALS)
            return True
        if not (said and scores):
            return False
    if not (hands or games or scores or said or unknown) and any(one.hint is Holds.WINNER for one in columns):
        return False
    names.take(Role.PLAYER)
    # Beside a column of players, each round and each game has several rows.
    labels = [one for one in columns if one.guess and one.guess.role in (Role.ROUND, Role.GAME)]
    _give([one for one in labels if one.holds == _NUMBERS and not one.repeats], Role.SKIP)
    # Neither a game's sum beside each of its players, nor a total so far, is the score.
    own = [column for column in scores if min(column.runs) == 1] or scores
    if not games:
        _give(own if hands else sorted(own, key=lambda one: one.hint is Holds.TOTAL)[:1], Role.SCORE)
    _give([one for one in _open(columns, _WORDS) if one.hint is Holds.COUNTER and one.repeats], Role.GAME)
    _give(games, Role.TOTALS)
    _give(hands, Role.HANDS)
    for column in _open(rest, _NUMBERS):
        _guess_beside_names(column, columns, hands, alone=not (hands or games or scores))
    return True


def _give(columns: Sequence[_Column], role: Role) -> None:
    for column in columns:
        column.take(role)


def _named_for_rounds(columns: Sequence[_Column]) -> list[_Column]:
    """Not three people who go by J, Q and K, and not “1st, 2nd, 3rd” over names."""
    found = [column for column in _open(columns) if round_label(column.name)]
    sure = len(found) > len("JQK") or counts_rounds([column.name for column in found])
    return found if sure and any(column.holds == _NUMBERS for column in found) else []


def _numbered_series(columns: Sequence[_Column]) -> list[_Column]:
    """“Turn 1” to “Turn 11”, in whatever words, as long as they are not “Player 1” and so on."""
    for words, run in groupby(columns, lambda column: cells.numbered(column.name)[0]):
        series = list(run)
        counts = [cells.numbered(column.name)[1] for column in series] == list(range(1, len(series) + 1))
        if counts and len(series) >= SURE_RUN and not cells.mentions(words, Holds.PLAYER) and words != "P":
            return series
    return []


def _column_of_names(columns: Sequence[_Column], has_hands: bool) -> _Column | None:
    headings = set() if has_hands else {column.name.casefold() for column in columns}

    def is_a_new_name(cell: str) -> bool:  # A host or a dealer has a column of scores already.
        return points(cell) is None and not headings >= set(cells.listed_names(cell.casefold()))

    found = [
        column
        for column in _open(columns, _WORDS, _NUMBERS)
        if column.hint in (Holds.PLAYER, Holds.ROUND, None) and not round_label(column.name)
        if (column.holds == _WORDS or has_hands or column.hint) and _mostly(column.filled, is_a_new_name)
        if _mostly(column.filled, lambda cell: not _could_be_score(cell))
    ]
    if (
        has_hands
        and not found
        and not _has(columns, Role.ROUND)
        and len(_named_for_rounds(columns)) >= SURE_RUN
    ):
        raise Malformed(
            "The players’ names are missing. Write them above their columns or before their rows."
        )
    return max(found, key=lambda one: (one.hint is Holds.PLAYER, len(set(one.filled))), default=None)


def _guess_beside_names(
    column: _Column, columns: Sequence[_Column], hands: Sequence[_Column], *, alone: bool
) -> None:
    by_hand, scored = _has(columns, Role.ROUND), _has(columns, Role.SCORE)
    runs = column.runs
    if column.hint is Holds.POSITION:
        column.take(Role.POSITION)
    elif column.hint is Holds.WINNER and alone and any((value or 0) > 1 for value in column.values):
        column.take(Role.SCORE, assumed=True)  # “Result” over totals or positions.
    elif column.hint is Holds.WINNER or all(cells.mark(cell) is not None for cell in column.filled):
        sure = column.hint is Holds.WINNER
        if sure or (alone and not column.hint):
            column.take(Role.WINNER, None if sure else Role.SKIP)
    elif column.hint in (Holds.GAME, Holds.COUNTER, Holds.DATE):
        column.take(Role.GAME if column.repeats else Role.SKIP)
    elif column.hint:
        return
    elif hands and numbers.adds_up(column.values, [hand.values for hand in hands]):
        column.take(Role.SCORE, assumed=True)
    elif not column.name and not scored and (alone or hands):
        column.take(Role.HANDS)
    elif (
        hands
        and len(hands) < len(RANKS)
        and columns.index(hands[0]) < columns.index(column)
        and 0 in column.values
    ):
        column.take(Role.HANDS, assumed=True)
    elif numbers.is_counter(column.values) and not by_hand and set(column.values) == _ROUND_NUMBERS:
        column.take(Role.ROUND, assumed=True)
    elif len(runs) > 1 and min(runs) > 1 and (not by_hand or numbers.is_counter(column.values)):
        column.take(Role.GAME, assumed=True)
    elif alone and not scored:
        column.take(Role.SCORE, Role.SKIP)


def _find_columns_of_players(columns: Sequence[_Column], dated: _Column | None, sure: bool) -> None:
    """Each column of numbers is a player's, unless its heading or its values say otherwise."""
    has_scores = any(
        (value or 0) > RANKS[-1] for one in _open(columns, _NUMBERS) if not one.hint for value in one.values
    )
    for column in _open(columns, _NUMBERS):
        measured = all(
            _MEASURED.fullmatch(cell) or (has_scores and cell.lower() in _YES_OR_NO) for cell in column.filled
        )
        if measured and not sure and not _mostly(column.filled, lambda cell: points(cell) is not None):
            column.take(Role.SKIP)
    numeric = _open(columns, _NUMBERS)
    named = [column for column in numeric if not column.hint or cells.is_also_a_name(column.name)]
    as_hands = numbers.are_hands([column.cells for column in named], dated is None)
    by_round = _has(columns, Role.ROUND) or bool(as_hands and not _has_a_day_each(dated))
    for column in numeric:
        if column.hint in (Holds.GAME, Holds.COUNTER) and column not in named:
            spans_rows = column.repeats or not by_round
            trusted = column.hint is Holds.GAME and not _has(columns, Role.ROUND)
            column.take(Role.GAME if spans_rows or trusted else Role.SKIP)
    doubted = [column for column in _open(numeric) if column not in named]
    verdicts = {} if sure else numbers.weigh([column.cells for column in named], by_round=by_round)
    winners = {cell for column in columns if column.hint is Holds.WINNER for cell in column.filled}
    for number, column in enumerate(named):
        before = columns[columns.index(column) - 1]
        if before in named and by_round and numbers.runs_on(column.values, before.values, bool(column.name)):
            column.take(Role.SKIP)
        elif column.name in winners:
            column.take(Role.SCORES)
        elif (verdict := verdicts.get(number)) is numbers.Verdict.GAMES:
            column.take(Role.GAME, assumed=True)
        elif verdict is numbers.Verdict.NO_PLAYER:
            column.take(Role.SKIP)
        elif column.name and (verdict or (not sure and _stands_apart(column, named, columns, dated))):
            column.take(Role.SKIP, Role.SCORES)
        else:
            column.take(Role.SCORES, assumed=bool(column.hint))
    players = [column.values for column in named if column.guess and column.guess.role is Role.SCORES]
    for column in doubted:
        misnamed = column.hint in _NEVER_OVER_TOTALS and numbers.could_be_totals(column.values)
        goes_out = by_round and 0 in column.values and not numbers.rises(column.values)
        if (goes_out or misnamed) and not numbers.follows(column.values, players):
            column.take(Role.SKIP, Role.SCORES)
    for column in _open(columns, _WORDS, _EMPTY):
        if column.name and not column.hint and (sure or not column.filled):
            column.take(Role.SCORES)
        elif column.name and not column.hint and players and any(map(points, column.filled)):
            column.take(Role.SKIP, Role.SCORES)
        elif not players and (column.hint is Holds.PLAYER or cells.names_a_finisher(column.name)):
            column.take(Role.WINNER if round_label(column.name) == 1 else Role.PLAYER)


def _stands_apart(
    column: _Column, named: Sequence[_Column], columns: Sequence[_Column], dated: _Column | None
) -> bool:
    """By its heading, or by being alone on its side of the date."""
    if len(named) <= 2:
        return False
    if cells.sounds_like_a_measure(column.name):
        return sum(not cells.sounds_like_a_measure(other.name) for other in named) > 1
    sides = Counter(columns.index(other) < columns.index(dated) for other in named) if dated else None
    return bool(sides and dated and sides[columns.index(column) < columns.index(dated)] == 1)
