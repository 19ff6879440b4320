"""A finished game's review for one seat: how often they chose well, and where they did not."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from markupsafe import Markup

from companion.bots.review import Decision, chose_well
from companion.practice.coaching.coach import Critic, Moment, SeatContext
from companion.practice.coaching.phrases import joined, whole
from companion.practice.games import GAMES
from companion.practice.rendering import render
from companion.practice.timeline import Timeline

COSTLIEST = 3


class Memory(NamedTuple):
    """How often a card that had been shown earlier was needed, and how often the player turned it."""

    needed: int
    remembered: int


@dataclass(frozen=True)
class Review:
    kind: str
    timeline: Timeline
    seat: int
    names: Sequence[str]
    decisions: Sequence[Decision]  # Every move of the seat.

    @property
    def critic(self) -> Critic:
        critic = GAMES[self.kind].coach.critic
        assert critic
        return critic

    @cached_property
    def own(self) -> list[Decision]:
        """The player's own decisions. It leaves out a bot's moves, forced moves, and those with no cost."""
        return [decision for decision in self.decisions if decision.valued and self._was_chosen(decision)]

    @cached_property
    def mistakes(self) -> list[Decision]:
        """The decisions that were not chosen well, the costliest first."""
        costly = (decision for decision in self.own if not chose_well(self.kind, decision))
        return sorted(costly, key=lambda decision: -decision.cost)

    @property
    def costliest(self) -> list[Decision]:
        return self.mistakes[:COSTLIEST]

    @property
    def well_chosen(self) -> int:
        return len(self.own) - len(self.mistakes)

    @cached_property
    def memory(self) -> Memory:
        tests = [self.critic.remembered(self.context(decision).view, decision) for decision in self.own]
        return Memory(len(tests) - tests.count(None), tests.count(True))

    def context(self, decision: Decision) -> SeatContext[Any]:
        """What the seat saw as it decided."""
        view = self.timeline.states[decision.move - 1].view(self.seat)
        return SeatContext(view, view, False, self.names, self.seat)

    def moments(self) -> list[Moment]:
        """Every mistake, in the order played. The look back shows each one just after it was made."""
        critic = self.critic
        return [
            Moment(
                each.move,
                round(each.cost),
                joined(critic.played(self.context(each), each.played), critic.cost(each.cost)),
            )
            for each in sorted(self.mistakes)
        ]

    def render(self, address: str) -> Markup:
        return render("practice/review/_costs.html", review=self, address=address, whole=whole)

    def find(self, move: int | None) -> Decision | None:
        return next((decision for decision in self.mistakes if decision.move == move), None)

    def after(self, decision: Decision) -> Decision | None:
        """The mistake to try again after this one, if any."""
        following = self.costliest[self.mistakes.index(decision) + 1 :]
        return following[0] if following else None

    def _was_chosen(self, decision: Decision) -> bool:
        past = self.timeline.steps[decision.move - 1]
        by_bot = past.entry.get("assisted") or past.before.levels[self.seat]
        return not by_bot and len(past.before.state.legal_moves()) > 1
