"""Starts a simulation's process and stores what it yields. The server itself plays no game."""

import time
from contextlib import suppress
from threading import Thread
from typing import Any

from flask import current_app
from flask.ctx import AppContext

from companion.bots.simulator.report import ReportBuilder
from companion.processes import LOWEST_PRIORITY, Worker, WorkerLost
from companion.rules.fields import as_whole
from companion.store.simulations import jobs
from companion.web.access import visitor
from companion.web.jobs import simulation_worker

MOST_GAMES = 2_000
MOST_BOTS = 8
MOST_SECONDS = 300

_TICK_SECONDS = 1.0


def start(group_id: str, plan: dict[str, Any]) -> str:
    """The new job's id. A plan that cannot be played is refused before anything starts."""
    as_whole(plan["games"], "games", 1, MOST_GAMES)
    as_whole(len(plan["bots"]), "bots", 1, MOST_BOTS)
    report = ReportBuilder(simulation_worker.simulation_of(plan)).report()
    job = jobs.begin(group_id, plan, report, visitor().group_ids)
    # A daemon, so that Ctrl-C never waits for it.
    Thread(target=_run, args=(current_app.app_context(), job.id, plan), daemon=True).start()
    return job.id


def _run(context: AppContext, job_id: str, plan: dict[str, Any]) -> None:
    status = jobs.LOST
    with context:
        try:
            with suppress(WorkerLost), Worker(LOWEST_PRIORITY) as worker:
                status = _follow(job_id, plan, worker)
        finally:
            jobs.end(job_id, status)


def _follow(job_id: str, plan: dict[str, Any], worker: Worker) -> str:
    """Why the job ended. It is checked at every tick, however long one game takes."""
    batches = worker.stream(simulation_worker.batches, simulation_worker.simulation_of(plan))
    deadline = time.monotonic() + MOST_SECONDS
    while time.monotonic() < deadline:
        batch = next(batches) if worker.is_ready(_TICK_SECONDS) else {"report": None, "games": []}
        if not jobs.advance(job_id, **batch):
            return jobs.CANCELLED
        if batch["report"] and batch["report"]["complete"]:
            return jobs.FINISHED
    return jobs.OUT_OF_TIME
