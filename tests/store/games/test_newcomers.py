import pytest

from companion.rules.errors import Malformed
from companion.store.database import new_id, writing
from companion.store.database.models import COLOURS
from companion.store.games.inputs import NewEntry, Person, clean_name, exported_name
from companion.store.games.log import append
from companion.store.games.news import seated
from companion.store.groups.players import players_of
from tests.games import FAMILY, player_id
from tests.store.writers import new_game


def joining(group_id, name):
    return NewEntry({"kind": "join", "round": 1, "seat": 2}, player=Person(name, player_id(group_id, name)))


@pytest.mark.parametrize("name", ["Mistyped", "Marta"])
def test_an_undone_join_leaves_no_stray_player_and_removes_no_regular(store, group_id, name):
    new_game(group_id)
    game, join = new_game(group_id, names=FAMILY[:2]), joining(group_id, name)
    assert not append(game, [join, NewEntry({"kind": "undo", "of": join.id})]).refused
    assert {player.name for player in players_of(group_id)} == set(FAMILY)
    assert not append(game, [joining(group_id, name)]).refused
    assert game.seats[2].name == name


def test_a_newcomer_takes_a_colour_that_nobody_at_the_table_has(store, group_id):
    regulars = [f"Regular {number}" for number in range(COLOURS)]
    new_game(group_id, names=regulars)
    game = new_game(group_id, names=["First newcomer", regulars[0]])
    append(game, [joining(group_id, new_id())])
    assert len({seat.colour for seat in game.seats}) == 3


def test_regulars_who_share_a_colour_are_told_apart_at_a_table(store, group_id):
    game = new_game(group_id)
    with writing():
        for seat, colour in zip(game.seats, [1, 1, 0, 1], strict=True):
            seat.player.colour = colour
    assert [person["colour"] for person in seated(game)] == [1, 2, 0, 3]


@pytest.mark.parametrize("name", ["\u200b", " \u200d\ufe0f ", "\u3164", "\u2800\u00ad"])
def test_a_name_that_cannot_be_seen_is_refused_unless_an_export_holds_it(name):
    with pytest.raises(Malformed, match="cannot be empty"):
        clean_name(name)
    assert exported_name(name) == "?"


@pytest.mark.parametrize("name", ["👩\u200d🚀", "李", "-", "❤\ufe0f"])
def test_any_name_that_shows_is_kept(name):
    assert clean_name(name) == name
