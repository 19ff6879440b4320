"""From a game's cells to its hands: running totals, empty cells, and totals that do not add up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from companion.exchange.importing.logs import Hands
from companion.exchange.importing.questions import Reading, Sentence, quoted
from companion.exchange.sheets.cells import DASHES, bare_name, is_blank, points
from companion.exchange.sheets.rounds import SHORT_GAME, PlayerCells
from companion.exchange.sheets.text import plain
from companion.rules.errors import Illegal, Malformed
from companion.rules.five_crowns.house import RANKS, HouseRules, check_players, rank_name
from companion.rules.five_crowns.sheet import MOST_SEATS, highest_score

Totals = Sequence[int | None]


@dataclass(frozen=True, slots=True)
class Scores:
    names: Sequence[str]
    hands: Hands
    totals: Totals | None  # Only where they stand in place of the hands' sums.
    house: HouseRules


def read_scores(columns: Sequence[PlayerCells], labels: Sequence[int], reading: Reading) -> Scores:
    """`labels` holds the number or card that names each round, where they are named."""
    columns, house = _in_order(columns, list(labels), reading)
    columns = [column for column in columns if column.hands or _took_part(column, reading)]
    if not 1 < len(columns) <= MOST_SEATS:
        check_players(len(columns))
    names = [bare_name(column.name) for column in columns]
    totals = [_number(column.total, Sentence("the total"), column) for column in columns]
    if not columns[0].hands:
        return Scores(names, [[] for _ in names], totals, house)
    hands: Hands = [
        [
            _number(cell, Sentence("round %(round)s", round=number), column)
            for number, cell in enumerate(column.hands, 1)
        ]
        for column in columns
    ]
    if _is_running(columns, hands, totals, reading):
        hands = [_steps(column, row) for column, row in zip(columns, hands, strict=True)]
        for name, row in zip(names, hands, strict=True):
            if falls := [number for number, hand in enumerate(row, 1) if (hand or 0) < 0]:
                raise Illegal(
                    "The running total of %(name)s falls in round %(round)s.",
                    name=quoted(name),
                    round=falls[0],
                )
    hands = _without_gaps(names, hands, totals, reading)
    _check_hands(names, hands, house)
    return Scores(names, hands, _written_totals(names, hands, totals, reading), house)


def _in_order(
    columns: Sequence[PlayerCells], labels: list[int], reading: Reading
) -> tuple[Sequence[PlayerCells], HouseRules]:
    if len(labels) > 1 and labels[-1] == 1:  # The latest round at the top.
        columns, labels = [replace(column, hands=column.hands[::-1]) for column in columns], labels[::-1]
    house = HouseRules(short=len(columns[0].hands) == SHORT_GAME and labels[:1] != [RANKS[-1]])
    if labels and labels[0] > RANKS[0]:
        house = replace(house, count_down=True)
    expected = range(1, len(RANKS) + 1) if labels[:1] == [1] else house.wilds
    pairs = enumerate(zip(labels, expected, strict=False), 1)
    if missing := next((number for number, (label, wanted) in pairs if label != wanted), None):
        ranks = sorted(labels)
        if ranks != list(range(max(ranks[0], RANKS[0]), ranks[-1] + 1)) or len(ranks) < 3:
            raise Malformed("Round %(round)s is missing, or the rounds are out of order.", round=missing)
        house = HouseRules.playing(labels)
        wilds = ", ".join(map(rank_name, labels))
        reading.note(Sentence("Rounds %(wilds)s are taken as a house rule, in that order.", wilds=wilds))
    return columns, house


def _took_part(column: PlayerCells, reading: Reading) -> bool:
    """A total of 0 would be the best game ever, and is far more often a formula over empty cells."""
    if points(column.total) != 0:
        return True
    options = {"zero": Sentence("A score of 0"), "absent": Sentence("Did not play")}
    text = Sentence("%(name)s has a total of 0. What does that mean?", name=quoted(column.name))
    return reading.ask_of_game("blanks", text, options, about=plain(column.name)) == "zero"


def _number(cell: str, part: Sentence, column: PlayerCells) -> int | None:
    if is_blank(cell):
        return None
    if (value := points(cell)) is None:
        raise Malformed(
            "“%(text)s” is not a score: see %(part)s of %(name)s.",
            text=quoted(cell),
            part=part,
            name=quoted(column.name),
        )
    return value


def _steps(column: PlayerCells, running: Sequence[int | None]) -> list[int | None]:
    """A dash among running totals says that nothing was added."""
    steps: list[int | None] = []
    so_far = 0
    for cell, value in zip(column.hands, running, strict=True):
        steps.append(None if value is None else 0 if cell in DASHES or not value else value - so_far)
        so_far += steps[-1] or 0
    return steps


def _sums(hands: Hands) -> list[int]:
    return [sum(filter(None, row)) for row in hands]


def _agree(hands: Hands, totals: Totals) -> bool:
    return any(totals) and all(
        total in (None, added) for total, added in zip(totals, _sums(hands), strict=True)
    )


def _oddness(hands: Hands) -> float:
    """The share of rounds in which nobody went out."""
    return sum(all(cells) for cells in zip(*hands, strict=True)) / len(hands[0])


def _is_running(columns: Sequence[PlayerCells], written: Hands, totals: Totals, reading: Reading) -> bool:
    steps = [_steps(column, row) for column, row in zip(columns, written, strict=True)]
    if steps == written or _agree(written, totals):
        return False
    changes = [step for row in steps for step in row[1:] if step is not None]
    falls = sum(step < 0 for step in changes)
    # Running totals with a slip or two in the adding must not pass for hands.
    if falls and (falls > len(changes) / 8 or _oddness(written) <= 1 / 2):
        return False
    long_enough = len(changes) > (8 if _oddness(steps) <= 1 / 4 else 16)
    if _agree(steps, totals) or (long_enough and _oddness(written) > 1 / 2):
        return True
    # As running totals, rounds would have nobody going out, or everybody.
    if not _oddness(written) and (_oddness(steps) > 1 / 4 or (len(changes) > 8 and not any(changes))):
        return False
    options = {"hands": Sentence("Each round’s score"), "running": Sentence("Running totals")}
    text = Sentence("Do the cells hold each round’s score, or running totals?")
    return reading.ask_of_game("scores", text, options) == "running"


def _without_gaps(names: Sequence[str], hands: Hands, totals: Totals, reading: Reading) -> Hands:
    gaps = [(name, row.index(None) + 1) for name, row in zip(names, hands, strict=True) if None in row]
    if not gaps:
        return hands
    # The totals alone cannot tell a 0 from an empty chair, but then a sheet that never writes 0 can.
    never_written = not any(0 in row for row in hands)
    between_hands = all(_between_hands(row) for row in hands if None in row)
    if not (None not in totals and _agree(hands, totals) and (never_written or between_hands)):
        options = {"zero": Sentence("A score of 0"), "absent": Sentence("Not in that round")}
        text = Sentence(
            "%(name)s has no score in round %(round)s. What does an empty cell mean?",
            name=quoted(gaps[0][0]),
            round=gaps[0][1],
        )
        if reading.ask_of_game("blanks", text, options) == "absent":
            return hands
    return [[hand or 0 for hand in row] for row in hands]


def _between_hands(row: Sequence[int | None]) -> bool:
    gaps = sum(before is not None and after is None for before, after in pairwise(row))
    return gaps > (row[-1] is None)


def _check_hands(names: Sequence[str], hands: Hands, house: HouseRules) -> None:
    """The rules would refuse these too, but could not say whose they are."""
    for name, row in zip(names, hands, strict=True):
        for number, (hand, cards) in enumerate(zip(row, house.wilds, strict=False), 1):
            if (hand or 0) > (most := highest_score(house.values, cards)):
                raise Illegal(
                    "%(name)s has %(score)s in round %(round)s, but %(cards)s cards cannot score "
                    "more than %(most)s.",
                    name=quoted(name),
                    score=hand,
                    round=number,
                    cards=cards,
                    most=most,
                )


def _written_totals(names: Sequence[str], hands: Hands, totals: Totals, reading: Reading) -> Totals | None:
    sums = _sums(hands)
    for name, total, added in zip(names, totals, sums, strict=True):
        if total not in (None, added):
            options = {"rounds": Sentence("The rounds"), "totals": Sentence("The written totals")}
            text = Sentence(
                "The rounds of %(name)s add up to %(added)s, but the total says %(total)s. Which is right?",
                name=quoted(name),
                added=added,
                total=total,
            )
            if reading.ask_of_game("trust", text, options) == "rounds":
                return None
            return [added if total is None else total for total, added in zip(totals, sums, strict=True)]
    return None
