"""A newcomer on an open host, and the limits on starting groups."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.web.access import new_groups


@pytest.fixture(autouse=True)
def _open_host(configure):
    configure(open_to_all=True)


def groups_of(phone):
    return phone.get("/me").json["groups"]


def test_every_way_of_starting_a_group_counts_towards_one_limit(app, member, monkeypatch):
    monkeypatch.setattr(new_groups, "GROUPS_PER_HOUR", 3)
    answers = [
        app.test_client().post("/join"),
        *(member.post("/group", data={"new": name}) for name in ("Club", "Cousins", "Choir")),
        app.test_client().post("/join"),
    ]
    assert [answer.status_code for answer in answers] == [303, 303, 303, 429, 429]
    assert answers[-2].headers["Retry-After"] == "1200"


def test_a_phone_is_in_only_so_many_groups(member, monkeypatch):
    monkeypatch.setattr(new_groups, "GROUPS_PER_PHONE", 2)
    answers = [
        member.post(path, data={"new": name}) for name, path in enumerate(("/group", "/group", "/join"))
    ]
    assert [answer.status_code for answer in answers] == [303, 422, 422]


@pytest.mark.both_databases
def test_a_double_tap_starts_one_group(app, member):
    def tap(_):
        same_phone = app.test_client()
        same_phone.set_cookie("companion", member.get_cookie("companion").value)
        return same_phone.post("/group", data={"new": "Club"}).status_code

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(tap, range(4))) == [303] * 4
    assert [group["name"] for group in groups_of(member)].count("Club") == 1


def test_a_newcomer_goes_straight_to_a_game_and_keeps_the_group_after_going_back(outsider):
    assert "can keep 20,000 games" in outsider.get("/").text
    leads = [outsider.post("/join", data={"to": to}).location for to in ("trio", "practice", "//elsewhere")]
    assert (leads, len(groups_of(outsider))) == (["/new/trio", "/practice", "/"], 1)


def test_home_asks_a_lone_phone_to_keep_its_invite_until_it_has_or_a_second_comes_in(app, outsider, member):
    def is_asked(phone):
        return "Keep your invite" in phone.get("/").text

    outsider.post("/join")
    assert (is_asked(outsider), is_asked(member)) == (True, False)
    outsider.post("/invite/keep")
    assert not is_asked(outsider)
    outsider.post("/invite/reset")
    assert is_asked(outsider)
    new_phone = app.test_client()
    new_phone.get(outsider.get("/invite/keep.txt").text.split()[-1])
    assert (groups_of(new_phone), is_asked(outsider)) == (groups_of(outsider), False)
