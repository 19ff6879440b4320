"""History and statistics pages with 1,000 and 10,000 games in a group, and the cost of a correction.

The hardest case: nearly all are full Five Crowns games, and the same four people play every one. They all
fall in one year, so that a period saves no work, and each has a place and a length.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from flask import Flask
from flask.testing import FlaskClient

from benchmarks._tables import SEATS, app_in, hand
from companion.store.database import new_id, writing
from companion.store.games.creation import create_game
from companion.store.games.inputs import NewEntry, Person
from companion.store.groups import links

SIZES = (1_000, 10_000)
REPEATS = 10
HISTORY_MS, GROWTH, STATISTICS_MS = 50, 3, 200
_START = datetime(2000, 1, 1, 20)
_LAST_ROUND = 10 * SEATS  # Where its entries begin.

Action = Callable[[], None]


@dataclass
class Family:
    token: str
    regular: str
    guest: str
    games: list[str]


def fill(app: Flask, size: int) -> Family:
    """The oldest game is Trio with a guest, so that filters have something rare to find.

    The first seat scores 0 throughout the newest, which breaks records, and 3 a hand in the next oldest.
    """
    rng = Random(size)
    people = [Person(f"Player {seat + 1}", new_id()) for seat in range(SEATS + 1)]
    games = [new_id() for _ in range(size)]
    with app.app_context(), writing():
        group_id = links.new_group().id
        sevens = NewEntry({"kind": "trio", "number": 7, "seat": 0})
        create_game(group_id, games[0], "trio", {}, people, _START, entries=[sevens])
        for number, game_id in enumerate(games[1:], 1):
            at = _START + timedelta(minutes=50 * number)
            values = [max(0, rng.randint(-15, 40)) for _ in range(11 * SEATS)]
            if number in (1, size - 1):
                values[::SEATS] = [3 if number == 1 else 0] * 11
            entries = [NewEntry({**hand(n), "value": value}, at=at) for n, value in enumerate(values)]
            game = create_game(group_id, game_id, "five-crowns", {}, people[:SEATS], at, entries=entries)
            game.place, game.minutes = f"Place {number % 5}", rng.randint(30, 59)
        return Family(links.link_to(group_id).token, str(people[0].id), str(people[-1].id), games)


def _get(client: FlaskClient, path: str) -> None:
    if client.get(path, headers={"Accept-Encoding": "br"}).status_code != 200:
        raise RuntimeError(f"{path} failed.")


def _correction(client: FlaskClient, game_id: str, points: int) -> Action:
    """Adds points to the winner's last hand, and the next time takes them off."""
    path = f"/games/{game_id}/entries"
    body = client.get(path).get_json()["entries"][_LAST_ROUND]["body"]
    there = (body["value"], body["value"] + points)
    steps = cycle((there, there[::-1]))

    def correct() -> None:
        was, value = next(steps)
        entry = {"id": new_id(), "body": {**body, "was": was, "value": value}}
        if "refused" in client.post(path, json={"entries": [entry]}).get_json():
            raise RuntimeError("The correction was refused.")

    return correct


def actions(app: Flask, family: Family) -> dict[str, Action]:
    client = app.test_client()
    client.get(f"/join/{family.token}")
    regular, oldest, newest = family.regular, family.games[1], family.games[-1]
    pages = {
        "history: first page": "/history",
        "history: a page from the first month": "/history?after=2000-01-03T00:00~00000000",
        "history: by game, the rare one": "/history?game=trio",
        "history: by player, a regular": f"/history?player={regular}",
        "history: by player, a guest": f"/history?player={family.guest}",
        "history: by game, player and date": f"/history?game=five-crowns&player={regular}&to=2000-01-20",
        "history: by place": "/history?place=Place 1",
        "history: by a length that none has": "/history?length=epic",
        "history: deleted games": "/history?show=deleted",
        "history: a game": f"/history/{family.games[-2]}",
        "history: a game that broke records": f"/history/{newest}",
        "statistics: the group": "/stats",
        "statistics: a regular": f"/stats/{regular}",
        "statistics: the group's year, by average": "/stats?period=2000&sort=average",
        "statistics: the group's month": "/stats?period=2000-02",
        "statistics: a regular's year": f"/stats/{regular}?period=2000",
        "statistics: the year in review": "/stats/year/2000",
    }
    return {
        **{name: partial(_get, client, path) for name, path in pages.items()},
        "correction: oldest game, places kept": _correction(client, oldest, 1),
        "correction: oldest game, places changed": _correction(client, oldest, 300),
        "correction: newest game, places changed": _correction(client, newest, 300),
    }


def _milliseconds(action: Action) -> float:
    start = time.process_time()
    action()
    return 1000 * (time.process_time() - start)


def compare(small: dict[str, Action], large: dict[str, Action]) -> None:
    """The two take turns, so that a busy moment slows both."""
    print(f"{'Median CPU ms, by games in the group':42}{SIZES[0]:>8,}{SIZES[1]:>8,}   ratio   target")
    for name in large:
        pairs = [(_milliseconds(small[name]), _milliseconds(large[name])) for _ in range(REPEATS)]
        base, cost = map(median, zip(*pairs, strict=True))
        target, met = {
            "history": (f"{HISTORY_MS} ms and {GROWTH}×", cost <= min(HISTORY_MS, GROWTH * base)),
            "statistics": (f"{STATISTICS_MS} ms", cost <= STATISTICS_MS),
        }.get(name.split(":")[0], ("", True))
        print(f"{name:42}{base:8.1f}{cost:8.1f}{cost / base:7.1f}×   {target}{'' if met else ': MISSED'}")


def main() -> None:
    with TemporaryDirectory() as folder:
        apps = {size: app_in(Path(folder) / str(size)) for size in SIZES}
        compare(*(actions(app, fill(app, size)) for size, app in apps.items()))


if __name__ == "__main__":
    main()
