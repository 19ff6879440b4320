"""What a simulation's process does: it plays games and yields them in batches. It opens no database."""

import csv
import json
import time
from collections.abc import Iterator
from io import StringIO
from typing import Any

from companion.bots.simulator.files import results
from companion.bots.simulator.report import ReportBuilder
from companion.bots.simulator.simulation import Played, Simulation
from companion.rules.fields import Json

RECORD_BYTES = 2_000_000  # Games that start after this much keep only their result.
_BATCH_SECONDS = 0.5


def simulation_of(plan: Json) -> Simulation:
    return Simulation(plan["game"], plan["bots"], games=plan["games"], seed=plan["seed"], **plan["options"])


def batches(simulation: Simulation) -> Iterator[dict[str, Any]]:
    """Each comes with the report on all the games so far."""
    builder, room, due = ReportBuilder(simulation), RECORD_BYTES, 0.0
    games: list[dict[str, Any]] = []
    for number in range(1, simulation.games + 1):
        tables, recording = simulation.play(number), room > 0
        builder.add(tables)
        for index, played in enumerate(tables):
            record = json.dumps(played.record) if recording else None
            room -= len(record or "")
            games.append(
                {"number": number, "table_index": index, "csv": _csv(simulation, played), "record": record}
            )
        if time.monotonic() >= due or number == simulation.games:
            yield {"report": builder.report(), "games": games}
            games, due = [], time.monotonic() + _BATCH_SECONDS


def _csv(simulation: Simulation, played: Played) -> str:
    text = StringIO()
    csv.writer(text).writerows(results(simulation, played))
    return text.getvalue()
