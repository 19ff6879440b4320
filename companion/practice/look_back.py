"""Looking back over a finished game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from markupsafe import Markup

from companion.practice.coaching.coach import Moment, SeatContext
from companion.practice.coaching.phrases import _, won
from companion.practice.games import GAMES
from companion.practice.rendering import render
from companion.practice.timeline import Who
from companion.rules.engine import State

MOST_MOMENTS = 4
_MOST_PRAISE = 2


@dataclass(frozen=True, slots=True)
class Step:
    """A game after `number` moves, as `step` in the template practice/<kind>/_open.html."""

    kind: str
    players: Sequence[Who]
    number: int
    first: int
    last: int
    before: State
    state: State
    context: SeatContext[Any]

    @classmethod
    def of(cls, kind: str, states: Sequence[State], players: Sequence[Who], wanted: int = 0) -> Self:
        game, last = GAMES[kind], len(states) - 1
        # There is nothing to see before a game's first shuffle.
        first = next((number for number, state in enumerate(states) if state.turn is not None), last)
        number = min(max(wanted, first), last)
        before, state = states[max(number - 1, 0)], states[number]
        mover = before.turn or 0  # The one seat that knows what it drew or swapped.
        view, names = state.view(mover), [player.name for player in players]
        context = SeatContext(view, before.view(mover), game.linger(view) is not None, names, me=None)
        return cls(kind, players, number, first, last, before, state, context)

    @property
    def verdict(self) -> str:
        """Who won, at the last step."""
        winners = (
            [self.context.names[seat] for seat in self.state.outcome.winners] if self.state.outcome else []
        )
        return won(winners) if winners else ""

    def render(self, moments: Sequence[Moment] = (), seat: int = 0, *, seated: bool = False) -> Markup:
        """The board, with the `moments` of a `seat`, which is the reader's own if they are `seated`."""
        players = list(self.players)
        if seated:
            players[seat] = players[seat]._replace(
                name=_("%(name)s (you)", name=players[seat].name).unescape()
            )
        game, step = GAMES[self.kind], replace(self, players=players)
        values = {"moments": moments, "seat": seat, "seated": seated}
        return render("practice/_review.html", step=step, coach=game.coach, helpers=game.helpers, **values)


def key_moments(kind: str, states: Sequence[State], seat: int, names: Sequence[str]) -> list[Moment]:
    """The few most important moments, in the order played. They include a good one, if there was any."""
    found = sorted(GAMES[kind].coach.moments(states, seat, names), key=lambda moment: -moment.weight)
    praise = [moment for moment in found if moment.good][:_MOST_PRAISE]
    found = praise[:1] + [moment for moment in found if not moment.good or moment in praise]
    distinct: dict[int, Moment] = {}
    for moment in found:
        if all(moment.words != other.words for other in distinct.values()):
            distinct.setdefault(moment.step, moment)
    return sorted([*distinct.values()][:MOST_MOMENTS], key=lambda moment: moment.step)
