import csv
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.rules import replay

TRIO = "trio --bots memory,casual,memory --seed 1"
OWN_BOTS = """
import os
from companion.bots import find_bot

def chatty(view, rng):
    print("thinking")
    return find_bot("trio", "memory")(view, rng)

def broken(view, rng):
    return 1 / 0

def fatal(view, rng):
    os._exit(1)
"""


def run(line):
    return CliRunner().invoke(main, ["simulate", *line.split()])


def start(line, folder, **how):
    (folder / "mine.py").write_text(OWN_BOTS)
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "companion", "simulate", *line.split()],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **how,
    )


def test_any_number_of_jobs_gives_the_same_result():
    one, three = (json.loads(run(f"{TRIO} --games 20 --json --jobs {jobs}").stdout) for jobs in (1, 3))
    assert one == three
    assert (one["games"], [bot["name"] for bot in one["bots"]]) == (20, ["memory", "casual", "memory"])
    assert all(bot["ci95"][0] <= bot["win_rate"] <= bot["ci95"][1] for bot in one["bots"])


def test_people_get_tables():
    text = run("five-crowns --bots greedy,casual --games 1 --short --jobs 1").stdout
    assert all(title in text for title in ("95% interval", "order of play", "Points by round", "Turns in"))
    assert re.match(r"five-crowns: 1 game, seed \d+, short\n", text)
    text = run(f"{TRIO} --games 2 --mode spicy --jobs 1").stdout
    assert all(words in text for words in ("2 games, seed 1, mode spicy", "linked trios", "the 7s"))


def test_files_hold_every_game_with_its_house_rules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    house = "--short --count-down --joker-value 25 --wild-value 0 --face-values 10 10 10"
    run(f"five-crowns --bots greedy,casual --games 2 --jobs 1 {house} --csv all.csv --records games")
    rows = list(csv.DictReader(Path("all.csv").read_text().splitlines()))
    assert [row["name"] for row in rows] == ["greedy", "casual", "casual", "greedy"]
    for row in rows:
        record = json.loads(Path(f"games/game-{row['game']}.json").read_text())
        assert [record[key] for key in ("count_down", "joker", "wild", "faces")] == [True, 25, 0, [10] * 3]
        assert replay(record).summary()["totals"][int(row["seat"])] == int(row["points"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("trio --bots memory,memory", "3 to 6 players"),
        ("trio --bots memory,greedy,memory", "novice, casual, memory, sharp, expert, random"),
        ("trio --bots nowhere:bot,memory,memory", "Cannot load nowhere:bot"),
        ("trio --bots math:pi,memory,memory", "not a function"),
        (f"{TRIO} --teams", "Teams need 4 or 6"),
        (f"{TRIO} --short", "“short” is not an option of trio"),
        (f"{TRIO} --games 0", "“games” must be a whole number"),
        (f"{TRIO} --csv no/such/folder.csv", "no/such/folder.csv"),
    ],
)
def test_bad_input_fails_with_its_cause(line, cause):
    result = run(f"{line} --json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_an_own_bot_plays_from_the_current_folder_and_may_print(tmp_path):
    out, _ = start(
        "trio --bots mine:chatty,casual,memory --seed 1 --games 4 --jobs 2 --json", tmp_path
    ).communicate()
    assert out.replace("mine:chatty", "memory") == run(f"{TRIO} --games 4 --jobs 1 --json").stdout


@pytest.mark.parametrize(("bot", "cause"), [("broken", "mine.py, line 10"), ("fatal", "game 1 died")])
def test_an_own_bot_that_fails_stops_the_run_with_one_line(tmp_path, bot, cause):
    process = start(f"trio --bots mine:{bot},memory,memory --jobs 2", tmp_path)
    _, errors = process.communicate(timeout=60)
    assert (process.returncode, len(errors.splitlines())) == (1, 1)
    assert cause in errors


def test_ctrl_c_gives_the_result_so_far(tmp_path):
    line = f"{TRIO} --games 999999 --jobs 2 --json --records games"
    process = start(line, tmp_path, start_new_session=True, preexec_fn=hear_interrupts)
    while not (tmp_path / "games/game-000003.json").exists():
        assert process.poll() is None
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGINT)
    out, errors = process.communicate(timeout=60)
    report = json.loads(out)
    assert (process.returncode, errors, report["complete"]) == (0, "", False)
    assert report["games"] == len(list((tmp_path / "games").iterdir()))


def hear_interrupts():
    """A test run in the background would hand down an ignored Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
