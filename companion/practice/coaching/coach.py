"""What a game's coach can say, and what it is given to say it from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from markupsafe import Markup

from companion.bots.choice import Choice

ViewT = TypeVar("ViewT")


@dataclass(frozen=True, slots=True)
class SeatContext(Generic[ViewT]):
    """One moment as one seat saw it. Boards, news and tips are made from this, never from a state."""

    view: ViewT
    before: ViewT  # The view one move earlier.
    lingering: bool  # What the last move turned up is still on show.
    names: Sequence[str]
    me: int | None  # The seat that is spoken to as “you”.


@dataclass(frozen=True, slots=True)
class Moment:
    """Something that mattered, seen after `step` moves. Only the heaviest few are pointed out."""

    step: int
    weight: int
    words: Markup
    good: bool = False


@dataclass(frozen=True, slots=True)
class Coach:
    news: Callable[[SeatContext[Any]], Markup]
    # The rules that bear on this moment, as sentences to translate. Each is told once.
    lessons: Callable[[SeatContext[Any]], Iterable[str]]
    hint: Callable[[SeatContext[Any], Choice], Markup]
    # Looks back over a finished game's states for one seat.
    moments: Callable[[Sequence[Any], int, Sequence[str]], Iterable[Moment]]
