import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.errors import Illegal, Refusal
from companion.rules.games import PRACTICES
from companion.rules.log import fold
from companion.rules.practice import move_entry
from companion.rules.record import replay
from companion.rules.result import FINISHED, PLAYING
from companion.store.games.lookup import find_game
from tests.practice import played_record, practice_game


def folded(record, *first, bots=None):
    rules, seats = PRACTICES[record["game"]], len(record["players"])
    setup = rules.setup({**record, "bots": bots or [None] + ["best"] * (seats - 1)}, seats)
    assert rules.setup(setup, seats) == setup
    entries = [*first, *map(move_entry, record["moves"])]
    assert rules.record(record["game"], setup, record["players"], entries) == record
    return fold(rules, setup, dict(enumerate(entries)))


@pytest.mark.parametrize("kind", PRACTICES)
@pytest.mark.parametrize("seed", range(3))
def test_the_result_names_the_engines_winners(kind, seed):
    record = played_record(kind, seed=seed)
    result = folded(record).result()
    assert (result.status, result.winners) == (FINISHED, replay(record).outcome.winners)
    assert folded({**record, "moves": record["moves"][:-1]}).result().status == PLAYING


def test_a_five_crowns_result_holds_every_hand():
    record = played_record("five-crowns", short=True, count_down=True)
    result, summary = folded(record).result(), replay(record).summary()
    assert (result.variant, result.wilds) == ("short", (7, 6, 5, 4, 3))
    assert [seat.total for seat in result.seats] == summary["totals"]
    assert list(result.seats[1].hands) == [played["scores"][1] for played in summary["rounds"]]


def test_a_trio_result_holds_every_trio_and_team():
    record = played_record("trio", list("ABCD"), mode="spicy", teams=True)
    result = folded(record).result()
    assert (result.variant, [seat.side for seat in result.seats]) == ("spicy-teams", [0, 1, 0, 1])
    assert [list(seat.trios) for seat in result.seats] == replay(record).summary()["trios"]


def test_a_total_that_a_bot_helped_to_make_is_not_whole():
    record = played_record("five-crowns", short=True)
    position = folded(record, {"kind": "bot", "seat": 1, "level": "best"}, bots=[None, None])
    assert [seat.whole for seat in position.result().seats] == [True, False]


def test_the_last_person_cannot_leave_and_nobody_takes_a_bots_seat():
    position = folded(played_record("trio", moves=0))
    with pytest.raises(Illegal, match="at least one person"):
        position.enter({"kind": "bot", "seat": 0, "level": "best"})
    with pytest.raises(Illegal, match="bot’s"):
        position.enter({"kind": "sit", "seat": 1})


@pytest.mark.parametrize("kind", PRACTICES)
def test_a_practice_game_is_stored_like_any_other(store, group_id, kind):
    game = find_game(practice_game(group_id, kind))
    assert (game.practice, game.status, game.seats[0].name) == (True, FINISHED, "Ana")


VALUES = st.none() | st.integers(-1, 4) | st.sampled_from(["move", "sit", "bot", "best", "low 1", "draw", ""])
FIELDS = st.sampled_from(["kind", "move", "seat", "level", "bots", "number", "first"])


@given(st.sampled_from(list(PRACTICES)), st.dictionaries(FIELDS, VALUES | st.lists(VALUES, max_size=3)))
def test_any_entry_or_set_up_is_taken_or_refused(kind, fields):
    record = played_record(kind, moves=1)
    seats = len(record["players"])
    for attempt in (
        lambda: folded(record).enter(fields).play,
        lambda: PRACTICES[kind].start(
            PRACTICES[kind].setup({**record, "bots": [None] * seats, **fields}, seats)
        ),
    ):
        try:
            assert attempt().result().status == PLAYING
        except Refusal as refusal:
            assert str(refusal)
