import pytest

from companion.store.database import new_id
from companion.store.games import edits
from companion.store.games.lookup import find_game
from companion.store.groups import quota
from tests.games import send, start

TURN = {"kind": "turn", "round": 1, "seat": 1}


def test_a_full_group_starts_no_game_until_it_deletes_one(app, configure, neighbour, member):
    configure(games_per_group=2)
    first, _second = start(neighbour), start(neighbour)
    with pytest.raises(AssertionError, match="can keep 2 games"):
        start(neighbour)
    assert "Games: 2 of 2" in neighbour.get("/group").text
    with app.app_context():
        edits.delete_game(find_game(first))
    start(neighbour)
    assert "can keep 2 games" in neighbour.post(f"/history/{first}/restore").text
    assert len({start(member) for _ in range(3)}) == 3  # The host's own group.


def test_a_game_under_way_may_pass_the_storage_quota_but_only_a_little(configure, neighbour, monkeypatch):
    configure(megabytes_per_group=100)
    monkeypatch.setattr(quota, "ENTRY_BYTES", 10**6)
    game_id = start(neighbour)
    assert "refused" not in send(neighbour, game_id, *[TURN] * 105)
    with pytest.raises(AssertionError, match="can keep 100 MB"):
        start(neighbour)
    answer = send(neighbour, game_id, *[TURN] * 100)
    assert (len(answer["entries"]), "100 MB" in answer["refused"]["message"]) == (149, True)


def test_only_an_open_host_has_a_quota_unless_one_is_set(store, configure):
    assert quota.quota_of(new_id()) is None
    configure(open_to_all=True, megabytes_per_group=0)
    assert quota.quota_of(new_id()) == (20_000, 0)
