"""Are the win chances honest on games that played no part in making them, and how quickly are they served?"""

import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path
from statistics import fmean, median
from time import perf_counter
from typing import Any

import click

from benchmarks._mixed_games import mixed_game
from benchmarks._tables import app_in
from companion.rules.five_crowns.sheet import Sheet
from companion.rules.games import TABLES
from companion.rules.log import fold
from companion.store.database import new_id
from companion.store.games.creation import create_game
from companion.store.games.inputs import NewEntry, Person, local_now
from companion.store.groups import links
from companion.store.stats.chances import forecast
from tests.games import scores

Hands = Sequence[Sequence[int]]  # By round and seat.

BANDS = 10
TABLE_SIZES = (2, 3, 4, 5, 6, 7, 8)
HOUSE_RULES = {"rounds": [9, 4, 12, 6, 13, 3], "joker": 25, "wild": 15, "faces": [20, 20, 20]}


def predictions(hands: Hands, options: dict[str, Any]) -> Iterator[tuple[float, float, float]]:
    """For each seat after each round but the last: its chance, its share of the lead, and of the win."""
    rules = TABLES["five-crowns"]
    log = {str(number): body for number, body in enumerate(scores(hands))}
    sheet = fold(rules, rules.setup(options, len(hands[0])), log).play
    assert isinstance(sheet, Sheet)
    won = _shares_of_lead(sheet.totals(len(hands)))
    for finished in range(1, len(hands)):
        yield from zip(
            forecast(sheet, finished, {}), _shares_of_lead(sheet.totals(finished)), won, strict=True
        )


def _shares_of_lead(totals: Sequence[int]) -> list[float]:
    return [(total == min(totals)) / totals.count(min(totals)) for total in totals]


def report(games: Sequence[Hands], options: dict[str, Any]) -> None:
    made = [prediction for hands in games for prediction in predictions(hands, options)]
    bands = defaultdict(list)
    for chance, _, won in made:
        bands[int(chance * BANDS)].append((chance, won))
    errors = []
    for _, band in sorted(bands.items()):
        said, happened = fmean(chance for chance, _ in band), fmean(won for _, won in band)
        errors.append(abs(said - happened))
        click.echo(f"  said {said:6.1%}, won {happened:6.1%} of {len(band)}")
    weighted = fmean(errors, [len(band) for _, band in sorted(bands.items())])
    click.echo(f"  Calibration error: {100 * weighted:.1f} points, or {100 * fmean(errors):.1f} by band")
    brier = fmean((chance - won) ** 2 for chance, _, won in made)
    leader = fmean((lead - won) ** 2 for _, lead, won in made)
    click.echo(f"  Brier score: {brier:.3f}, against {leader:.3f} for always backing the leader")


def fresh_games(count: int, options: dict[str, Any]) -> list[Hands]:
    sizes = (TABLE_SIZES[number % len(TABLE_SIZES)] for number in range(count))
    boards = (mixed_game(size, f"fresh {number}", **options) for number, size in enumerate(sizes))
    return [[played.scores for played in board.past] for board in boards]


def time_the_route(seats: int) -> None:
    """At its slowest: ten rounds to go, in a group with more past games than are read."""
    with tempfile.TemporaryDirectory() as folder:
        app = app_in(Path(folder))
        people = [Person(f"Player {seat}", new_id()) for seat in range(seats)]
        with app.app_context():
            group_id = links.new_group().id
            for days_ago in range(50, -1, -1):
                rounds = range(11 if days_ago else 1)
                hands = [[(seat + number) * days_ago % 60 for seat in range(seats)] for number in rounds]
                at = local_now() - timedelta(days=days_ago)
                entries = [NewEntry(body, at=at) for body in scores(hands)]
                game_id = create_game(group_id, new_id(), "five-crowns", {}, people, at, entries=entries).id
            token = links.link_to(group_id).token
        client = app.test_client()
        client.get(f"/join/{token}")
        times = []
        for _ in range(100):
            began = perf_counter()
            assert len(client.get(f"/games/{game_id}/chances").get_json()["chances"]) == seats
            times.append(1000 * (perf_counter() - began))
        click.echo(
            f"{seats} players: median {median(times):.1f} ms, 95th percentile {sorted(times)[94]:.1f} ms"
        )


@click.command()
@click.option("--games", default=1050, help="Fresh games to play. 0 only times the route.")
def main(games: int) -> None:
    for seats in (4, 12):
        time_the_route(seats)
    for title, count, options in (("Usual rules", games, {}), ("House rules", games // 2, HOUSE_RULES)):
        if count:
            click.echo(f"{title}, {count} games")
            report(fresh_games(count, options), options)


if __name__ == "__main__":
    main()
