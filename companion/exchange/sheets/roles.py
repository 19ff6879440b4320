"""What each column of a table is for. A guess is always shown, and any answer overrules it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from companion.exchange.importing.questions import Question, Reading, Sentence, quoted
from companion.exchange.sheets.cells import Holds, heading, listed_names, mark
from companion.exchange.sheets.tables import Table
from companion.exchange.sheets.text import plain


class Role(StrEnum):
    # The heading of each of these three says whose scores they are, or of which round or game.
    SCORES = "scores"
    HANDS = "hands"
    TOTALS = "totals"
    PLAYER = "player"
    SCORE = "score"
    ROUND = "round"
    GAME = "game"
    DATE = "date"
    POSITION = "position"
    WINNER = "winner"
    NOTE = "note"
    PLACE = "place"
    MINUTES = "minutes"
    SKIP = "skip"


ROLE_NAMES = {
    Role.SCORES: Sentence("A player’s scores"),
    Role.HANDS: Sentence("One round’s scores"),
    Role.TOTALS: Sentence("One game’s scores"),
    Role.PLAYER: Sentence("Player"),
    Role.SCORE: Sentence("Score"),
    Role.ROUND: Sentence("Round"),
    Role.GAME: Sentence("Game"),
    Role.DATE: Sentence("Date"),
    Role.POSITION: Sentence("Finishing position"),
    Role.WINNER: Sentence("Winner"),
    Role.NOTE: Sentence("Note"),
    Role.PLACE: Sentence("Where it was played"),
    Role.MINUTES: Sentence("Length in minutes"),
    Role.SKIP: Sentence("Left out"),
}


class Guess(NamedTuple):
    role: Role
    rival: Role | None = None  # Just as likely, so it has to be asked.
    assumed: bool = False  # The heading does not say so.
    holds: str = ""  # The kind of its values. A remembered role holds only for the same kind.


@dataclass(frozen=True)
class TableRoles:
    table: Table
    number: int  # Among the file's tables.
    guesses: Sequence[Guess]
    roles: Sequence[Role]
    games: list[int] = field(default_factory=list)  # Their numbers in the file.

    def columns(self, *roles: Role) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    @cached_property
    def lists_players(self) -> bool:
        """Its Player column has no scores beside it, and names everyone in a game."""
        scored = self.columns(Role.SCORE, Role.HANDS, Role.TOTALS, Role.POSITION)
        names = self.columns(Role.PLAYER)
        return not scored and any(len(listed_names(row[n])) > 1 for row in self.table.rows for n in names)

    @cached_property
    def every_winner(self) -> list[str]:
        written = (row[column] for row in self.table.rows for column in self.columns(Role.WINNER))
        return list(
            {name.casefold(): quoted(name) for cell in written for name in listed_names(cell)}.values()
        )

    @cached_property
    def marks_losers(self) -> bool:
        return any(mark(row[n]) == "lost" for row in self.table.rows for n in self.columns(Role.SCORES))

    def key(self, column: int) -> str:
        return f"column:{self.number}.{column}"

    def shared_key(self, column: int) -> str:
        """For every column of the file that has this heading."""
        return column_key(self.table.headings[column] or f"#{column + 1}")

    def memory_key(self, column: int) -> str:
        return f"{self.shared_key(column)}:{self.guesses[column].holds}"


def column_key(heading: str) -> str:
    return "column:" + plain(quoted(heading))


def choose_roles(table: Table, guesses: Sequence[Guess], reading: Reading) -> TableRoles:
    roles: list[Role] = []
    layout = TableRoles(table, len(reading.tables) + 1, guesses, roles)
    reading.tables.append(layout)
    for column, guess in enumerate(guesses):
        name = quoted(table.headings[column]) or f"#{column + 1}"
        keys = (layout.key(column), column_key(f"#{column + 1}"), layout.shared_key(column))
        given = next((key for key in keys if reading.answers.get(key) in ROLE_NAMES), None)
        earlier = reading.remembered.get(layout.memory_key(column))
        if not earlier and guess.rival is Role.SCORES and plain(name) in reading.players:
            earlier = Role.SCORES
        role = Role(reading.answers[given] if given else earlier or guess.role)
        if guess.rival and not earlier and given in (None, keys[-1]):
            text = Sentence("%(where)s: what does the column “%(name)s” hold?", where=table.where, name=name)
            options = {option.value: ROLE_NAMES[option] for option in (guess.role, guess.rival, role)}
            reading.ask(Question("column", text, options, about=keys[-1].partition(":")[2]))
        roles.append(role)
        if given:
            reading.used.add(given)
        if role is Role.SKIP and guess.holds:
            reading.note(Sentence("The column “%(name)s” is left out.", name=name))
        elif not given and (guess.assumed or role is not guess.role or not _is_called(name, role)):
            reading.note(
                Sentence("The column “%(name)s” is read as “%(role)s”.", name=name, role=ROLE_NAMES[role])
            )
    return layout


def _is_called(name: str, role: Role) -> bool:
    """A column such as Week or Length is named, so that nobody wonders what became of it."""
    if role is Role.GAME:
        return heading(name) is Holds.GAME
    return role is not Role.MINUTES


def note_new_players(reading: Reading) -> None:
    """Nothing tells a new player from a measure whose numbers look like totals, so all of them are named."""
    names = {
        quoted(layout.table.headings[column]): None
        for layout in reading.tables
        for column in layout.columns(Role.SCORES)
        if layout.games and not layout.table.names_are_sure
    }
    if new := [name for name in names if name and plain(name) not in reading.players]:
        text = Sentence(
            "These columns are taken to be players: %(names)s. If one is not, change its role.",
            names=", ".join(new),
        )
        reading.note(text)


def learn_roles(reading: Reading) -> None:
    """A choice is remembered where it held for every column with that heading."""
    roles, chosen = defaultdict(set), set()
    for layout in reading.tables:
        for column, role in enumerate(layout.roles):
            roles[layout.memory_key(column)].add(role)
            keys = {layout.key(column), layout.shared_key(column), column_key(f"#{column + 1}")}
            if layout.table.headings[column] and keys & reading.used:
                chosen.add(layout.memory_key(column))
    reading.learnt |= {key: str(roles[key].pop()) for key in chosen if len(roles[key]) == 1}
