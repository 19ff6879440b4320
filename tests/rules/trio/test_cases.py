import json
from pathlib import Path

import pytest

from companion.rules import Illegal, replay

CASES = [
    json.loads(line)
    for name in ("trio_games.jsonl", "nana_games.jsonl")
    for line in (Path(__file__).parents[2] / "cases" / name).read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=range(1, len(CASES) + 1))
def test_a_recorded_game_gives_its_known_result(case):
    if number := case["expect"].get("illegal_move"):
        with pytest.raises(Illegal, match=f"move {number}:"):
            replay(case["record"])
    else:
        assert replay(case["record"]).summary() == case["expect"]
