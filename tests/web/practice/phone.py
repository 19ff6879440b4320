"""A practice game as one phone meets it, without a browser."""

import re
import time
from html import unescape

from companion.store.games.lookup import find_game
from companion.web.practice.story import Story
from tests.practice import store_record, stored_moves

UPDATE = {"HX-Request": "true"}


def text(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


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
    def story(self):
        with self.client.application.app_context():
            game = find_game(self.id)
            assert game.seats
            return Story.of(game)

    @property
    def moves(self):
        return stored_moves(self.client.application, self.id)

    def page(self, **query):
        return self.client.get(self.url, query_string=query).text

    def post(self, action, headers=None, **data):
        return self.client.post(f"{self.url}/{action}", data=data, headers=headers)

    def move(self, move, after=None):
        return self.post("move", UPDATE, move=move, after=self.story.seq if after is None else after)

    def wait_for_bots(self):
        deadline = time.monotonic() + 60
        while (story := self.story).waits_for_server:
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return story
