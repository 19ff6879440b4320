import re
import subprocess
import sys
from html import unescape
from random import Random
from urllib.parse import parse_qsl

import pytest

from companion.practice.dealing import deal
from companion.practice.games import GAMES
from companion.practice.log import MemoryLog
from companion.practice.rendering import set_language
from companion.practice.session import Session
from companion.practice.timeline import Timeline, Who
from companion.rules.trio.state import TrioState
from tests.practice import played_record, record_until, session_at, spanish
from tests.web.practice.phone import text


def tap(session, action, **form):
    return session.answer(action, {"after": str(session.seq), **form})


def played(kind, seed, taps):
    setup, names = deal(kind, {}, Random(seed))
    people = [Who(name, 0) for name in names]
    session = Session("a-game", kind, setup, people, MemoryLog(kind, setup), seed=seed)
    for _ in range(taps):
        while session.advance():
            pass
        if session.log.live:
            assert tap(session, "move", move=session.log.match.state.legal_moves()[0]).status == 200
    return Timeline.of(session.log.match).moves


def test_a_game_is_played_and_drawn_without_the_servers_libraries():
    script = """
import sys
from random import Random
sys.modules.update(dict.fromkeys(["flask", "sqlalchemy", "babel", "werkzeug", "cachetools"]))
from companion.practice.dealing import deal
from companion.practice.log import MemoryLog
from companion.practice.session import Session, Who
setup, names = deal("trio", {}, Random(1))
session = Session("a-game", "trio", setup, [Who(name, 0) for name in names], MemoryLog("trio", setup))
print(session.answer("move", {"move": "centre 0", "after": "0"}).html, session.options())
"""
    assert "You turn over" in subprocess.check_output([sys.executable, "-X", "utf8", "-c", script]).decode()


@pytest.mark.parametrize("kind", ["trio", "five-crowns"])
def test_a_seed_decides_every_shuffle_and_every_bots_move(kind):
    assert played(kind, "one", 8) == played(kind, "one", 8) != played(kind, "two", 8)


def test_a_tap_applies_its_move_once_and_looks_only_at_the_latest_scenes(monkeypatch):
    late = record_until(
        lambda state: state.turn == 0 and len(state.view(0).history) > 80, "trio", bot="random"
    )
    session, calls = session_at(late, beginner=True), []
    tap(session, "", at="9999")
    for name in ("apply", "view"):
        real = getattr(TrioState, name)
        monkeypatch.setattr(TrioState, name, lambda *given, n=name, f=real: calls.append(n) or f(*given))
    assert tap(session, "move", move=session.log.match.state.legal_moves()[0]).status == 200
    assert calls.count("apply") == 1 and calls.count("view") < 20


def test_drawing_a_board_moves_no_bot():
    session = session_at(record_until(lambda state: state.turn == 1, "trio"))
    before = session.seq
    for action in ("", "hint", "preferences"):
        tap(session, action)
    assert session.seq == before and session.advance() and session.seq == before + 1


def test_a_first_game_tells_each_rule_once_as_it_comes_up():
    record = played_record("trio")
    session, told = session_at({**record, "moves": []}, beginner=True), {}
    for step, move in enumerate(record["moves"]):
        for number in {session.scene(2 * step + half).number for half in (0, 1)}:
            if (scene := session.scene(number)).tip_is_new:
                assert scene.tip not in told
                told[scene.tip] = step
        session.log.append({"kind": "move", "move": move})
    results = [card.result for card in session.log.match.state.view(0).history]
    for words, result in [("ends the turn", "miss"), ("keeps the trio", "trio")]:
        assert [step for tip, step in told.items() if words in tip] == [results.index(result) + 1]


@pytest.mark.parametrize("kind", GAMES)
def test_the_look_back_opens_only_once_the_game_is_over(kind):
    record = played_record(kind, **({"short": True} if kind == "five-crowns" else {}))
    assert "Move 3 of" in tap(session_at(record), "review", step="3").html
    refused = tap(session_at({**record, "moves": record["moves"][:4]}), "review", step="3")
    assert refused.status == 409 and "Move 3 of" not in refused.html


def test_a_move_played_for_the_player_keeps_their_total_from_the_records():
    for move, whole in (("draw", True), ("expert", False)):
        session = session_at(played_record("five-crowns", moves=1, short=True), seed="any")
        tap(session, "move", move=move)
        while session.log.live:
            if not session.advance():
                session.log.append({"kind": "move", "move": session.log.match.state.legal_moves()[0]})
        assert [seat.whole for seat in session.log.match.result().seats] == [whole, True]


def test_winners_are_listed_as_spanish_writes_them():
    names = ["Luis", "Ana", "Marta", "Iñigo"]
    record = record_until(
        lambda state: state.outcome and 1 in state.outcome.winners, "trio", names, teams=True
    )
    set_language(spanish())
    assert "Ana e Iñigo" in tap(session_at(record), "").html


def test_stronger_bots_are_offered_for_the_game_that_was_won():
    games = (played_record("trio", seed=seed, mode="spicy") for seed in range(20))
    finishes = (session_at(record).answer("", {}).html for record in games)
    finish = next(html for html in finishes if "You win!" in html)
    asked = dict(parse_qsl(unescape(re.search(r'href="/practice/new/trio\?([^"]+)"', finish)[1])))
    assert asked.items() >= {"mode": "spicy", "seats": "3", "seat1": "strong", "seat2": "strong"}.items()


def test_a_tip_goes_when_its_turn_does():
    record = played_record("five-crowns", moves=30)
    session, seen = session_at({**record, "moves": []}, beginner=True), {}
    for move in record["moves"]:
        session.log.append({"kind": "move", "move": move})
        state, scene = session.log.match.state, session.scene(10**6)
        if scene.tip and state.round:
            seen.setdefault(scene.tip, set()).add((len(state.board.past), len(state.round.turns)))
    assert len(seen) > 3 and all(len(turns) == 1 for turns in seen.values())


def test_the_finish_numbers_its_rounds():
    board = tap(session_at(played_record("five-crowns", rounds=[9, 4, 13])), "").html
    rows = [text(row) for row in re.findall(r'<th scope="row">(.*?)</th>', board, flags=re.S)]
    assert rows == ["1 Wild 9", "2 Wild 4", "3 Wild K", "Total"]


def test_the_original_rules_for_two_show_only_the_numbers_in_play():
    record = played_record("trio", ["Ana", "Bot 1"], mode="nana")
    for count in range(0, len(record["moves"]), 3):
        board = tap(session_at({**record, "moves": record["moves"][:count]}), "", at="9999").html
        assert "Three trios win, or two linked ones" in board
        small_print = " ".join(re.findall(r'(?:<small>|class="wanted">)([\d·]+)<', board))
        assert small_print and not re.search("11|12", small_print)
