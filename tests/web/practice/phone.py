"""A practice game as one phone meets it, without a browser."""

import re
import time
from html import unescape

from companion.practice.timeline import Timeline
from companion.store.games.lookup import find_game
from companion.web.practice.stored import StoredGame
from tests.practice import store_record, stored_moves

UPDATE = {"HX-Request": "true"}


def text(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


class Snapshot(StoredGame):
    """A stored game with all that tests ask of it, read while there is an app context."""

    def __init__(self, game):
        super().__init__(game)
        timeline = Timeline.of(self.match)
        self.seq, self.waits_for_server = game.seq, self.session().can_advance
        self.state, self.states, self.moves = timeline.state, timeline.states, timeline.moves
        self.last_move_of = timeline.last_move_of


class Table:
    def __init__(self, client, game_id):
        self.client, self.id, self.url = client, game_id, f"/practice/{game_id}"

    @classmethod
    def started(cls, client, kind, **answers):
        response = client.post(f"/practice/new/{kind}", data=answers)
        assert response.status_code == 303, text(response.text)
        return cls(client, response.location.split("/")[2])

    @classmethod
    def at(cls, client, record):
        """In the first seat of a stored game."""
        with client.application.app_context():
            table = cls(client, store_record(client.group_id, record))
        assert table.post("sit", seat=0).status_code == 303
        return table

    @property
    def stored(self):
        with self.client.application.app_context():
            game = find_game(self.id)
            assert game.seats
            return Snapshot(game)

    @property
    def moves(self):
        return stored_moves(self.client.application, self.id)

    def page(self, **query):
        return self.client.get(self.url, query_string=query).text

    def post(self, action, headers=None, **data):
        return self.client.post(f"{self.url}/{action}", data=data, headers=headers)

    def move(self, move, after=None):
        return self.post("move", UPDATE, move=move, after=self.stored.seq if after is None else after)

    def wait_for_bots(self):
        deadline = time.monotonic() + 60
        while (stored := self.stored).waits_for_server:
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return stored
