import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.store.database import new_id
from companion.store.groups import links
from tests.games import FAMILY, score, send, start, trio

ODD_TEXT = ["", "\0", "\ud800", "%(x)s", "a" * 300, "0001-01-01T00:00+23:59", "2999-12-31T23:59:59-23:59"]
ANYTHING = st.recursive(
    st.one_of(
        st.sampled_from([None, True, 2**31, 2**70, *ODD_TEXT]),
        st.integers(-1, 14),
        st.floats(),
        st.text(max_size=9),
    ),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(ODD_TEXT), inner, max_size=2),
    max_leaves=4,
)
BODIES = [
    score(1, 0, 5),
    trio(7, 1),
    {"kind": "join", "round": 1, "seat": 4, "after": 0, "start": 10},
    {"kind": "leave", "round": 2, "seat": 1},
    {"kind": "end", "round": 1},
    {"kind": "undo", "of": "first-entry"},
    {"kind": "result", "totals": [1, 2, 3, 4], "winners": [0]},
    {"kind": "abandon"},
]
on_one_app = settings(max_examples=100, suppress_health_check=list(HealthCheck))


def places_in(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def spoilt(data, request):
    """A sound request with a field or two replaced, since pure noise never gets past the first check."""
    request = json.loads(json.dumps(request))
    for holder, key in data.draw(st.lists(st.sampled_from(list(places_in(request))), min_size=1, max_size=2)):
        holder[key] = data.draw(ANYTHING)
    return request


def post(client, game_id, *entries, **place):
    return client.post(f"/games/{game_id}/entries", json={"entries": entries, **place})


@pytest.mark.both_databases
@on_one_app
@given(data=st.data(), body=st.sampled_from(BODIES))
def test_any_entry_is_stored_or_clearly_refused(member, data, body):
    game_id = start(member, "trio" if body["kind"] == "trio" else "five-crowns")
    player = {"id": new_id(), "name": "Sam", "colour": 3}
    entry = {"id": "first-entry", "body": body, "at": "2026-11-14T20:00+01:00", "claim": 0, "player": player}
    sent = spoilt(data, {"entries": [entry], "after": 0, "last": None})
    response = member.post(f"/games/{game_id}/entries", json=sent)
    assert response.status_code == 200 or (response.status_code == 422 and response.json["error"])
    stored = member.get(f"/games/{game_id}/entries")
    assert json.loads(stored.text, parse_constant=pytest.fail)["entries"] == response.json.get("entries", [])


@pytest.mark.both_databases
@on_one_app
@given(data=st.data(), kind=st.sampled_from(["five-crowns", "trio"]))
def test_any_new_game_is_started_or_clearly_refused(member, data, kind):
    setup = (
        {"mode": "spicy", "teams": True, "first": 1}
        if kind == "trio"
        else {"dealer": 1, "faces": [10, 10, 10]}
    )
    players = [{"id": new_id(), "name": name, "colour": 1} for name in FAMILY]
    sound = {
        "group": member.group_id,
        "kind": kind,
        "setup": setup,
        "players": players,
        "at": "2026-11-14T20:00",
    }
    game_id = new_id()
    response = member.put(f"/games/{game_id}", json=spoilt(data, sound))
    assert response.status_code == 200 or (response.status_code in (403, 422) and response.json["error"])
    assert member.get(f"/games/{game_id}/entries").status_code == (
        200 if response.status_code == 200 else 404
    )


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"\xff", 400),
        (b"[" * 99_999, 400),
        (b"9" * 9999, 400),
        (b"[]", 422),
        (b" " * 300_000, 413),
    ],
    ids=["cut short", "not text", "too deep", "too long a number", "a list", "too large"],
)
def test_a_body_that_cannot_be_read_is_refused_in_a_sentence(member, body, status):
    response = member.post(f"/games/{start(member)}/entries", data=body, content_type="application/json")
    assert (response.status_code, response.json["error"][-1]) == (status, ".")


def test_a_phone_gets_only_what_is_new_unless_the_server_has_gone_back_to_a_backup(member):
    game_id = start(member)
    first, second = (
        entry["id"] for entry in send(member, game_id, score(1, 0, 5), score(1, 1, 6))["entries"]
    )
    for after, last, expected in [(1, first, 1), (2, second, 2), (1, "lost-entry", 0), (3, "lost-entry", 0)]:
        news = member.get(f"/games/{game_id}/entries?after={after}&last={last}").json
        assert (news["after"], [entry["id"] for entry in news["entries"]]) == (
            expected,
            [first, second][expected:],
        )


def test_a_clash_is_marked_and_comes_with_the_other_value(member, phone_with, group_id):
    game_id = start(member)
    send(member, game_id, score(1, 0, 5))
    news = post(
        phone_with(group_id, links.SCORE, game_id), game_id, {"id": "my-own-id", "body": score(1, 0, 7)}
    ).json
    assert (news["refused"]["id"], news["refused"]["clash"]) == ("my-own-id", True)
    assert [entry["body"]["value"] for entry in news["entries"]] == [5]


def test_a_phone_cannot_undo_anothers_entry_by_claiming_to_be_it(member, phone_with, group_id):
    game_id = start(member)
    news = send(member, game_id, score(1, 0, 5))
    undo = {"kind": "undo", "of": news["entries"][0]["id"]}
    assert "refused" in send(phone_with(group_id), game_id, undo, author=news["me"], by=news["me"])
    assert "refused" not in send(member, game_id, undo)
