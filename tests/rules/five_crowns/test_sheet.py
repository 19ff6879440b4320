import pytest

from companion.rules.errors import Clash, Illegal, Malformed
from companion.rules.games import TABLES
from companion.rules.log import fold
from tests.games import paper_game, score, scores

RULES = TABLES["five-crowns"]


def folded(bodies, seats=4, **options):
    return fold(RULES, RULES.setup(options, seats), dict(enumerate(bodies)))


def result_of(bodies, seats=4, **options):
    return folded(bodies, seats, **options).result()


def sheet_of(bodies, seats=4, **options):
    return folded(bodies, seats, **options).play


def mark(kind, number, seat):
    return {"kind": kind, "round": number, "seat": seat}


def standings(result):
    return [(seat.total, seat.place) for seat in result.seats]


def join(number, seat, **more):
    return {"kind": "join", "round": number, "seat": seat, **more}


def leave(number, seat):
    return {"kind": "leave", "round": number, "seat": seat}


def test_the_lowest_total_wins():
    result = result_of(scores(paper_game()))
    assert (result.status, result.winners) == ("finished", (2,))
    assert standings(result) == [(137, 4), (109, 2), (78, 1), (111, 3)]


@pytest.mark.parametrize("gap", range(44))
def test_an_empty_cell_is_never_a_zero_or_a_win(gap):
    bodies = scores(paper_game())
    del bodies[gap]
    result = result_of(bodies)
    assert (result.status, result.winners) == ("playing", ())
    assert result.seats[gap % 4].hands[gap // 4] is None


def test_a_correction_after_the_end_moves_totals_and_places():
    result = result_of([*scores(paper_game()), score(4, 1, 15, was=51)])
    assert standings(result) == [(137, 4), (73, 1), (78, 2), (111, 3)]


def test_a_tie_is_shared():
    rounds = [[0, 78, 109], [78, 0, 0], *[[0, 0, 0]] * 9]
    assert standings(result_of(scores(rounds), seats=3)) == [(78, 1), (78, 1), (109, 3)]


def test_changing_a_score_that_was_not_seen_is_a_clash():
    with pytest.raises(Clash) as clash:
        result_of([score(1, 0, 12), score(1, 0, 15)])
    assert clash.value.details == {"current": 12}


def test_two_phones_that_agree_do_not_clash():
    assert result_of([score(1, 0, 12), score(1, 0, 12)]).seats[0].total == 12


def test_going_out_scores_zero_but_replaces_no_score():
    out = {"kind": "out", "round": 1, "seat": 1}
    assert result_of([out]).seats[1].hands[0] == 0
    with pytest.raises(Clash):
        result_of([score(1, 1, 9), out])


@pytest.mark.parametrize(
    ("number", "options", "most"),
    [
        (1, {}, 150),
        (11, {}, 440),
        (1, {"count_down": True}, 440),
        (1, {"joker": 25}, 75),
        (11, {"wild": 25}, 475),
    ],
)
def test_no_hand_scores_more_than_the_dearest_cards(number, options, most):
    assert result_of([score(number, 0, most)], **options).seats[0].total == most
    assert RULES.facts(options)["rounds"][number - 1]["most"] == most
    with pytest.raises(Illegal, match=f"cannot score more than {most}"):
        result_of([score(number, 0, most + 1)], **options)


def test_the_rounds_are_named_by_their_wilds():
    def wilds(**options):
        return " ".join(round_["wild"] for round_ in RULES.facts(options)["rounds"])

    assert wilds() == "3 4 5 6 7 8 9 10 J Q K"
    assert wilds(count_down=True) == "K Q J 10 9 8 7 6 5 4 3"
    assert wilds(short=True) == "3 4 5 6 7"


def test_joining_and_leaving_move_no_score_and_the_leaver_takes_no_place():
    result = result_of(
        [
            *scores([[0, 5, 6]] * 3),
            join(4, 3, after=0, start=18),
            *scores([[0, 5, 6, 3]] * 3, first=4),
            leave(7, 0),
            *scores([[None, 0, 6, 3]] * 5, first=7),
        ],
        seats=3,
    )
    assert standings(result) == [(0, None), (30, 1), (66, 3), (42, 2)]
    assert [seat.whole for seat in result.seats] == [False, True, True, False]
    assert result.seats[3].hands == (None,) * 3 + (3,) * 8


def test_someone_who_left_can_come_back():
    bodies = [leave(1, 2), *scores([[0, 9]]), join(2, 2, start=9), *scores([[0, 3, 4]] * 4, first=2)]
    assert standings(result_of(bodies, seats=3, short=True)) == [(0, 1), (21, 2), (25, 3)]


@pytest.mark.parametrize(
    ("seats", "bodies", "reason"),
    [
        (2, [leave(3, 0)], "2 to 12"),
        (3, [leave(5, 0), leave(3, 1)], "2 to 12"),
        (12, [join(2, 12)], "2 to 12"),
        (12, [body for n in range(9) for body in (leave(2, n), join(2, 12 + n))], "20 players"),
        (3, [score(2, 0, 5), leave(2, 0)], "already has a score"),
        (3, [leave(2, 0), score(2, 0, 5)], "not in round 2"),
        (3, [join(2, 3, after=0), join(2, 3, after=1)], "taken that seat"),
        (3, [score(1, 0, 5), {"kind": "end", "round": 1}], "Round 1 still has a score missing"),
    ],
)
def test_the_table_stays_playable(seats, bodies, reason):
    with pytest.raises(Illegal, match=reason):
        result_of(bodies, seats)


def test_a_game_ended_early_counts_only_its_finished_rounds():
    bodies = [*scores([[0, 5], [3, 0], [30, None]]), {"kind": "end", "round": 2}]
    result = result_of(bodies, seats=2)
    assert standings(result) == [(3, 1), (5, 2)]
    assert not result.seats[0].whole
    assert standings(result_of([*bodies, {"kind": "end", "round": 11}], seats=2)) == [(33, None), (5, None)]


@pytest.mark.parametrize(
    "body",
    [score(0, 0, 5), score(12, 0, 5), score(1, 4, 5), score(1, 0, -1), score(1, 0, "5"), score(1, 0, True)],
)
def test_a_score_names_a_real_cell_and_a_whole_number(body):
    with pytest.raises(Malformed):
        result_of([body])


THREE_ROUNDS = scores([[17, 0, 0], [0, 14, 0], [0, 0, 15]])


@pytest.mark.parametrize(
    ("rule", "start", "corrected"), [("last", 45, 42), ("average", 34, 25), (17, 17, 17)]
)
def test_a_start_waits_for_the_round_before_and_follows_corrections(rule, start, corrected):
    bodies = [*THREE_ROUNDS, mark("out", 4, 1), join(5, 3, after=2, start=rule), score(4, 0, 25)]
    assert result_of(bodies, 3).seats[3].total == (17 if rule == 17 else 0)
    bodies.append(score(4, 2, 30))
    assert result_of(bodies, 3).seats[3].total == start
    assert result_of([*bodies, score(4, 2, 3, was=30)], 3).seats[3].total == corrected


def test_a_start_is_not_moved_by_later_rounds_or_by_last_place_leaving():
    bodies = [*THREE_ROUNDS, join(4, 3, after=2, start="last"), leave(4, 0), score(4, 1, 90)]
    assert result_of(bodies, 3).seats[3].total == 17


def test_a_break_costs_the_worst_hand_of_each_round_missed_once():
    bodies = [leave(1, 2), *scores([[0, 9]]), score(2, 0, 0), join(3, 2, start="missed"), score(2, 1, 20)]
    assert result_of(bodies, 3).seats[2].total == 29
    assert result_of([*bodies, leave(3, 2), join(3, 2, start="missed")], 3).seats[2].total == 29


@pytest.mark.parametrize("start", ["first", -1, None, True])
def test_a_start_is_points_or_a_known_rule(start):
    with pytest.raises(Malformed):
        result_of([join(1, 4, start=start)])


def test_the_deal_passes_left_and_the_dealer_never_plays_first():
    sheet = sheet_of([], dealer=2)
    assert [(sheet.dealer(n), sheet.turn(n)) for n in (1, 2, 3)] == [(2, 3), (3, 0), (0, 1)]


@pytest.mark.parametrize(
    ("dealt", "dealers"),
    [(scores([[0, 5]], first=7), [2, 3]), ([mark("turn", 7, 0)], [2, 3]), ([], [3, 0])],
)
def test_a_dealer_who_leaves_after_dealing_has_still_dealt(dealt, dealers):
    sheet = sheet_of([*scores([[0, 4, 5, 6]] * 6), *dealt, leave(7, 2)])
    assert [sheet.dealer(7), sheet.dealer(8)] == dealers


def test_a_first_dealer_who_leaves_before_the_deal_hands_it_on():
    assert sheet_of([leave(1, 0)]).dealer(1) == 1


def test_going_out_gives_the_others_a_last_turn_each():
    bodies = [mark("out", 1, 2)]
    assert sheet_of(bodies).last_turns(1) == [3, 0, 1]
    sheet = sheet_of([*bodies, mark("out", 1, 0)])
    assert (sheet.went_out(1), sheet.last_turns(1)) == (2, [1])
    assert sheet_of([*bodies, score(1, 2, 9, was=0)]).went_out(1) is None


def test_places_during_a_game_count_finished_rounds_only():
    assert sheet_of(scores([[9, 0, None]]), 3).places() == {}
    assert sheet_of(scores([[9, 0, 9], [None, 50]]), 3).places() == {0: 2, 1: 1, 2: 2}


TIE = [*scores([[0, 5, 9, 3], [5, 0, 9, None]]), leave(2, 3), {"kind": "end", "round": 2}]
PLAY_OFF = {"kind": "result", "winners": [1]}


def test_a_play_off_changes_no_total_and_gives_a_leaver_no_place():
    assert standings(result_of([*TIE, PLAY_OFF])) == [(5, 2), (5, 1), (18, 3), (3, None)]


def test_a_result_as_release_1_0_stored_it_outlives_a_correction():
    assert result_of([*TIE, PLAY_OFF, score(1, 1, 6, was=5)]).winners == (1,)


def test_someone_takes_a_leavers_place_at_a_table_of_twelve():
    assert sheet_of([leave(2, 0), join(2, 12)], 12).playing(2) == list(range(1, 13))


@pytest.mark.parametrize(("said", "options"), [({"tied": [0, 1]}, {}), ({}, {"play_off": True})])
def test_a_play_off_stands_only_while_its_tie_does(said, options):
    played_off = [*TIE, {**PLAY_OFF, **said}]
    assert result_of([*played_off, score(1, 2, 8, was=9)], **options).winners == (1,)
    assert result_of([*played_off, score(1, 1, 6, was=5)], **options).winners == (0,)
    with pytest.raises(Illegal, match="no longer tied"):
        result_of([*TIE, score(1, 1, 6, was=5), {**PLAY_OFF, "tied": [0, 1]}])
