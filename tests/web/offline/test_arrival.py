"""Moves that a phone made by itself, arriving at the server."""

import pytest

from companion.practice.log import MemoryLog
from companion.practice.session import PLAY_FOR_ME, Session
from companion.practice.timeline import Timeline, Who
from companion.rules.games import PRACTICES
from companion.rules.practice import move_entry
from companion.rules.result import FINISHED
from companion.store.database import new_id
from companion.store.groups.links import SEAT
from tests.practice import played_record
from tests.web.practice.phone import Table

JSON = {"Accept": "application/json"}


class Away:
    """A phone's copy of a game, and the moves that it has made since."""

    def __init__(self, client, game_id, dealt=None):
        self.client, self.id, self.dealt, self.waiting = client, game_id, dealt, []
        self.copy = {**dealt, "entries": []} if dealt else self.send().json
        stored = {entry["id"]: entry["body"] for entry in self.copy["entries"]}
        self.log = MemoryLog(self.copy["kind"], self.copy["setup"], stored)

    def send(self, entries=None, **changes):
        known = getattr(self, "copy", {}).get("entries", [])
        place = {"after": len(known), "last": known[-1]["id"] if known else None}
        sent = {**place, "dealt": self.dealt, "entries": self.waiting if entries is None else entries}
        return self.client.post(f"/practice/{self.id}/log", json=sent | changes, headers=JSON)

    def play(self, moves, move=PLAY_FOR_ME):
        people = [Who(who["name"], 0) for who in self.copy["players"]]
        session = Session(self.id, self.copy["kind"], self.copy["setup"], people, self.log, seed="away")
        while moves and self.log.live:
            before, house = session.seq, session.can_advance
            if not session.advance():
                assert session.answer("move", {"move": move, "after": str(before)}).status == 200
            added = list(self.log.entries.items())[before:]
            self.waiting += [{"id": name, "body": body, "house": house} for name, body in added]
            moves -= 1
        return self

    @property
    def moves(self):
        return Timeline.of(self.log.match).moves


def dealt(client, kind="solitaire", bots=(None,), name="Ana"):
    record = played_record(kind, ["x"] * len(bots), moves=0)
    players = [{"name": name, "named": True}, *({"name": f"Bot {seat}"} for seat in range(1, len(bots)))]
    setup = PRACTICES[kind].setup({**record, "bots": list(bots)}, len(bots))
    game = {"kind": kind, "group": client.group_id, "at": "2026-11-14T21:05+01:00", "setup": setup}
    return game | {"players": players}


def crowns(member):
    table = Table.started(member, "five-crowns", seats="2")
    table.wait_for_bots()
    return table


@pytest.mark.both_databases
def test_a_game_dealt_and_finished_on_the_phone_arrives_once_however_often_it_is_sent(member):
    away = Away(member, new_id(), dealt(member)).play(1000)
    for entries in (away.waiting[:3], None, None):
        assert away.send(entries).status_code == 200
    stored = Table(member, away.id).stored
    assert (stored.game.status, stored.moves) == (FINISHED, away.moves)
    assert stored.seq == len(away.waiting) + 1
    assert stored.game.seats[0].player_id
    assert "Rematch" in Table(member, away.id).page()


def test_an_illegal_move_is_refused_with_its_reason_and_those_before_it_are_kept(member):
    table = crowns(member)
    away = Away(member, table.id).play(1)
    wrong = {"id": new_id(), "body": {"kind": "move", "move": "draw"}}
    answer = away.send([*away.waiting, wrong]).json
    assert answer["refused"]
    assert table.stored.moves == away.moves


def test_a_move_whose_answer_was_lost_and_the_bots_that_followed_it_give_way_to_the_phone(member):
    table = crowns(member)
    table.move("draw")
    away = Away(member, table.id)
    discard = next(move for move in table.stored.state.view(0).legal_moves() if move.startswith("discard"))
    table.move(discard)
    assert len(table.wait_for_bots().moves) > len(away.moves) + 1
    away.play(1, discard).play(6)
    for _ in range(2):
        assert "refused" not in away.send().json
        assert table.stored.moves == away.moves


def test_a_game_that_ended_with_a_lost_answer_ends_once(member):
    away = Away(member, new_id(), dealt(member)).play(1000)
    *earlier, last = away.waiting
    away.send(earlier)
    table, known = Table(member, away.id), Away(member, away.id)
    table.move(last["body"]["move"])
    assert table.stored.game.status == FINISHED
    assert "refused" not in known.send([last]).json
    assert (table.stored.game.status, table.stored.moves) == (FINISHED, away.moves)


def test_nothing_is_undone_until_the_phone_has_repeated_every_move_that_the_person_made(member):
    table = crowns(member)
    away = Away(member, table.id)
    for _ in range(2):
        table.wait_for_bots()
        table.move("draw")
        before_last = len(table.stored.moves)
        table.move(PLAY_FOR_ME)
    served = table.wait_for_bots().moves
    repeated = [
        {"id": new_id(), "body": move_entry(move)} for move in served[len(away.moves) : before_last + 1]
    ]
    for count in range(1, len(repeated)):
        assert (away.send(repeated[:count]).status_code, table.stored.moves) == (409, served)
    assert away.send(repeated).status_code == 200
    assert table.stored.moves[: before_last + 1] == served[: before_last + 1]


@pytest.mark.parametrize("elsewhere", ["another move", "a further move", "another phone", "abandoned"])
def test_a_game_that_has_moved_on_elsewhere_is_left_as_it_is(member, phone_with, elsewhere):
    table = crowns(member)
    away = Away(member, table.id).play(1, "draw")
    if elsewhere == "another phone":
        Table(phone_with(member.group_id), table.id).post("sit", seat=0)
    elif elsewhere == "abandoned":
        table.post("abandon")
    elif elsewhere == "another move":
        table.move("take")
    else:
        table.move("draw")
        table.move(PLAY_FOR_ME)
    before = table.wait_for_bots().seq
    answer = away.send()
    assert (answer.status_code, answer.json) == (409, {"error": "This game has moved on elsewhere."})
    assert table.stored.seq == before


def test_a_phone_that_knows_more_than_a_restored_server_gets_the_whole_log_and_stores_nothing(member):
    table = crowns(member)
    away = Away(member, table.id).play(2)
    answer = away.send(after=len(away.copy["entries"]) + 5, last=new_id()).json
    assert (answer["after"], answer["entries"]) == (0, away.copy["entries"])


def test_no_copy_is_given_of_a_game_with_friends_or_to_a_phone_that_never_sat_down(
    member, phone_with, neighbour
):
    together = Table.started(member, "trio", seats="3", seat1="friend")
    alone = Table.started(member, "trio", seats="3")
    friend = phone_with(member.group_id, SEAT, together.id, 1)
    Table(friend, together.id).post("sit", seat=1)
    together.post("bot", seat=1)
    asked = [(member, together), (friend, together), (phone_with(member.group_id), alone), (neighbour, alone)]
    for client, table in asked:
        claim = dealt(client, "trio", (None, "gentle", "gentle"))
        for sent in ({}, {"dealt": claim}):
            answer = client.post(f"{table.url}/log", json=sent, headers=JSON)
            assert (answer.status_code in (403, 404, 422), [*answer.json]) == (True, ["error"])
    assert [*member.get("/offline/solo-games").json["games"]] == [alone.id]


@pytest.mark.parametrize(
    "wrong",
    [
        {"setup": {"bots": [None]}, "kind": "trio"},
        {"setup": {"bots": [None, None]}},
        {"kind": "chess"},
        {"players": []},
        {"players": [7]},
        {"at": "noon"},
        {"group": "another-group"},
    ],
)
def test_a_deal_that_cannot_be_is_refused_and_stores_nothing(member, wrong):
    game_id = new_id()
    answer = member.post(f"/practice/{game_id}/log", json={"dealt": dealt(member) | wrong}, headers=JSON)
    assert answer.status_code in (403, 422)
    assert member.get(f"/practice/{game_id}").status_code == 404


@pytest.mark.parametrize("body", [{"kind": "sit", "seat": 0}, {"kind": "result", "winners": [0]}, {}])
def test_only_what_a_player_can_do_is_taken(member, body):
    table = crowns(member)
    assert Away(member, table.id).send([{"id": new_id(), "body": body}]).status_code == 422


def test_a_name_that_shows_nothing_makes_a_guest(member):
    away = Away(member, new_id(), dealt(member, name="\x00"))
    assert away.send().json["players"][0]["name"] == "Player 1"
