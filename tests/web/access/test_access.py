"""Walks every route, whatever routes there are, as someone who should learn and change nothing."""

from itertools import product
from types import SimpleNamespace

import pytest
from sqlalchemy import select
from werkzeug.routing import AnyConverter, IntegerConverter

from companion.store.database import Model, db, new_id
from companion.store.database.models import Group
from companion.store.games import edits
from companion.store.games.lookup import find_game
from companion.store.groups import links
from companion.store.groups.management import rename_group
from tests.games import paper_game, play, player_id, score, scores, trio
from tests.practice import practice_game

AT_THE_WATCHED_TABLE = ["Wenceslao", "Winifred"]
ELSEWHERE = ["Quirino", "Xiomara", "Zebedee", "Yolanda"]
GROUP_NAME, NOTE = "Las Urracas", "Grandma cheated"


@pytest.fixture
def family(app, member, group_id):
    watched = play(member, [score(1, 0, 5)], names=AT_THE_WATCHED_TABLE)
    finished = play(member, scores(paper_game()), names=ELSEWHERE)
    deleted = play(member, [trio(7, 0)], "trio", ELSEWHERE)
    with app.app_context():
        practice = practice_game(group_id, names=[ELSEWHERE[0], "Bot 1", "Bot 2"], moves=0)
        rename_group(db.session.get(Group, group_id), GROUP_NAME)
        edits.set_note(find_game(finished), NOTE)
        edits.delete_game(find_game(deleted))
        rights = [(links.MEMBER,), (links.SCORE, watched), (links.WATCH, finished), (links.SEAT, practice, 0)]
        hidden = [links.link_to(group_id, *right) for right in rights]
        watch = links.link_to(group_id, links.WATCH, watched)
    games = [watched, finished, deleted, practice]
    players = [player_id(group_id, name) for name in ELSEWHERE[:2]]
    return SimpleNamespace(
        group=group_id,
        games=games,
        players=players,
        ids=[group_id, *games, *players, watch.id, *(link.id for link in hidden)],
        watched=[*AT_THE_WATCHED_TABLE, watched, watch.token],
        private=[*ELSEWHERE, GROUP_NAME, NOTE, *games[1:], *players, *(link.token for link in hidden)],
    )


def values_for(name, converter, family):
    known = {"game_id": family.games, "player_id": family.players[:1], "group_id": [family.group]}
    if name in known:
        return known[name]
    if isinstance(converter, AnyConverter):
        return sorted(converter.items)
    if isinstance(converter, IntegerConverter):
        return [0, 1]
    return {"kind": ["five-crowns", "trio"]}.get(name, [family.group, family.games[1], family.players[0]])


def requests(app, family):
    """Each names the family's things in its address, its query and its body."""
    first, second = family.players
    fields = {"group": family.group, "game": family.games[1], "player": first, "into": second, "name": "Mine"}
    fields |= {"rematch": family.games[1], "to": "score", "evict": "on", "note": "Mine", "seat": "0"}
    sent = {
        **fields,
        "kind": "five-crowns",
        "players": [{"id": id_, "name": "Mine"} for id_ in family.players],
    }
    sent["entries"] = [{"id": new_id(), "body": score(1, 1, 9)}]
    for rule in app.url_map.iter_rules():
        choices = {name: values_for(name, converter, family) for name, converter in rule._converters.items()}
        for values, method in product(product(*choices.values()), sorted(rule.methods - {"HEAD", "OPTIONS"})):
            path = rule.build(dict(zip(choices, values, strict=True)))[1]
            extras = [{}, {"query_string": fields}] if method == "GET" else [{"json": sent}, {"data": fields}]
            for extra in extras:
                yield method, path, extra


def rows_of(app, family):
    with app.app_context():
        tables = Model.metadata.sorted_tables
        rows = {f"{table.name} {row}" for table in tables for row in db.session.execute(select(table))}
    return {row for row in rows if any(id_ in row for id_ in family.ids)}


def shown(response, secrets, asked):
    """An answer may repeat what the request itself said."""
    answer = f"{response.headers}{response.get_data().decode(errors='replace')}"
    return {secret for secret in secrets if secret in answer and secret not in asked}


def test_every_route_declares_who_may_open_it(app):
    assert [name for name, view in app.view_functions.items() if not hasattr(view, "guard")] == []


def test_a_route_that_declares_nothing_is_closed_even_to_members(app, phone_with, group_id):
    app.add_url_rule("/forgotten", view_func=lambda: "Ana 137")
    assert phone_with(group_id).get("/forgotten").status_code == 403


@pytest.mark.parametrize(
    ("who", "database"),
    [("outsider", "sqlite"), ("watcher", "sqlite"), ("neighbour", "sqlite"), ("neighbour", "postgresql")],
    indirect=["database"],
)
def test_no_route_shows_or_changes_anything_of_a_group_to_those_outside_it(app, family, phone_with, who):
    def arrive():
        if who == "neighbour":
            with app.app_context():
                return phone_with(links.new_group().id)
        return (
            phone_with(family.group, links.WATCH, family.games[0]) if who == "watcher" else app.test_client()
        )

    secrets = family.private + ([] if who == "watcher" else family.watched)
    client = arrive()
    before = rows_of(app, family)
    for method, path, extra in requests(app, family):
        response = client.open(path, method=method, **extra)
        assert response.status_code < 500, (method, path)
        assert not shown(response, secrets, f"{path} {extra}"), (method, path)
        if method != "GET" and response.status_code < 400:
            assert rows_of(app, family) == before, (method, path)
            if who == "neighbour":
                client = arrive()  # It may just have left or erased its own group.
    assert rows_of(app, family) == before


def test_the_same_walk_does_reach_a_members_things(app, family, member):
    """Otherwise the walk above could pass by knocking on the wrong doors."""
    before, seen = rows_of(app, family), set()
    for method, path, extra in requests(app, family):
        if path == "/invite" or family.games[0] in path or family.games[1] in path:
            seen |= shown(member.open(path, method=method, **extra), family.private + family.watched, "")
    assert seen >= {*ELSEWHERE, *AT_THE_WATCHED_TABLE, GROUP_NAME}
    assert rows_of(app, family) != before
