"""A board as a whole: what has been played on it, and who leads."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Select, select

from companion.rules.result import FINISHED
from companion.store.database import db
from companion.store.database.models import Game, Player
from companion.store.stats.ratings import points
from companion.store.stats.standings import NEWEST_FIRST, Board, row
from companion.store.stats.tallies import tally

SETTLED_AFTER = 5  # Games. Until then a player is listed after the regulars.


@dataclass(frozen=True, slots=True)
class Played:
    variants: Counter[str]
    won_by: Counter[str]

    @property
    def games(self) -> int:
        return self.variants.total()


@dataclass(frozen=True, slots=True)
class Leader:
    player: Player
    games: int
    wins: int
    rating: int
    streak: int
    rank: int | None = None  # None once retired.

    @property
    def is_new(self) -> bool:
        return self.games < SETTLED_AFTER


def last_kind(group_id: str, practice: bool, player_id: str | None = None) -> str | None:
    """The game that the group, or this player, finished last."""
    if player_id:
        query: Select[str] = select(row.kind).where(row.player_id == player_id, row.practice == practice)
        return db.session.scalar(query.where(row.place.is_not(None)).order_by(*NEWEST_FIRST).limit(1))
    games = select(Game.kind).filter_by(
        group_id=group_id, practice=practice, status=FINISHED, deleted_at=None
    )
    return db.session.scalar(games.order_by(Game.played_at.desc(), Game.id.desc()).limit(1))


def played(board: Board) -> Played:
    query = select(tally(Game.variant), tally(Game.won_by)).select_from(Game)
    query = query.filter_by(group_id=board.group_id, practice=board.practice, kind=board.kind)
    return Played(*db.session.execute(query.filter_by(status=FINISHED, deleted_at=None)).one())


def leaderboard(board: Board) -> list[Leader]:
    own = board.rows(Player.id)
    latest = (
        select(column).where(own).order_by(*NEWEST_FIRST).limit(1).correlate(Player).scalar_subquery()
        for column in (row.mu, row.sigma, row.streak)
    )
    counts = select(tally(row.player_id), tally(row.player_id, row.place == 1)).where(board.rows())
    games, wins = db.session.execute(counts).one()
    query: Any = select(Player, *latest).where(Player.id.in_(games)).order_by(Player.name)
    leaders = [
        Leader(player, games[player.id], wins[player.id], points(mu, sigma), streak)
        for player, mu, sigma, streak in db.session.execute(query)
    ]
    leaders.sort(key=_standing)
    keys = [_standing(leader) for leader in leaders]
    return [
        leader if leader.player.retired else replace(leader, rank=keys.index(key) + 1)
        for leader, key in zip(leaders, keys, strict=True)
    ]


def _standing(leader: Leader) -> tuple[bool, bool, int, int]:
    return leader.player.retired, leader.is_new, -leader.rating, -leader.wins
