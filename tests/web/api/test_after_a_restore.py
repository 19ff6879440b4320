"""A phone's waiting entries must not overtake those that a restore has lost."""

import pytest

from companion.store.database import new_id
from tests.games import score, send, start


@pytest.mark.parametrize(
    ("after", "last", "careful", "stored"),
    [
        (0, "", True, True),
        (1, 0, True, True),
        (2, 1, True, True),
        (2, 0, True, False),
        (2, "lost", True, False),
        (3, "lost", True, False),
        (3, "lost", False, True),
    ],
)
def test_entries_can_wait_until_the_phone_has_seen_what_was_lost(member, after, last, careful, stored):
    game_id = start(member)
    log = [entry["id"] for entry in send(member, game_id, score(1, 0, 0), score(1, 1, 7))["entries"]]
    sent = {"after": after, "last": log[last] if isinstance(last, int) else last, "only_if_known": careful}
    path, entry = f"/games/{game_id}/entries", {"id": new_id(), "body": score(1, 2, 9)}
    answer = member.post(path, json={**sent, "entries": [entry]}).json
    assert len(member.get(path).json["entries"]) == 2 + stored
    assert stored or (answer["after"], [one["id"] for one in answer["entries"]]) == (0, log)
