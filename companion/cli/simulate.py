"""`companion simulate`: many games between bots."""

import json
import secrets
import signal
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from companion.bots.roster import BOTS
from companion.bots.simulator.report import ReportBuilder
from companion.bots.simulator.run import MOST_JOBS, all_cores, play_games
from companion.bots.simulator.simulation import Simulation
from companion.cli._option_flags import given, option_flags
from companion.cli._own_bot import OwnBot
from companion.cli._simulation_output import Files, print_report
from companion.rules.games import GAMES

_ROSTER = "\b\nBots:\n" + "\n".join(f"  {game}: {', '.join(bots)}" for game, bots in BOTS.items())


@click.command(epilog=_ROSTER)
@click.argument("game", type=click.Choice(list(BOTS)))
@click.option("--bots", required=True, help="One for each seat, with commas. Your own is module:function.")
@click.option("--games", type=int, default=100, show_default=True, help="How many games to play.")
@click.option("--seed", type=int, help="The same seed gives the same games.  [default: a new one]")
@click.option("--jobs", type=click.IntRange(1, MOST_JOBS), help="Processes to use.  [default: all cores]")
@option_flags({GAMES[game].title: GAMES[game].options.away_from_table() for game in BOTS})
@click.option("--csv", "table", type=click.Path(dir_okay=False, path_type=Path), help="Write every result.")
@click.option(
    "--records", type=click.Path(file_okay=False, path_type=Path), help="Write every game's record."
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def command(
    game: str,
    bots: str,
    games: int,
    seed: int | None,
    jobs: int | None,
    table: Path | None,
    records: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Play many games between bots, with the seats rotated. Ctrl-C gives the result so far."""
    names = [name.strip() for name in bots.split(",")]
    simulation = Simulation(
        game,
        [OwnBot(name) if ":" in name or "." in name else name for name in names],
        games=games,
        seed=secrets.randbelow(1_000_000) if seed is None else seed,
        **given(options),
    )
    try:
        report = _run(simulation, jobs or all_cores(), table, records)
    except OSError as error:
        raise click.ClickException(f"Cannot go on: {error}") from error
    if as_json:
        click.echo(json.dumps(report))
    else:
        print_report(report)


def _run(simulation: Simulation, jobs: int, table: Path | None, records: Path | None) -> dict[str, Any]:
    builder, console = ReportBuilder(simulation), Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        files = Files(simulation, table, records, stack)
        task = stack.enter_context(bar).add_task("Playing", total=simulation.games)
        for tables in stack.enter_context(closing(play_games(simulation, jobs, records=bool(records)))):
            with _uninterrupted():
                builder.add(tables)
                files.add(tables)
            bar.advance(task)
    return builder.report()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Holds Ctrl-C back, so that a game is counted and written whole or not at all."""
    held: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, frame: held.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if held:
        raise KeyboardInterrupt
