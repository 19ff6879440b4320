"""Adds a simulation's games up into its report, in memory that does not grow with their number."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from typing import Any

from companion.bots.roster import STUDIES
from companion.bots.simulator.simulation import Played, Simulation
from companion.bots.study import StudyTable

_Z95 = 1.959964
_DIGITS = 4


class _Mean:
    total = count = 0

    def add(self, value: int) -> None:
        self.total += value
        self.count += 1

    @property
    def value(self) -> float | None:
        return round(self.total / self.count, _DIGITS) if self.count else None

    def as_win_rate(self) -> dict[str, Any]:
        return {"wins": self.total, "win_rate": self.value or 0.0, "ci95": wilson(self.total, self.count)}


def wilson(wins: int, games: int) -> list[float]:
    """The 95% Wilson score interval, which stays sound near 0 and 1 and for few games."""
    spread = _Z95 * sqrt((wins * (games - wins) / games if games else 0) + _Z95**2 / 4)
    return [round(abs(wins + _Z95**2 / 2 + side * spread) / (games + _Z95**2), _DIGITS) for side in (-1, 1)]


class ReportBuilder:
    def __init__(self, simulation: Simulation) -> None:
        self.games = 0
        self._simulation = simulation
        self._study = STUDIES[simulation.game]
        self._by_bot = {table.name: table.by_bot for table in self._study.tables}
        self._unfinished = 0
        self._wins = [_Mean() for _ in simulation.names]
        self._scores = [_Mean() for _ in simulation.names]
        self._seats = [] if self._study.alone else [_Mean() for _ in simulation.names]
        self._turns: Counter[int] = Counter()
        self._rows: dict[tuple[str, str], dict[int, _Mean]] = defaultdict(lambda: defaultdict(_Mean))

    def add(self, tables: Sequence[Played]) -> None:
        self.games += 1
        for played in tables:
            for seat, bot in enumerate(played.seated):
                self._wins[bot].add(seat in played.winners)
            for place, wins in enumerate(self._seats):
                wins.add((played.first + place) % len(played.seated) in played.winners)
            if played.reason is None:
                self._unfinished += 1
            else:
                self._add_finished(played)

    def _add_finished(self, played: Played) -> None:
        self._turns[played.turns] += 1
        for bot, score in zip(played.seated, played.scores, strict=True):
            self._scores[bot].add(score)
        for table, row, values in played.samples:
            for column, value in zip(played.seated if self._by_bot[table] else [0], values, strict=True):
                self._rows[table, row][column].add(value)

    def report(self) -> dict[str, Any]:
        """The result so far, ready for JSON."""
        simulation = self._simulation
        return {
            "game": simulation.game,
            "options": simulation.options,
            "seed": simulation.seed,
            "games": self.games,
            "complete": self.games == simulation.games,
            "unfinished": self._unfinished,
            "score_name": self._study.score_name,
            "bots": [
                {"name": name, **wins.as_win_rate(), "mean_score": score.value}
                for name, wins, score in zip(simulation.names, self._wins, self._scores, strict=True)
            ],
            "seats": [wins.as_win_rate() for wins in self._seats],
            "turns": self._lengths(),
            "tables": [self._table(table) for table in self._study.tables],
        }

    def _lengths(self) -> dict[str, Any] | None:
        counts, games = sorted(self._turns.items()), self._turns.total()
        if not games:
            return None
        running = zip(counts, accumulate(count for _, count in counts), strict=True)
        return {
            "mean": round(sum(turns * count for turns, count in counts) / games, _DIGITS),
            "median": next(turns for (turns, _), so_far in running if 2 * so_far >= games),
            "fewest": counts[0][0],
            "most": counts[-1][0],
            "counts": [list(pair) for pair in counts],
        }

    def _table(self, table: StudyTable) -> dict[str, Any]:
        columns = range(len(self._wins) if table.by_bot else 1)
        rows = [
            {"label": label, "values": [cells[column].value for column in columns]}
            for (name, label), cells in self._rows.items()
            if name == table.name
        ]
        return {**table._asdict(), "rows": rows}
