"""One player's statistics on one board."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select

from companion.rules.trio.basics import NUMBERS
from companion.store.database import db
from companion.store.database.models import Player, Seat
from companion.store.stats.ratings import points
from companion.store.stats.standings import HANDS, NEWEST_FIRST, Board, row
from companion.store.stats.tallies import tally

RECENT = 30
_LABELLED = " "  # Before the name of a bot or a guest, since no id has a space.


@dataclass(frozen=True, slots=True)
class Outing:
    game_id: str
    played_at: datetime
    place: int
    rating: int
    streak: int


@dataclass(frozen=True, slots=True)
class Career:
    variants: Counter[str]  # Games of each.
    wins: int
    longest_streak: int
    wins_by: Counter[str]
    with_trios: Counter[str]  # Games of each variant in which trios were written down.
    recent: list[Outing]  # Oldest first.

    @property
    def games(self) -> int:
        return self.variants.total()


@dataclass(frozen=True, slots=True)
class Scoring:
    average: float | None
    best: int | None
    worst_hand: int | None
    outs: int
    hands: int
    by_wild: dict[int, float]


@dataclass(frozen=True, slots=True)
class Rival:
    player: Player | None
    label: str
    ahead: int  # Games in which the player whose career this is finished ahead.
    level: int
    behind: int
    partnered: int
    won_together: int

    @property
    def name(self) -> str:
        return self.player.name if self.player else self.label

    @property
    def met(self) -> int:
        return self.ahead + self.level + self.behind


def career(board: Board, player_id: str) -> Career:
    own = board.rows(player_id)
    counts = (
        tally(row.variant),
        tally(func.coalesce(row.won_by, ""), row.place == 1),
        tally(row.variant, row.trios.is_not(None)),
    )
    query = select(*counts, func.max(row.streak)).where(own)
    variants, wins_by, with_trios, longest = db.session.execute(query).one()
    latest = select(row.game_id, row.played_at, row.place, row.mu, row.sigma, row.streak).where(own)
    recent = [
        Outing(game_id, played_at, place, points(mu, sigma), streak)
        for game_id, played_at, place, mu, sigma, streak in db.session.execute(
            latest.order_by(*NEWEST_FIRST).limit(RECENT)
        )
    ]
    return Career(variants, wins_by.total(), longest or 0, wins_by, with_trios, recent[::-1])


def scoring(board: Board, player_id: str, variant: str) -> Scoring:
    whole_games = (func.sum(row.total), func.count(row.total), func.min(row.total))
    rounds = [figure(column) for column in HANDS.values() for figure in (func.sum, func.count)]
    query = select(*whole_games, func.max(row.worst_hand), func.sum(row.outs), *rounds)
    found = db.session.execute(query.where(board.rows(player_id), row.variant == variant)).one()
    total, games, best, worst_hand, outs, *by_round = found
    sums, counts = by_round[::2], by_round[1::2]
    by_wild = {wild: scored / count for wild, scored, count in zip(HANDS, sums, counts, strict=True) if count}
    return Scoring(total / games if games else None, best, worst_hand, outs or 0, sum(counts), by_wild)


def trios_taken(board: Board, player_id: str, variant: str) -> Counter[int]:
    """How often each number was taken."""
    query = select(tally(row.trios)).where(board.rows(player_id), row.variant == variant)
    taken = Counter(dict.fromkeys(NUMBERS, 0))
    for trios, games in db.session.execute(query).scalar_one().items():
        taken.update(dict.fromkeys(map(int, trios.split()), games))
    return taken


def rivals(board: Board, player_id: str) -> list[Rival]:
    """Those met most often come first."""
    beside = Seat.side == row.side
    outcomes = (
        (row.place < Seat.place) & ~beside,
        (row.place == Seat.place) & ~beside,
        (row.place > Seat.place) & ~beside,
        beside,
        beside & (row.place == 1),
    )
    who = func.coalesce(Seat.player_id, _LABELLED + Seat.label)
    query = select(*(tally(who, outcome) for outcome in outcomes)).where(board.rows(player_id))
    others = (Seat.game_id == row.game_id, Seat.number != row.seat, Seat.place.is_not(None))
    counts = db.session.execute(query.where(*others)).one()
    everyone = db.session.scalars(select(Player).filter_by(group_id=board.group_id))
    players = {player.id: player for player in everyone}
    found = [
        Rival(players.get(other), other.removeprefix(_LABELLED), *(count[other] for count in counts))
        for other in sorted(set().union(*counts))
    ]
    return sorted(found, key=lambda rival: (-rival.met - rival.partnered, rival.name))
