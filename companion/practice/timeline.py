"""A practice game read back: every state so far. It applies no move, since each `Match` keeps its past."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from companion.rules.engine import State
from companion.rules.practice import MOVE, Match, Past


class Who(NamedTuple):
    """A player, as the templates draw one."""

    name: str
    colour: int
    level: str | None = None  # Of the bot that plays the seat.
    figure: str = ""


@dataclass(frozen=True, slots=True)
class Timeline:
    match: Match
    states: Sequence[State]  # As dealt, then after each move.
    steps: Sequence[Past]  # One for each move.

    @classmethod
    def of(cls, match: Match) -> Self:
        steps = [past for past in match.history() if past.entry["kind"] == MOVE]
        return cls(match, [*(past.before.state for past in steps), match.state], steps)

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def moves(self) -> list[str]:
        return [past.entry["move"] for past in self.steps]

    def last_move_of(self, seat: int) -> int:
        """How many moves there had been once this seat had made its latest."""
        counts = range(len(self.steps), 0, -1)
        return next((count for count in counts if self.states[count - 1].turn == seat), 0)
