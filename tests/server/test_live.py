import asyncio
import signal
import time
from contextlib import asynccontextmanager

import pytest
from a2wsgi import WSGIMiddleware

from benchmarks.kills import ordeal
from companion.server import live
from companion.store.groups import links
from tests.games import score, send, start
from tests.practice import practice_game
from tests.serving import Phone, Server, next_event


@pytest.mark.both_databases
def test_a_stream_tells_of_each_change_and_ctrl_c_ends_it_at_once(group_id, tmp_path, capfd):
    with Server(tmp_path / "data") as server:
        phone = Phone(server, server.invite_path, group_id)
        game_id, other_id = start(phone), start(phone)
        assert Phone(server).get(f"/games/{game_id}/stream").status_code == 403
        streams = [phone.follow(game_id) for _ in range(20)]
        assert [next_event(stream) for stream in streams] == [0] * 20
        send(phone, other_id, score(1, 0, 5))
        send(phone, game_id, score(1, 0, 5), score(1, 1, 0))
        assert [next_event(stream) for stream in streams] == [2] * 20
        server.process.send_signal(signal.SIGINT)
        assert [next_event(stream) for stream in streams] == [None] * 20
        assert server.process.wait(live.REPEAT_SECONDS / 2) == 0
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_processes_share_tables_and_catch_up_after_the_database_restarts(postgresql, member, tmp_path):
    """`member` writes from this process, and the stream is another's."""
    game_id = start(member)
    with Server(tmp_path / "data") as server:
        phone = Phone(server, server.invite_path)
        stream = phone.follow(game_id)
        assert next_event(stream) == 0
        send(member, game_id, score(1, 0, 5))
        assert next_event(stream) == 1
        postgresql.stop()
        try:
            assert [phone.get(path).status_code for path in ("/health", "/")] == [503, 503]
        finally:
            postgresql.start()
        for seat in (1, 2):  # The first falls in the gap before it listens again.
            send(member, game_id, score(1, seat, 5))
            assert next_event(stream) == seat + 1
        assert phone.get("/health").json == {"status": "ok"}


@pytest.mark.both_databases
def test_no_entry_is_lost_or_doubled_when_the_server_is_killed(tmp_path):
    report = ordeal(tmp_path / "data", kills=2)
    assert report.acknowledged and report.mishaps
    assert (report.lost, report.doubled, report.out_of_order, report.disagreeing) == (0, 0, 0, 0)


@asynccontextmanager
async def following(app, client, game_id):
    """The bodies that a stream sends, with nobody to tell it of changes."""
    cookie = f"companion={client.get_cookie('companion').value}".encode()
    scope = {"type": "http", "method": "GET", "path": f"/games/{game_id}/stream", "query_string": b""}
    scope |= {"http_version": "1.1", "headers": [(b"cookie", cookie)]}
    sent = asyncio.Queue()
    streams = live.Streams(WSGIMiddleware(app))
    task = asyncio.create_task(streams(scope, asyncio.Queue().get, sent.put))

    async def until(body):
        while (await sent.get()).get("body") != body:
            pass

    async with asyncio.timeout(30):
        assert (await sent.get())["status"] == 200
        yield until
        streams.close()
        await task


def test_a_stream_repeats_itself_finds_unheard_changes_and_ends_for_a_phone_put_out(
    app, member, phone_with, group_id, monkeypatch
):
    monkeypatch.setattr(live, "REPEAT_SECONDS", 0.01)
    monkeypatch.setattr(live, "RECHECK_SECONDS", 0.03)
    game_id = start(member)
    watcher = phone_with(group_id, links.WATCH, game_id)

    async def watch():
        async with following(app, watcher, game_id) as until:
            for _ in range(3):
                await until(b"data: 0\n\n")
            send(member, game_id, score(1, 0, 5))
            await until(b"data: 1\n\n")
            member.post(f"/games/{game_id}/share/reset?to=watch", data={"evict": "on"})
            await until(None)

    asyncio.run(watch())


def test_a_seat_of_a_practice_game_hears_its_number_and_nothing_else(app, phone_with, group_id):
    with app.app_context():
        game_id = practice_game(group_id, moves=3)
    assert phone_with(group_id, links.SEAT, game_id, 0).get(f"/games/{game_id}/stream").text == "data: 3\n\n"


def test_streams_and_requests_past_the_limits_are_refused_until_there_is_room(group_id, tmp_path):
    limits = {
        "COMPANION_STREAMS": "4",
        "COMPANION_REQUESTS_PER_SECOND": "2",
        "COMPANION_PROXIES": "127.0.0.1",
    }
    with Server(tmp_path / "data", **limits) as server:
        phone = Phone(server, server.invite_path, group_id)
        path = f"/games/{start(phone)}/stream"

        def follow(address):
            return phone.open("GET", path, headers={"X-Forwarded-For": address})

        streams = [follow(f"192.0.2.{last}") for last in (1, 1, 1, 2, 2, 3)]
        assert [stream.status for stream in streams] == [200, 200, 429, 200, 200, 429]
        streams[0].close()
        assert any(time.sleep(0.05) or follow("192.0.2.3").status == 200 for _ in range(20))

        spanish = {"Accept-Language": "es", "Accept": "application/json"}
        answers = (phone.get("/health", headers=spanish) for _ in range(500))
        refused = next(answer for answer in answers if answer.status_code != 200)
        assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
        assert "demasiadas peticiones" in refused.json["error"]
        assert phone.get("/health", headers={"X-Forwarded-For": "192.0.2.9"}).status_code == 200
