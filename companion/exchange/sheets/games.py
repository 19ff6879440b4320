"""The games on a file's pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from companion.exchange.importing import ids, logs
from companion.exchange.importing.incoming import Batch, Incoming
from companion.exchange.importing.questions import Question, Reading, Remark, located, quoted
from companion.exchange.sheets.cells import Page
from companion.exchange.sheets.dates import Dates, When
from companion.exchange.sheets.grid import Grid
from companion.exchange.sheets.layout import grids
from companion.exchange.sheets.lists import is_a_summary
from companion.exchange.sheets.scores import Scores, read_scores
from companion.exchange.sheets.tables import find_tables
from companion.exchange.sheets.text import plain
from companion.rules.errors import Malformed, Refusal
from companion.rules.fields import Json
from companion.rules.result import Result
from companion.store.games.inputs import Person, clean_name, local_now

# A line that tells when the file was made, and not when the game was played.
_ABOUT_THE_FILE = re.compile(
    r"\b(export|printed|created|genera[td]|download|descargad|impres[oa]|cread|updated)"
)
_OF_CROWNS = re.compile("crowns|coronas")
_OF_TRIO = re.compile(rf"^(?!.*({_OF_CROWNS.pattern})).*\btrio\b", re.DOTALL)


def read_sheets(pages: Sequence[Page], reading: Reading) -> Batch:
    found: list[tuple[Refusal, Grid, list[str]]] = []
    for page in pages:
        for table in find_tables(page):
            if table.header is None and len(table.rows) == 1:
                continue  # “Version, 2”
            where: Refusal = page.place_of(table.header or table.rows[0])
            if is_a_summary(table):
                reading.remark(
                    Remark("%(where)s: this adds up several games, so it is not read.", where=where)
                )
                continue
            title = [line for line in table.title if not _ABOUT_THE_FILE.search(plain(line))]
            with reading.one_game(where):
                if _OF_TRIO.match(plain(" ".join(title[1:] if table.header else title))):
                    raise Malformed("This looks like Trio. Only Five Crowns is read from score sheets.")
                for grid in _of_five_crowns([grid for grid in grids(table) if not grid.is_unused], reading):
                    found.append((page.row_at(grid.row) if grid.row else where, grid, title))
    if not found and not reading.misfits:
        why = next(iter(reading.remarks.values()), None)
        raise why or Malformed("No scores were found under or beside the players’ names.")
    dates = Dates({text for _where, grid, title in found for text in (grid.date, *title)}, reading)
    batch = Batch()
    for where, grid, title in found:
        with reading.one_game(where):
            when = dates.read(grid.date) if grid.date else next(filter(None, map(dates.find, title)), None)
            scores = read_scores(grid, where, reading)
            for name in grid.unread:
                reading.remark(
                    Remark("The column “%(name)s” holds no scores, so it is not read.", name=quoted(name))
                )
            batch.add(_game(scores, when or _given_date(dates, reading), where, reading))
    return Batch(_without_summaries(batch.games))


def _of_five_crowns(found: Sequence[Grid], reading: Reading) -> Iterator[Grid]:
    """One list may hold every game that a family plays, with a column to say which."""
    says_which = any(_OF_CROWNS.search(plain(grid.game)) for grid in found)
    for grid in found:
        game = plain(grid.game)
        if _OF_TRIO.match(game) or (says_which and game and not _OF_CROWNS.search(game)):
            reading.skip(Remark("“%(name)s” is not Five Crowns, so it is left out.", name=quoted(grid.game)))
        else:
            yield grid


def _without_summaries(games: list[tuple[Incoming, Result]]) -> list[tuple[Incoming, Result]]:
    """A workbook may list the totals again of a game whose rounds it has."""

    def totals(game: Incoming, result: Result) -> object:
        return frozenset(
            (person.id, seat.total) for person, seat in zip(game.people, result.seats, strict=True)
        )

    def has_rounds(result: Result) -> bool:
        return any(any(seat.hands) for seat in result.seats)

    in_full = {totals(game, result) for game, result in games if has_rounds(result)}
    return [
        (game, result) for game, result in games if has_rounds(result) or totals(game, result) not in in_full
    ]


def _given_date(dates: Dates, reading: Reading) -> When | None:
    reading.undated = True
    return dates.read(given) if (given := reading.answers.get("date")) else None


def _game(scores: Scores, when: When | None, where: Refusal, reading: Reading) -> Incoming:
    order = logs.seating(scores.hands)
    everyone = _people(scores.names)
    people = [everyone[seat] for seat in order]
    hands = [scores.hands[seat] for seat in order]
    totals = scores.totals and [scores.totals[seat] for seat in order]
    rounds = len(hands[0])
    options = {**scores.house.options(), "seats": sum(row[:1] != [None] for row in hands)}
    abandoned = bool(rounds) and _stops_short(rounds, scores, where, reading)

    def bodies() -> list[Json]:
        played = list(logs.scored(hands, options)) if rounds else []
        if abandoned:
            return [*(body for body in played if body["kind"] != "end"), {"kind": "abandon"}]
        return [*played, logs.declared(totals)] if totals else played

    if abandoned:
        options["short"] = False
    at = when.at if when else local_now().replace(tzinfo=None)
    content = sorted(map(ascii, zip((person.id for person in people), hands, totals or hands, strict=True)))
    game_id = ids.made_from(ids.SHEET if when else ids.UNDATED, when and when.at.date(), content)
    return Incoming(
        game_id, "five-crowns", options, people, logs.log_of(bodies, at), at, at, not when or when.timed
    )


def _stops_short(rounds: int, scores: Scores, where: Refusal, reading: Reading) -> bool:
    if rounds == len(scores.house.wilds) and not scores.house.short:
        return False
    options = {"finished": Remark("It ended there"), "abandoned": Remark("It was abandoned, and nobody won")}
    text = Remark(
        "%(where)s: the game stops after round %(round)s. How did it end?", where=where, round=rounds
    )
    return reading.ask(Question("partial", text, options, default="finished")) == "abandoned"


def _people(names: Sequence[str]) -> list[Person]:
    """A second Ana on one sheet is someone else, and is called “Ana 2” as she would be at a table."""
    seen: Counter[str] = Counter()
    people = []
    for written in names:
        try:
            name = clean_name(written)
            seen[name.casefold()] += 1
            if (count := seen[name.casefold()]) > 1:
                name = clean_name(f"{name} {count}")
        except Refusal as problem:
            raise located(quoted(written), problem) from None
        people.append(Person(name, ids.made_from(ids.NAMED, name.casefold())))
    return people
