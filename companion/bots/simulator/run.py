"""Plays a simulation's games on any number of cores, always handing them over in order."""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from typing import Any

from companion.bots.simulator.report import ReportBuilder
from companion.bots.simulator.simulation import Played, Simulation
from companion.processes import Worker, WorkerLost
from companion.rules.errors import Refusal
from companion.rules.fields import as_whole

MOST_JOBS = 256


def all_cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_JOBS)


def simulate(
    simulation: Simulation, jobs: int = 1, progress: Callable[[int], object] = lambda games: None
) -> dict[str, Any]:
    """The report. `progress` gets the number of games played after each; it returns False to stop."""
    builder = ReportBuilder(simulation)
    with closing(play_games(simulation, jobs)) as games:
        for tables in games:
            builder.add(tables)
            if progress(builder.games) is False:
                break
    return builder.report()


def play_games(
    simulation: Simulation, jobs: int, *, records: bool = False
) -> Generator[list[Played], None, None]:
    """Yields the games in order. Closing the generator ends its processes at once."""
    jobs = min(as_whole(jobs, "jobs", 1, MOST_JOBS), simulation.games)
    if jobs == 1:
        yield from _share(simulation, 0, 1, records)
        return
    with ExitStack() as stack:
        workers = [stack.enter_context(Worker(niceness=0)) for _ in range(jobs)]
        shares = [worker.stream(_share, simulation, job, jobs, records) for job, worker in enumerate(workers)]
        for index in range(simulation.games):
            try:
                yield next(shares[index % jobs])
            except WorkerLost:
                raise Refusal("The process that was playing game %(game)s died.", game=index + 1) from None


def _share(simulation: Simulation, job: int, jobs: int, records: bool) -> Iterator[list[Played]]:
    for number in range(job + 1, simulation.games + 1, jobs):
        yield [played if records else played._replace(record=None) for played in simulation.play(number)]
