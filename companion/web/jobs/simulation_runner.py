"""Starts a simulation's process and files what it prints. The server itself plays no game."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from flask import current_app
from flask.ctx import AppContext

import companion
from companion.bots.simulator.tally import Tally
from companion.rules.fields import as_whole
from companion.store.simulations import jobs
from companion.web.jobs import simulation_worker

MOST_GAMES = 2_000
MOST_BOTS = 8
MOST_SECONDS = 300

_TICK_SECONDS = 1.0
_LOWEST_PRIORITY = 19


def start(group_id: str, plan: dict[str, Any]) -> str:
    """The new job's id. A plan that cannot be played is refused before anything starts."""
    as_whole(plan["games"], "games", 1, MOST_GAMES)
    as_whole(len(plan["bots"]), "bots", 1, MOST_BOTS)
    job = jobs.begin(group_id, plan, Tally(simulation_worker.simulation_of(plan)).report())
    # A daemon, so that Ctrl-C never waits for it.
    Thread(target=_run, args=(current_app.app_context(), job.id, plan), daemon=True).start()
    return job.id


def _run(context: AppContext, job_id: str, plan: dict[str, Any]) -> None:
    status = jobs.LOST
    with context:
        try:
            with _spawn(plan) as process:
                try:
                    status = _follow(job_id, process)
                finally:
                    process.kill()
        finally:
            jobs.end(job_id, status)


def _spawn(plan: dict[str, Any]) -> subprocess.Popen[bytes]:
    """At the lowest priority, and in a group of its own, which the terminal's Ctrl-C does not reach."""
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP}
    else:
        apart: dict[str, Any] = {"process_group": 0}
    process = subprocess.Popen(
        [sys.executable, "-m", simulation_worker.__name__, json.dumps(plan)],
        cwd=Path(companion.__file__).parent.parent,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        **apart,
    )
    if sys.platform != "win32":
        with suppress(ProcessLookupError):
            os.setpriority(os.PRIO_PROCESS, process.pid, _LOWEST_PRIORITY)
    return process


def _follow(job_id: str, process: subprocess.Popen[bytes]) -> str:
    """Why the job ended. It is checked at every tick, however long one game takes."""
    lines: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_read, args=(process.stdout, lines), daemon=True).start()
    deadline = time.monotonic() + MOST_SECONDS
    while time.monotonic() < deadline:
        try:
            line = lines.get(timeout=_TICK_SECONDS)
        except Empty:
            report, games = None, []
        else:
            if not line.endswith(b"\n"):
                return jobs.LOST
            batch = json.loads(line)
            report, games = batch["report"], batch["games"]
        if not jobs.advance(job_id, report, games):
            return jobs.CANCELLED
        if report and report["complete"]:
            return jobs.FINISHED
    return jobs.OUT_OF_TIME


def _read(output: Iterable[bytes], lines: SimpleQueue[bytes]) -> None:
    with suppress(ValueError):  # The pipe is closed once the job has ended.
        for line in output:
            lines.put(line)
    lines.put(b"")
