"""A stored practice game, read back: every state so far, and who sits where."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

from sqlalchemy import select

from companion.rules.engine import State
from companion.rules.fields import Json
from companion.rules.log import in_force
from companion.rules.practice import BOT, MOVE, SIT, Match
from companion.rules.result import PLAYING
from companion.store.database import db
from companion.store.database.models import Entry, Game
from companion.store.games.fold_cache import folded
from companion.web.practice.coach import Coach
from companion.web.practice.coaches import COACHES
from companion.web.practice.replays import replayed


class SeatChange(NamedTuple):
    step: int  # After so many moves.
    seat: int
    what: str  # "joined", "moved" to another phone, "left" to a bot, or "returned".


class Who(NamedTuple):
    name: str
    colour: int
    level: str | None = None  # Of the bot that plays the seat.


@dataclass(frozen=True, slots=True)
class Story:
    game: Game
    seq: int
    match: Match
    states: Sequence[State]  # As dealt, then after each move.
    moves: Sequence[str]  # Their entries' ids.
    sitters: dict[int, list[str]]  # By seat, the phones that have sat there, in order.
    changes: Sequence[SeatChange]

    @classmethod
    def of(cls, game: Game) -> Self:
        entries = _in_force(game)
        matches, authors = replayed(game, [*entries.values()]), _sitters(game, entries)
        states, moves, changes = [matches[0].state], [], []
        sitters: dict[int, list[str]] = {}
        for (entry_id, entry), (before, match) in zip(entries.items(), pairwise(matches), strict=True):
            kind, seat = entry["kind"], entry.get("seat", 0)
            if kind == MOVE:
                states.append(match.state)
                moves.append(entry_id)
            elif kind == BOT:
                changes.append(SeatChange(len(moves), seat, "left"))
            elif author := authors.get(entry_id):
                phones = sitters.setdefault(seat, [])
                moved = bool(phones) and phones[-1] != author
                what = "moved" if moved else "returned" if before.levels[seat] else "joined"
                changes.append(SeatChange(len(moves), seat, what))
                phones.append(author)
        return cls(game, game.seq, matches[-1], states, moves, sitters, changes)

    @property
    def coach(self) -> Coach:
        return COACHES[self.game.kind]

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.game.seats]

    @property
    def players(self) -> list[Who]:
        return [Who(seat.name, seat.colour, self.match.levels[seat.number]) for seat in self.game.seats]

    @property
    def phones(self) -> dict[int, str]:
        return {seat: phones[-1] for seat, phones in self.sitters.items()}

    @property
    def awaited(self) -> list[int]:
        """The friends' seats that nobody has taken yet, and that no bot plays."""
        return [
            seat for seat, level in enumerate(self.match.levels) if not level and seat not in self.sitters
        ]

    @property
    def live(self) -> bool:
        return self.game.status == PLAYING and self.game.deleted_at is None

    @property
    def waits_for_server(self) -> bool:
        """A bot is to move, or the cards are to be shuffled."""
        turn = self.state.turn
        return self.live and (turn is None or self.match.levels[turn] is not None)

    def last_move_of(self, seat: int) -> int:
        """How many moves there had been once this seat had made its latest."""
        steps = range(len(self.moves), 0, -1)
        return next((step for step in steps if self.states[step - 1].turn == seat), 0)


def _in_force(game: Game) -> dict[str, Json]:
    """By id, the moves and changes of seat that were not undone."""
    log = folded(game).log
    kept = {id(entry) for entry in in_force(log) if entry["kind"] in (MOVE, SIT, BOT)}
    return {entry_id: entry for entry_id, entry in log.items() if id(entry) in kept}


def _sitters(game: Game, entries: dict[str, Json]) -> dict[str, str | None]:
    """The phone behind each entry that takes a seat."""
    sits = [entry_id for entry_id, entry in entries.items() if entry["kind"] == SIT]
    query = select(Entry.id, Entry.author).where(Entry.game_id == game.id, Entry.id.in_(sits))
    return {row.id: row.author for row in db.session.execute(query)}
