"""What every reader makes of a file, before it is compared with what the group already has."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from companion.rules.errors import Malformed
from companion.rules.fields import Json
from companion.rules.log import advance, fold
from companion.rules.result import Result
from companion.store.games.inputs import NewEntry, Person
from companion.store.games.log import check_length
from companion.store.games.rulesets import ruleset


@dataclass(frozen=True, slots=True)
class Member:
    """All that is kept about a player."""

    person: Person
    retired: bool
    merged_into: str | None
    seated_at: datetime


@dataclass(frozen=True, slots=True)
class Incoming:
    id: str
    kind: str
    options: Json
    people: Sequence[Person]  # By seat, with the ids that the file knows them by.
    # Made when asked for, so that a file's logs are never all in memory at once.
    log: Callable[[], Sequence[NewEntry]]
    played_at: datetime
    started_at: datetime
    timed: bool = True  # The file gave the time of day as well as the date.
    practice: bool = False
    deleted_at: datetime | None = None
    details: Mapping[str, Any] = field(default_factory=dict)  # Further columns of the game's row.

    def setup(self) -> Json:
        began = self.options.get("seats")
        rules = ruleset(self.kind, self.practice)
        return rules.setup(self.options, began if type(began) is int else len(self.people))

    def result(self) -> Result:
        """Judged as the store will judge it, so that a preview promises nothing that an import refuses."""
        entries = self.log()
        check_length(len(entries))
        rules, setup = ruleset(self.kind, self.practice), self.setup()
        log: dict[str, Json] = {}
        position = fold(rules, setup, log)
        for entry in entries:  # One at a time, since a fold would not look at those that were undone.
            position = advance(rules, setup, log, position, entry.body)
            log[entry.id] = entry.body
        result = position.result()
        if len(result.seats) != len(self.people) or len(log) != len(entries):
            raise Malformed("The players and the entries of this game do not fit together.")
        return result


@dataclass(slots=True)
class Batch:
    games: list[tuple[Incoming, Result]] = field(default_factory=list)
    # Only our own JSON has these two.
    group_name: str = ""
    players: list[Member] = field(default_factory=list)
    # A table saved by a phone. Its log may hold entries that the rules will refuse.
    waiting: Incoming | None = None

    def add(self, game: Incoming) -> None:
        self.games.append((game, game.result()))
