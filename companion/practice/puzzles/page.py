"""The puzzle pages. All their state is in the address, so the server and the phone's engine draw the same."""

from datetime import date
from typing import Any
from urllib.parse import urlencode

from companion.practice.answers import Form, whole
from companion.practice.puzzles.kinds import KINDS, LEVELS, PuzzleId, puzzle
from companion.practice.rendering import gettext
from companion.rules.errors import Malformed, Refusal
from companion.rules.fields import as_choice

ADDRESS = "/puzzles"
RUN_TO_RISE = 3  # Right answers in a row that lead to the next level.

_NUMBERS = 10**9
_YEARS = range(1970, 3000)
_PICK = "pick-"  # Each ticked card is a field of its own.


def page(values: Form) -> tuple[str, dict[str, Any]]:
    """A template and its values. With no `kind` and no `day`, it is the list of puzzles."""
    if "day" in values:
        day = read_day(values["day"])
        state = {"day": day.isoformat(), "player": values.get("player", "")}
        return _question(PuzzleId.of_the_day(day), values, state)
    if "kind" in values:
        return _next_of_a_level(values)
    today = read_day(values["today"]) if "today" in values else date.today()
    daily = PuzzleId.of_the_day(today)
    return "puzzles/index.html", {
        "today": today.isoformat(),
        "daily": daily,
        "kinds": KINDS,
        "levels": LEVELS,
    }


def read_day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        day = None
    if day is None or day.year not in _YEARS:
        raise Malformed("Write the day as in 2026-11-30.")
    return day


def _question(which: PuzzleId, values: Form, state: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    asked, answer, right, problem = puzzle(which), values.get("answer"), None, None
    if answer is not None:
        answer = answer or " ".join(name.removeprefix(_PICK) for name in values if name.startswith(_PICK))
        try:
            right = asked.is_right(answer)
        except Refusal as refusal:
            problem = gettext(refusal.reason)
    return f"puzzles/{which.kind}.html", {
        "which": which,
        "game": KINDS[which.kind].game,
        "puzzle": asked,
        "state": state,
        "answer": answer or "",
        "right": right,
        "problem": problem,
        "hidden": "hidden" in values,
        "levels": LEVELS,
    }


def _next_of_a_level(values: Form) -> tuple[str, dict[str, Any]]:
    """`run` counts the right answers in a row."""
    kind, level = as_choice(values["kind"], "kind", KINDS), whole(values, "level", 1, LEVELS[0], LEVELS[-1])
    number, run = whole(values, "number", 1, 1, _NUMBERS), whole(values, "run", 0, 0, RUN_TO_RISE - 1)
    state = {"kind": kind, "level": level, "number": number, "run": run}
    template, shown = _question(PuzzleId(kind, level, str(number)), values, state)
    if shown["right"] is not None:
        run = run + 1 if shown["right"] else 0
    passed = run == RUN_TO_RISE
    onward = {
        "level": min(level + passed, LEVELS[-1]),
        "number": number % _NUMBERS + 1,
        "run": run % RUN_TO_RISE,
    }
    progress = {"run": run, "run_to_rise": RUN_TO_RISE, "passed": passed}
    return template, {**shown, **progress, "onward": f"{ADDRESS}?{urlencode(state | onward)}"}
