import json
import multiprocessing
import pickle

import pytest

from companion.bots import Choice, Simulation, playing, simulate
from companion.bots.simulator.report import wilson
from companion.rules import Illegal, Malformed, Refusal, replay

TRIO = ["memory", "casual", "memory"]


def test_the_report_agrees_with_the_records():
    simulation = Simulation("five-crowns", ["greedy", "casual"], games=4, seed=3, short=True)
    report = json.loads(json.dumps(simulate(simulation)))
    games = [(record["players"], replay(record).summary()) for record in map(simulation.record, range(1, 5))]
    for column, bot in enumerate(report["bots"]):
        results = [(players.index(bot["name"]), summary) for players, summary in games]
        assert bot["wins"] == sum(seat in summary["winners"] for seat, summary in results)
        assert bot["mean_score"] == sum(summary["totals"][seat] for seat, summary in results) / 4
        last_round = report["tables"][0]["rows"][-1]
        assert last_round["label"] == "7"
        assert last_round["values"][column] == sum(s["rounds"][-1]["scores"][seat] for seat, s in results) / 4
    assert report["seats"][0]["wins"] == sum(0 in summary["winners"] for _, summary in games)


def test_trio_reports_how_games_were_won_and_how_long_they_took():
    simulation = Simulation("trio", TRIO, games=5, mode="spicy")
    report, ends = simulate(simulation), [replay(simulation.record(number)) for number in range(1, 6)]
    linked = sum(end.outcome.reason == "linked" for end in ends)
    assert report["tables"][0]["rows"][0] == {"label": "linked", "values": [linked / 5]}
    turns = sorted(sum(card.result != "open" for card in end.view(0).history) for end in ends)
    assert [report["turns"][key] for key in ("fewest", "median", "most")] == turns[::2]


def test_every_bot_sits_in_every_seat():
    simulation = Simulation("trio", ["memory", "casual", "random"])
    assert [simulation.record(number)["players"].index("memory") for number in (1, 2, 3, 4)] == [0, 1, 2, 0]


def test_partners_stay_partners():
    bots = simulate(Simulation("trio", ["memory", "casual"] * 2, games=8, teams=True))["bots"]
    wins = [bot["wins"] for bot in bots]
    assert (wins[:2], sum(wins[:2])) == (wins[2:], 8)


def test_in_solitaire_each_bot_plays_the_same_deals():
    simulation = Simulation("solitaire", ["greedy", "random"], games=1)
    one, other = simulation.record(1, 0), simulation.record(1, 1)
    assert (one["piles"], one["stock"]) == (other["piles"], other["stock"])
    assert (one["players"], other["players"]) == (["greedy"], ["random"])


def test_stopping_gives_the_first_games_and_leaves_no_process():
    others = multiprocessing.active_children()
    stopped = simulate(Simulation("trio", TRIO, games=10**9), 2, progress=lambda games: games < 7)
    assert stopped == {**simulate(Simulation("trio", TRIO, games=7)), "complete": False}
    assert set(multiprocessing.active_children()) <= set(others)


def test_a_simulation_can_be_sent_to_a_worker():
    simulation = Simulation("trio", TRIO, seed=5)
    assert pickle.loads(pickle.dumps(simulation)).record(9) == simulation.record(9)
    assert simulation.record(9) != Simulation("trio", TRIO, seed=6).record(9)


def test_an_endless_game_is_given_up(monkeypatch):
    monkeypatch.setattr(playing, "MOST_MOVES", 6)
    report = simulate(Simulation("trio", TRIO, games=2))
    assert (report["unfinished"], report["turns"], report["bots"][0]["wins"]) == (2, None, 0)


@pytest.mark.parametrize(
    ("answer", "kind", "cause"), [(Choice("low 9"), Illegal, "no seat 9"), ("low 0", Malformed, "a Choice")]
)
def test_a_bad_answer_names_the_game_and_the_seat(answer, kind, cause):
    with pytest.raises(kind, match=f"Game 1 .* seat 1 .*{cause}"):
        simulate(Simulation("trio", ["memory", lambda view, rng: answer, "memory"]))


def test_a_name_is_never_imported():
    with pytest.raises(Refusal, match="must be one of"):
        Simulation("trio", ["companion.bots.trio.simple:memory"] * 3)


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(81, 263, [0.2553, 0.3662]), (0, 20, [0, 0.1611]), (0, 0, [0, 1])]
)
def test_intervals_are_wilson_s(wins, games, interval):
    assert wilson(wins, games) == interval
