"""Rematches and evenings, sent as a phone sends them."""

from datetime import timedelta

from companion.store.database import new_id
from companion.store.games.inputs import local_now
from tests.games import FAMILY, player_id, send, trio


def ago(**length):
    return (local_now() - timedelta(**length)).isoformat()


def begin(client, rematch_of=None, names=FAMILY, kind="trio", game_id=None, **more):
    """The id of the game that the server puts this phone at."""
    players = [{"id": player_id(client.group_id, name), "name": name} for name in names]
    sent = {"group": client.group_id, "kind": kind, "players": players, "rematch_of": rematch_of, **more}
    response = client.put(f"/games/{game_id or new_id()}", json=sent)
    assert response.status_code == 200, response.text
    return response.json["id"]


def won(client, seat, rematch_of=None, at=None, **more):
    """A game of Trio that this seat wins at once, with the 7s."""
    at = at or ago()
    game_id = begin(client, rematch_of, at=at, **more)
    assert "refused" not in send(client, game_id, trio(7, seat), at=at)
    return game_id
