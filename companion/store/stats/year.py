"""A group's year at real tables, across all of its games."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Date, func, select

from companion.rules.games import TABLES
from companion.rules.result import FINISHED
from companion.store.database import db
from companion.store.database.models import Game, Player
from companion.store.stats.leaders import Leader, leaderboard
from companion.store.stats.records import Record, records
from companion.store.stats.selection import Period, Selection
from companion.store.stats.totals import GameCounts, played


@dataclass(frozen=True, slots=True)
class Season:
    """One game's part of the year."""

    kind: str
    played: GameCounts
    leaders: list[Leader]
    variant: str  # The most played, which the records are of.
    records: list[Record]

    @property
    def champions(self) -> list[Leader]:
        return [leader for leader in self.leaders if 0 < leader.wins == self.leaders[0].wins]


@dataclass(frozen=True, slots=True)
class YearInReview:
    days: Counter[date]  # The number of games on each day.
    seasons: list[Season]

    @property
    def months(self) -> list[int]:
        return [
            sum(games for day, games in self.days.items() if day.month == month) for month in range(1, 13)
        ]

    @property
    def minutes(self) -> int:
        return sum(lengths.total for season in self.seasons for lengths in season.played.lengths.values())

    @property
    def places(self) -> Counter[str]:
        return sum((season.played.places for season in self.seasons), Counter())

    @property
    def wins(self) -> list[tuple[int, Player, int]]:
        """Each player's rank and wins, over every game. Equal wins share a rank."""
        wins = Counter[Player]()
        for season in self.seasons:
            wins.update({leader.player: leader.wins for leader in season.leaders})
        counts = sorted(wins.values(), reverse=True)
        return [(counts.index(count) + 1, player, count) for player, count in wins.most_common()]


def year_in_review(group_id: str, year: int) -> YearInReview:
    period, day = Period(year), func.date(Game.played_at, type_=Date)
    query = select(day, func.count()).select_from(Game).where(period.holds(Game.played_at))
    query = query.filter_by(group_id=group_id, practice=False, status=FINISHED, deleted_at=None)
    days = Counter(dict(db.session.execute(query.group_by(day).order_by(day)).all()))
    seasons = []
    for kind in TABLES:
        selection = Selection(group_id, False, kind, period)
        if (games := played(selection)).games:
            [(variant, _)] = games.variants.most_common(1)
            leaders = leaderboard(selection).leaders
            seasons.append(Season(kind, games, leaders, variant, records(selection, variant)))
    return YearInReview(days, sorted(seasons, key=lambda season: -season.played.games))
