"""Tables that name their players in the cells, with each one's scores beside the name."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from companion.exchange.sheets import cells, numbers
from companion.exchange.sheets.cells import SURE_RUN, Holds, counts_rounds, points, round_label
from companion.exchange.sheets.guess.columns import (
    EMPTY,
    NUMBERS,
    WORDS,
    Column,
    could_be_score,
    give,
    heads_a_game,
    may_be_players,
    mostly,
    undecided,
    with_role,
)
from companion.exchange.sheets.roles import Role
from companion.rules.errors import Malformed
from companion.rules.five_crowns.house import RANKS

_ROUND_NUMBERS = set(range(1, len(RANKS) + 1))
_SCORE_HEADINGS = (Holds.POINTS, Holds.TOTAL)


def find(columns: Sequence[Column]) -> bool:
    """Gives the columns their roles if the table is of this kind."""
    return _find_pairs(columns) or _find_rows_of_players(columns)


def _find_pairs(columns: Sequence[Column]) -> bool:
    """Names and scores side by side: “Winner, Score, Second, Score”, or “P1, P2, Score 1, Score 2”."""
    pairs = [
        (name, score)
        for name, score in pairwise(columns)
        if name.holds == WORDS and not name.guess and score.holds != WORDS
        if cells.mentions(score.name, *_SCORE_HEADINGS)
    ]
    numbered = [column for column in columns if cells.numbered(column.name)[1]]
    halves = undecided(numbered, WORDS), undecided(numbered, NUMBERS)
    if len(pairs) < 2 and len({tuple(cells.numbered(one.name)[1] for one in half) for half in halves}) == 1:
        pairs = list(zip(*halves, strict=True))
    for name, score in pairs if len(pairs) > 1 else ():
        name.take(Role.PLAYER)
        score.take(Role.SCORE)
    return len(pairs) > 1


def _find_rows_of_players(columns: Sequence[Column]) -> bool:
    """A column of names, with each one's score, hands, games or position beside it."""
    hands = _named_for_rounds(columns)
    if (names := _column_of_names(columns, hands)) is None:
        return False
    rest = [column for column in undecided(columns, NUMBERS, EMPTY) if column is not names]
    games = [column for column in rest if heads_a_game(column.name)]
    hands = hands or _numbered_series([column for column in rest if column not in games])
    said = names.hint is Holds.PLAYER
    unknown = [
        one
        for one in may_be_players(rest)
        if one.name and not (said and one.hint) and one not in hands + games
    ]
    scores = [column for column in rest if column.hint in _SCORE_HEADINGS and column.filled]
    one_score = sum(not numbers.is_counter(column.values) for column in unknown) + len(scores) == 1
    if not (hands or games or one_score) and len(unknown) > 1:  # These headings may be the players.
        only_sums = not scores or numbers.follows(scores[-1].values, [one.values for one in unknown])
        if said and only_sums and numbers.are_results([one.cells for one in unknown]):
            names.take(Role.PLAYER, Role.GAME)
            give(unknown, Role.TOTALS)
            return True
        if not (said and scores):
            return False
    has_winner = any(one.hint is Holds.WINNER for one in columns)
    lists_everyone = mostly(names.filled, lambda cell: len(cells.listed_names(cell)) > 1)
    if has_winner and (lists_everyone or not (hands or games or scores or said or unknown)):
        return False
    names.take(Role.PLAYER)
    give(games, Role.TOTALS)
    give(hands, Role.HANDS)
    give([] if games else _own_scores(scores, columns), Role.SCORE)
    for column in undecided(rest, NUMBERS):
        _guess_beside_names(column, columns, hands, alone=not (hands or games or scores))
    _check_labels(columns, names)
    return True


def _own_scores(scores: Sequence[Column], columns: Sequence[Column]) -> list[Column]:
    """Not a game's sum beside each of its players, a total so far, or the points that a league gives."""
    own = [column for column in scores if min(column.runs) == 1] or list(scores)
    if with_role(columns, Role.HANDS):
        return own
    large = [column for column in own if numbers.are_results([column.cells])]
    return sorted(large or own, key=lambda column: column.hint is Holds.TOTAL)[:1]


def _check_labels(columns: Sequence[Column], names: Column) -> None:
    """Several players share a round or a game, as they do not share a seat's number or their own id."""
    counters = [one for one in undecided(columns, WORDS) if one.hint is Holds.COUNTER]
    give(counters, Role.GAME)
    are_totals = any(numbers.are_results([one.cells]) for one in with_role(columns, Role.SCORE))
    for column in with_role(columns, Role.ROUND, Role.GAME):
        shared, label = defaultdict(set), ""
        for cell, name in zip(column.cells, names.cells, strict=True):
            shared[label := cell or label].add(name)
        is_own = sum(len(sharers) > 1 for sharers in shared.values()) * 2 < len(shared)
        if is_own and (column.holds == NUMBERS or column in counters):
            column.take(Role.SKIP)
        elif are_totals and with_role([column], Role.ROUND):  # A league's “Round 2”, or a count of rounds.
            column.take(Role.GAME if column.holds == WORDS else Role.SKIP)
    labels = with_role(columns, Role.DATE, Role.ROUND, Role.GAME)
    for column in undecided(columns, WORDS, NUMBERS):
        if column.hint in (None, Holds.OTHER) and _may_part_games(column, names, labels):
            column.take(Role.SKIP, Role.GAME)


def _may_part_games(column: Column, names: Column, labels: Sequence[Column]) -> bool:
    """It changes where nothing else shows a new game. It may be a time, or only a team."""
    starts = [0, *accumulate(column.runs)]
    return (
        all(column.cells)
        and min(column.runs) > 1
        and any(
            names.cells[row] not in names.cells[before:row]
            and all(label.cells[row] in ("", label.cells[row - 1]) for label in labels)
            for before, row in pairwise(starts[:-1])
        )
    )


def _named_for_rounds(columns: Sequence[Column]) -> list[Column]:
    """Not three people who go by J, Q and K, and not “1st, 2nd, 3rd” over names."""
    found = [column for column in undecided(columns) if round_label(column.name)]
    sure = len(found) > len("JQK") or counts_rounds([column.name for column in found])
    return found if sure and undecided(found, NUMBERS) else []


def _numbered_series(columns: Sequence[Column]) -> list[Column]:
    """“Turn 1” to “Turn 11”, in whatever words, as long as they are not “Player 1” and so on."""
    for words, run in groupby(columns, lambda column: cells.numbered(column.name)[0]):
        series = list(run)
        counts = [cells.numbered(column.name)[1] for column in series] == list(range(1, len(series) + 1))
        if counts and len(series) >= SURE_RUN and not cells.mentions(words, Holds.PLAYER) and words != "P":
            return series
    return []


def _column_of_names(columns: Sequence[Column], hands: Sequence[Column]) -> Column | None:
    headings = set() if hands else {column.name.casefold() for column in columns}

    def is_a_new_name(cell: str) -> bool:  # A host or a dealer has a column of scores already.
        return points(cell) is None and not headings >= set(cells.listed_names(cell.casefold()))

    found = [
        column
        for column in undecided(columns, WORDS, NUMBERS)
        if column.hint in (Holds.PLAYER, Holds.ROUND, None) and not round_label(column.name)
        if (column.holds == WORDS or hands or column.hint) and mostly(column.filled, is_a_new_name)
        if mostly(column.filled, lambda cell: not could_be_score(cell))
    ]
    if len(hands) >= SURE_RUN and not found and not with_role(columns, Role.ROUND):
        raise Malformed(
            "The players’ names are missing. Write them above their columns or before their rows."
        )
    return max(found, key=lambda one: (one.hint is Holds.PLAYER, len(set(one.filled))), default=None)


def _guess_beside_names(
    column: Column, columns: Sequence[Column], hands: Sequence[Column], *, alone: bool
) -> None:
    by_hand, scored = with_role(columns, Role.ROUND), with_role(columns, Role.SCORE)
    after_too_few_hands = 0 < len(hands) < len(RANKS) and columns.index(hands[0]) < columns.index(column)
    if column.hint is Holds.POSITION:
        column.take(Role.POSITION)
    elif column.hint is Holds.WINNER and alone and any((value or 0) > 1 for value in column.values):
        column.take(Role.SCORE, assumed=True)  # “Result” over totals or positions.
    elif column.hint is Holds.WINNER:
        column.take(Role.WINNER)
    elif column.hint in (Holds.GAME, Holds.COUNTER, Holds.DATE):
        column.take(Role.GAME)
    elif column.hint:
        return
    elif all(map(cells.mark, column.filled)):
        column.take(*((Role.WINNER, Role.SKIP) if alone else (Role.SKIP,)))
    elif hands and numbers.adds_up(column.values, [hand.values for hand in hands]):
        column.take(Role.SCORE, assumed=True)
    elif not column.name and not scored and (alone or hands):
        column.take(Role.HANDS)
    elif after_too_few_hands and 0 in column.values:
        column.take(Role.HANDS, assumed=True)
    elif numbers.is_counter(column.values) and not by_hand and set(column.values) == _ROUND_NUMBERS:
        column.take(Role.ROUND, assumed=True)
    elif len(column.runs) > 1 and min(column.runs) > 1 and (not by_hand or numbers.is_counter(column.values)):
        column.take(Role.GAME, assumed=True)
    elif alone and not scored:
        column.take(Role.SCORE, Role.SKIP)
