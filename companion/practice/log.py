"""Where a session keeps its game. The server's log is in the database, and the phone's is in memory."""

from collections.abc import Callable, Mapping
from secrets import token_hex
from typing import Protocol

from companion.rules.fields import Json
from companion.rules.games import PRACTICES
from companion.rules.log import advance, fold
from companion.rules.practice import Match


class Log(Protocol):
    @property
    def entries(self) -> Mapping[str, Json]:
        """By id, in order, with undos and what they reversed."""

    @property
    def match(self) -> Match:
        """Where the entries leave the game."""

    @property
    def live(self) -> bool:
        """The game is neither finished nor given up."""

    def append(self, entry: Json, *, by_player: bool) -> None:
        """Judges an entry by the rules and keeps it, or raises a `Refusal`."""


class MemoryLog:
    """A log with no database. Whoever made it saves the `entries` that a session adds."""

    def __init__(
        self,
        kind: str,
        setup: Json,
        entries: Mapping[str, Json] | None = None,
        new_id: Callable[[], str] = lambda: token_hex(8),
    ) -> None:
        self._rules, self._setup, self._new_id = PRACTICES[kind], setup, new_id
        self.entries = dict(entries or {})
        self.position = fold(self._rules, setup, self.entries)

    @property
    def match(self) -> Match:
        assert isinstance(self.position.play, Match)
        return self.position.play

    @property
    def live(self) -> bool:
        return not (self.position.abandoned or self.position.declared or self.match.state.outcome)

    def append(self, entry: Json, *, by_player: bool = False) -> None:
        self.position = advance(self._rules, self._setup, self.entries, self.position, entry)
        self.entries[self._new_id()] = entry
