"""What the numbers in a table's columns look like: hands, totals, marks, or nobody's scores at all."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from itertools import combinations, groupby, pairwise
from statistics import mean, median

from companion.exchange.sheets.cells import SURE_RUN, mark, points, position
from companion.rules.five_crowns.house import RANKS
from companion.rules.five_crowns.sheet import MOST_SEATS
from companion.rules.trio.basics import TRIOS_TO_WIN

Values = Sequence[int | None]
Columns = Sequence[Sequence[str]]

LARGE_HAND = 45  # Most hands are below this, and most totals above.
_TINY_TOTAL, _LARGE_TOTAL = 25, 700
_DERIVED: tuple[Callable[[list[int]], float], ...] = (
    *(sum, min, max, mean, len),
    lambda scores: max(scores) - min(scores),
    lambda scores: sorted(scores)[:2][-1] - min(scores),
)


class Verdict(Enum):
    NO_PLAYER = auto()
    GAMES = auto()  # It tells one game's rounds from the next one's.
    DOUBTFUL = auto()


def _known(values: Values) -> list[int]:
    return [value for value in values if value is not None]


def _steps(values: Values) -> set[int]:
    return {after - before for before, after in pairwise(_known(values))}


def _middle(columns: Sequence[Values]) -> float:
    return median([value for column in columns for value in column if value] or [0])


def _values(columns: Columns) -> list[Values]:
    return [[points(cell) for cell in column] for column in columns]


def rises(values: Values) -> bool:
    return all(before <= after for before, after in pairwise(filter(None, values)))


def is_in_order(values: Values) -> bool:
    """As ids are. A few totals may be too, but seldom in small steps."""
    is_sure = len(values) >= SURE_RUN or all(abs(step) <= RANKS[-1] for step in _steps(values))
    return is_sure and (rises(values) or rises(values[::-1]))


def could_be_totals(values: Values) -> bool:
    return RANKS[-1] < _middle([values]) < _LARGE_TOTAL


def is_counter(values: Values) -> bool:
    """1, 1, 2, 2 or 1, 2, 3, 1, 2, 3: the numbers of games or rounds, beside each of their players."""
    known = set(_known(values))
    return 0 < len(known) <= len(values) / 2 and known == set(range(min(known) or 1, max(known) + 1))


def is_ranking(values: Values) -> bool:
    """Finishing positions: 1, 2, 3, or 1, 1, 3 after a tie."""
    ranks = sorted(_known(values))
    return len(set(ranks)) > 1 and all(rank == ranks.index(rank) + 1 for rank in ranks)


def is_outcome(row: Sequence[str]) -> bool:
    """It says who won, with marks or positions, and holds no scores."""
    marks = [mark(cell) for cell in row if cell]
    return (None not in marks and "won" in marks) or is_ranking([position(cell) for cell in row])


def _are_outcomes(columns: Columns) -> bool:
    return len(columns) > 1 and all(is_outcome(row) for row in zip(*columns, strict=True) if any(row))


def are_results(columns: Columns) -> bool:
    """Each row is plainly a whole game."""
    values = _values(columns)
    ends = [value for column in values for value in (column[0], column[-1])]
    is_large = _middle(values) > LARGE_HAND and _middle([ends[::2]]) > LARGE_HAND and 0 not in ends
    return _are_outcomes(columns) or is_large


def are_hands(columns: Columns, alone: bool) -> bool | None:
    """Whether rows with no round's name are rounds, or None if it is unclear. `alone`: no date joins them."""
    values = _values(columns)
    rows = list(zip(*values, strict=True))
    if len(rows) < 2 or _are_outcomes(columns):
        return False
    gone_out = 0 if any(0 in row for row in rows) else None  # Some sheets leave a 0 empty.
    outs = sum(gone_out in row for row in rows) * 2 > len(rows)
    small, whole_game = _middle(values) <= LARGE_HAND, len(rows) == len(RANKS)
    running = all(map(rises, values)) and _middle([rows[0]]) <= LARGE_HAND
    if (outs and (small or (whole_game and gone_out == 0))) or (running and (alone or len(rows) >= SURE_RUN)):
        return True
    if small:
        return (whole_game and alone) or (None if alone or len(rows) >= SURE_RUN else False)
    return None if alone and (_middle([rows[0]]) <= LARGE_HAND or all(map(rises, values))) else False


def are_carried_over(columns: Sequence[Values]) -> bool:
    """Every player's total grows with each game, about as fast as a sum of totals would."""
    played = [known for column in columns if (known := list(filter(None, column)))]
    grows = all(rises(known) and known[-1] >= known[0] * (len(set(known)) + 1) / 2 for known in played)
    grows = grows and _middle([list(_steps(known)) for known in played]) > _TINY_TOTAL
    return grows and _middle(played) > LARGE_HAND and sum(len(set(known)) > 2 for known in played) > 1


def adds_up(totals: Values, hands: Sequence[Values]) -> bool:
    rows = zip(totals, zip(*hands, strict=True), strict=True)
    return any(totals) and all(total in (None, sum(_known(row)), row[-1]) for total, row in rows)


def runs_on(totals: Values, hands: Values, named: bool) -> bool:
    """Some sheets keep a running total beside each player's hands. It starts again with each game."""
    so_far = 0
    for total, hand in zip(totals, hands, strict=True):
        if total not in (None, so_far + (hand or 0), hand or 0):
            return False
        so_far = so_far + (hand or 0) if total is None else total
    added_up = sum(total not in (None, 0, hand) for total, hand in zip(totals, hands, strict=True))
    unlikely_by_chance = _middle([hands]) > LARGE_HAND or (len(totals) >= SURE_RUN and added_up > 1)
    is_whole = len(_known(totals)) >= len(_known(hands)) and not {1, 2} & set(hands)
    return not named or (added_up > 0 and unlikely_by_chance and is_whole)


def follows(values: Values, others: Sequence[Values], by_round: bool = False, least: int = 2) -> bool:
    """It is the others' sum, lowest, highest, average, count, spread or winning margin."""
    rows = [(value, _known(row)) for value, *row in zip(values, *others, strict=True) if value is not None]
    if len(others) < 2 or len(rows) < least or not all(row for _value, row in rows):
        return False
    return any(
        all(abs(value - derive(row)) < 1 for value, row in rows)
        for derive in (_DERIVED[:3] if by_round else _DERIVED)
    )


def may_be_a_player(values: Values, players: Sequence[Values], by_round: bool) -> bool:
    """For numbers under a word such as Best, which stands unless they are just like anyone's scores."""
    known = _known(values)
    if follows(values, players, least=1):
        return False
    if by_round:
        return 0 in values and not rises(values[: len(RANKS)])
    is_regular = len(known) > 2 and (len(_steps(values)) == 1 or not any(value % 5 for value in known))
    return could_be_totals(values) and not is_regular


def are_awards(games: Sequence[Values]) -> bool:
    """A league hands out the same few points each time, such as 10, 5 and 3."""
    given = [value for game in games for value in _known(game)]
    few = len(set(given)) <= min(max(map(len, games)) + 1, len(given) / 2)
    return few and len(given) > SURE_RUN and max(given) <= LARGE_HAND and len(set(map(tuple, games))) > 1


def is_a_summary(row: Values, games: Sequence[Values]) -> bool:
    """Each player's sum. Of totals, also their average, best or worst, unless that is just a game again."""
    sums = [sum(_known(column)) for column in zip(*games, strict=True)]
    if any(sums) and [value or 0 for value in row] == sums:
        return True
    return row not in games and could_be_totals(row) and follows(row, games)


def weigh(columns: Columns, *, by_round: bool) -> dict[int, Verdict]:
    """The columns, by index, whose values do not look like a player's."""
    if (beside := beside_outcomes(columns)) is not None:
        return beside
    values = dict(enumerate(_values(columns)))
    verdicts: dict[int, Verdict] = {}
    for judge in (_by_itself, _derived, _among_others):
        found: dict[int, Verdict] = {}
        for number, column in values.items():
            others = {other: rest for other, rest in values.items() if other != number}
            varied = sum(len(set(rest)) > 1 for rest in others.values())
            can_tell = len(others) > 1 and (varied > 1 or not by_round) and _known(column)
            if can_tell and (verdict := judge(number, column, others, by_round)):
                found[number] = verdict
        verdicts |= found if len(values) - len(found) > 1 else dict.fromkeys(found, Verdict.DOUBTFUL)
        values = {number: column for number, column in values.items() if number not in found}
    return verdicts


def beside_outcomes(columns: Columns) -> dict[int, Verdict] | None:
    """The columns without which every row is marks or positions. None if there are no such rows."""
    values, size = _values(columns), len(columns)
    large = {n for n in range(size) if max(_known(values[n]), default=0) > max(size, TRIOS_TO_WIN)}
    small = [n for n in range(size) if n not in large]
    regular = [n for n in small if _steps(values[n]) in ({0}, {1}) or values[n] == [1]][:MOST_SEATS]
    always_last = (n for n in regular if set(values[n]) == {len(small)} and len(values[n]) > 3)
    for count in range(3):
        tried = ({*large, *more} for more in combinations(regular, count))
        if ways := [way for way in tried if _are_outcomes([columns[n] for n in range(size) if n not in way])]:
            rest = {n: columns[n] for n in range(size) if n not in ways[0]}
            doubted = set().union(*ways, always_last, (n for n in rest if _only_ties(n, rest)))
            constant = {n for n in large if _steps(values[n]) == {0}}
            sure = (n for n in set.intersection(*ways) if _steps(values[n]) == {1} or n in constant)
            return dict.fromkeys(doubted, Verdict.DOUBTFUL) | dict.fromkeys(sure, Verdict.NO_PLAYER)
    return None


def _only_ties(number: int, columns: Mapping[int, Sequence[str]]) -> bool:
    """As a column of yes and no does, beside marks that give each game one winner."""
    others, ties = (column for n, column in columns.items() if n != number), 0
    for own, *row in zip(columns[number], *others, strict=True):
        if own and mark(own) in (None, "won"):
            if (mark(own) or own) not in (mark(cell) or cell for cell in row):
                return False
            ties += 1
    return len(columns) > 2 and ties >= min(len(columns[number]), 2)


def _derived(number: int, values: Values, others: Mapping[int, Values], by_round: bool) -> Verdict | None:
    if by_round and 0 in values:  # Whoever goes out is a player, unless that is only the lowest hand.
        is_lowest = not any(values) and len(values) > SURE_RUN and follows(values, [*others.values()], True)
        return Verdict.DOUBTFUL if is_lowest else None
    likely_by_chance = len(values) < 3 if by_round else _middle(list(others.values())) <= TRIOS_TO_WIN
    if likely_by_chance:
        return None
    if list(values) in map(list, others.values()) and len(values) > 1:
        return Verdict.DOUBTFUL if follows(values, list(others.values()), by_round) else None
    sides = [[rest for other, rest in others.items() if (other < number) is left] for left in (True, False)]
    derived = any(follows(values, group, by_round) for group in (list(others.values()), *sides))
    return (Verdict.NO_PLAYER if len(values) > 2 else Verdict.DOUBTFUL) if derived else None


def _by_itself(_number: int, values: Values, others: Mapping[int, Values], by_round: bool) -> Verdict | None:
    known = _known(values)
    steps, middle = _steps(values), _middle(list(others.values()))
    runs = [len(list(run)) for _value, run in groupby(known)]
    all_rise = by_round and all(map(rises, others.values()))
    if not any(known):
        return None
    if min(known) > 2 * _LARGE_TOTAL:
        return Verdict.NO_PLAYER
    if all_rise and steps == {0} and known[0] > 2:  # Among running totals, someone may go out each time.
        return Verdict.DOUBTFUL if len(known) > SURE_RUN else None
    if steps in ({0}, {1}, {-1}):
        if not by_round and middle <= LARGE_HAND and (len(known) < 3 or max(known) <= TRIOS_TO_WIN):
            return None  # Everyone's numbers are small.
        if len(known) >= (SURE_RUN if by_round else 3) or (not by_round and max(known) <= RANKS[-1]):
            return Verdict.NO_PLAYER
        is_far_above = steps == {1} and known[0] > 2.5 * middle
        is_round = steps == {0} and not known[0] % 10 and any(any(_steps(one)) for one in others.values())
        unlike = len(known) == len(values) and steps != {-1}
        unlike = unlike and (known[0] <= LARGE_HAND or is_far_above or is_round)
        return Verdict.DOUBTFUL if (len(known) > 2 if by_round else unlike) else None
    if by_round and len(runs) > 1 and min(runs) >= SURE_RUN and not all_rise:
        return Verdict.GAMES
    return None


def _among_others(number: int, values: Values, rest: Mapping[int, Values], by_round: bool) -> Verdict | None:
    others = list(rest.values())
    known, middle = _known(values), _middle(others)
    if not any(known):
        return None
    if not by_round and middle <= len(others) < max(known) - 1:  # Beside marks or positions.
        return Verdict.DOUBTFUL
    steady = len(known) > SURE_RUN and min(known) > RANKS[-1] and max(known) < min(known) * 1.2
    counts = len(set(known)) > SURE_RUN and known == sorted(known) and not any(map(rises, others))
    at_edge = not min(rest) < number < max(rest)
    if by_round:  # No hand scores 1 or 2.
        odd = sum(value in (1, 2) for value in known) * 3 > len(known) > 2
        never_out = len(known) == len(values) >= len(RANKS) and all(known) and middle <= LARGE_HAND
        unlike_hands = max(known) < RANKS[-3] or (min(known) > LARGE_HAND and not rises(known))
        odd = odd or (at_edge and never_out and unlike_hands and all(0 in other for other in others))
    else:
        too_small = middle > LARGE_HAND and _is_too_small(values, others, at_edge)
        odd = too_small or min(known) > max(3 * middle, _LARGE_TOTAL / min(len(known), 2))
    return Verdict.DOUBTFUL if odd or (at_edge and steady) or counts else None


def _is_too_small(values: Values, others: Sequence[Values], at_edge: bool) -> bool:
    """A good player also wins by far, but with totals that vary widely and are seldom tiny or round."""
    known = _known(values)
    if max(known) <= RANKS[-1] and (at_edge or len(known) > 1 or known[0] in (1, 2)):
        return True
    rows = zip(values, *others, strict=True)
    always_wins = all(value < min(filter(None, row), default=0) for value, *row in rows if value)
    never_away = len(known) == len(values) > 1
    if not (at_edge and always_wins and never_away and _middle([known]) < _middle(others) / 2):
        return False
    is_round, is_steady = not any(value % 5 for value in known), max(known) < min(known) * 1.6
    return max(known) < _TINY_TOTAL or (len(known) > 2 and (is_round or is_steady))
