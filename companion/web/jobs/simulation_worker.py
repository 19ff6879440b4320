"""The process that plays a simulation. It prints batches of games as lines of JSON, and opens no database."""

import csv
import json
import os
import sys
import threading
import time
from collections.abc import Iterator
from io import StringIO
from typing import Any

from companion.bots.simulator.files import results
from companion.bots.simulator.simulation import Played, Simulation
from companion.bots.simulator.tally import Tally
from companion.rules.fields import Json

RECORD_BYTES = 2_000_000  # Games that start after this much keep only their result.
_BATCH_SECONDS = 0.5


def simulation_of(plan: Json) -> Simulation:
    return Simulation(plan["game"], plan["bots"], games=plan["games"], seed=plan["seed"], **plan["options"])


def batches(simulation: Simulation) -> Iterator[dict[str, Any]]:
    """Each comes with the report on all the games so far."""
    tally, room, due = Tally(simulation), RECORD_BYTES, 0.0
    games: list[dict[str, Any]] = []
    for number in range(1, simulation.games + 1):
        tables, recording = simulation.play(number), room > 0
        tally.add(tables)
        for index, played in enumerate(tables):
            record = json.dumps(played.record) if recording else None
            room -= len(record or "")
            games.append(
                {"number": number, "table_index": index, "csv": _csv(simulation, played), "record": record}
            )
        if time.monotonic() >= due or number == simulation.games:
            yield {"report": tally.report(), "games": games}
            games, due = [], time.monotonic() + _BATCH_SECONDS


def _csv(simulation: Simulation, played: Played) -> str:
    text = StringIO()
    csv.writer(text).writerows(results(simulation, played))
    return text.getvalue()


def _die_with_server() -> None:
    """The server holds the other end of standard input, which closes however the server ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_die_with_server, daemon=True).start()
    try:
        for batch in batches(simulation_of(json.loads(sys.argv[1]))):
            print(json.dumps(batch), flush=True)
    except BrokenPipeError:
        os._exit(0)
