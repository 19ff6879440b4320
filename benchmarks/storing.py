"""Storing an imported game takes at most a third of the time that it took in the first release.

Both versions store the same 1,000 games of four, with their rounds, in an empty SQLite database. They take
turns, and the best of each counts. The release is taken from this repository's history.
"""

import os
import subprocess
import sys
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory

from benchmarks.imports import sheets

RELEASE = "0248a19"
GAMES, TURNS = 1_000, 2
ROOT = Path(__file__).parent.parent

_THEN = """
from companion.exchange.carry_out import carry_out as store
from companion.exchange.plan import plan_import
from companion.exchange.reading import Reading
from companion.store.links import home_group
"""
_NOW = """
from companion.exchange.importing.apply import apply_plan as store
from companion.exchange.importing.plan import plan_import
from companion.exchange.importing.questions import Reading
from companion.store.groups.links import home_group
"""
_TIMED = """
import sys, time
from companion.web.app import create_app

with create_app().app_context():
    plan = plan_import(home_group().id, sys.stdin.buffer.read(), Reading())
    began = time.perf_counter()
    store(plan)
    print((time.perf_counter() - began) * 1000 / len(plan.arrivals))
"""


def _milliseconds(source: Path, imports: str) -> float:
    with TemporaryDirectory(dir=ROOT / "instance") as data:
        own = {"PYTHONPATH": str(source), "COMPANION_DATA_DIR": data, "COMPANION_DATABASE_URL": ""}
        command = [sys.executable, "-c", imports + _TIMED]
        return float(
            subprocess.check_output(command, input=sheets(GAMES).encode(), cwd=source, env=os.environ | own)
        )


def main() -> None:
    with TemporaryDirectory() as temporary:
        released = Path(temporary)
        subprocess.run(["git", "archive", "--output", released / "all.zip", RELEASE], cwd=ROOT, check=True)
        unpack_archive(released / "all.zip", released)
        turns = [(_milliseconds(released, _THEN), _milliseconds(ROOT, _NOW)) for _ in range(TURNS)]
    then, now = map(min, zip(*turns, strict=True))
    print(
        f"A game: {now:.2f} ms, against the release's {then:.2f} ms: {now / then:.2f} (target: at most 0.33)"
    )


if __name__ == "__main__":
    main()
