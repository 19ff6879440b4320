"""Tables that read as Five Crowns and may be something else: another game, records or a league's points."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from companion.exchange.importing import ids, logs
from companion.exchange.importing.incoming import Incoming
from companion.exchange.importing.questions import Question, Reading, Sentence
from companion.exchange.sheets import cells, numbers
from companion.exchange.sheets.dates import has_day, is_month
from companion.exchange.sheets.text import plain
from companion.exchange.sheets.tidy import SheetGame
from companion.rules.five_crowns.house import RANKS
from companion.rules.result import Result
from companion.store.games.inputs import Person

Games = list[tuple[Incoming, Result]]

# A name is all that tells these from a tab such as “Cabin”, unless another tab is named Five Crowns.
_OTHER_GAME = re.compile(
    r"^uno\b|\b(?:yaht?zee|yatzy|skip.?bo|phase (?:10|ten)|rumm[yi]\w*|canasta|scrabble|domino\w*|farkle|"
    r"skyjo|hearts|spades|cribbage|catan|chinchon|generala)\b"
)


def without_other_things(games: Games, written: Mapping[int, SheetGame], reading: Reading) -> Games:
    """`written` has each game by its number. One question covers a table, and goes by its first game."""
    games, parts = _without_summaries(games, reading), defaultdict[object, Games](list)
    totals = defaultdict[Person, list[int]](list)
    tabs = {game.layout.table.page.name for game in written.values()}
    for game, result in games:
        one = written[game.origin.number]
        if game.kind != "trio" and not cells.game_named(one.game):
            parts[one.layout.number, _names_another(one.game)].append((game, result))
        for person, seat in zip(game.people, result.seats, strict=True):
            totals[person] += [seat.total] if seat.total else []
    says_which, left_out = "five-crowns" in map(cells.game_named, tabs), set()
    has_dates = any(map(_is_dated, games))
    for part in parts.values():
        origin = part[0][0].origin
        first = written[origin.number]
        table, is_list = first.layout.table, not any(logs.has_rounds(result) for _game, result in part)
        names = [first.game, table.page.name, *(line.text for line in table.above)]
        is_apart = says_which and not any(_has_every_round(result) for _game, result in part)
        is_aside = is_list and len(part) < len(games) and not any(map(_is_dated, part))
        by_name = any(map(_names_another, names)) or (
            _is_a_title(table.page.name) and (is_apart or (is_aside and has_dates))
        )
        if (
            (by_name and not cells.game_named(table.title))
            or (is_aside and len(part) <= len(RANKS) and _are_records(part, totals))
            or (is_list and numbers.are_awards([[seat.total for seat in one.seats] for _game, one in part]))
        ):
            text = Sentence(
                "%(where)s: this may be another game, records or league points. "
                "Are these Five Crowns scores?",
                where=table.where,
            )
            options = {"read": Sentence("Yes, the lowest score wins"), "skip": Sentence("Leave it out")}
            if reading.ask(question := Question("tables", text, options, game=origin)) == "skip":
                gone = {game.origin.number for game, _result in part}
                left_out |= gone
                reading.skipped += len(gone)
                reading.asked = {
                    key: one
                    for key, one in reading.asked.items()
                    if one == question or not (one.game and one.game.number in gone)
                }
                reading.note(
                    Sentence("%(where)s: this is not Five Crowns, so it is left out.", where=table.where)
                )
    return [(game, result) for game, result in games if game.origin.number not in left_out]


def _is_dated(game: tuple[Incoming, Result]) -> bool:
    return ids.source_of(game[0].id) != ids.UNDATED


def _has_every_round(result: Result) -> bool:
    return sum(hand is not None for hand in result.seats[0].hands) == len(RANKS)


def _names_another(text: str) -> str | None:
    return found[0] if (found := _OTHER_GAME.search(plain(text))) else None


def _is_a_title(tab: str) -> bool:
    """Not “Sheet2”, “Game 3”, “March” or a date."""
    words = re.sub(r"[\d\W_]+|^(?:sheet|hoja|tab)(?![a-z])", " ", plain(tab)).strip()
    return bool(words) and not (cells.heading(words) or is_month(words) or has_day(tab))


def _are_records(part: Games, totals: Mapping[Person, list[int]]) -> bool:
    """Some row holds each player's best, worst, average or sum of all the other games."""
    own = Counter(
        (one, seat.total)
        for game, result in part
        for one, seat in zip(game.people, result.seats, strict=True)
    )
    others = {
        one: [
            [total] for total, times in Counter(totals[one]).items() for _ in range(times - own[one, total])
        ]
        for one, _total in own
    }
    return any(
        all(
            numbers.follows([seat.total], others[one], least=1)
            for one, seat in zip(game.people, result.seats, strict=True)
        )
        for game, result in part
    )


def _without_summaries(games: Games, reading: Reading) -> Games:
    """A workbook may list the totals again of a game whose rounds it has, or add up all its games."""

    def totals(game: Incoming, result: Result) -> object:
        return frozenset(zip(game.people, (seat.total for seat in result.seats), strict=True))

    in_full = Counter(totals(game, result) for game, result in games if logs.has_rounds(result))
    sums = Counter[Person]()
    for game, result in games:
        sums.update({one: seat.total or 0 for one, seat in zip(game.people, result.seats, strict=True)})
    kept = []
    for game, result in games:
        seats = zip(game.people, result.seats, strict=True)
        if len(games) > 2 and all(seat.total and sums[one] == 2 * seat.total for one, seat in seats):
            reading.note(
                Sentence("%(where)s: this adds up several games, so it is not read.", where=game.origin.name)
            )
        elif logs.has_rounds(result) or not in_full[totals(game, result)]:
            kept.append((game, result))
        else:
            in_full[totals(game, result)] -= 1
            reading.note(
                Sentence(
                    "%(row)s: this repeats the totals of a game that has its rounds.", row=game.origin.name
                )
            )
    return kept
