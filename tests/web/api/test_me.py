from companion.store.groups import links
from tests.games import start


def test_a_member_is_told_its_groups_with_the_current_one_first(member):
    member.post("/group", data={"new": "Club"})
    club, home = member.get("/me").json["groups"]
    assert (club["name"], home) == ("Club", {"id": member.group_id, "name": ""})
    member.post(f"/group/{member.group_id}/switch")
    assert member.get("/me").json == {"groups": [home, club]}


def test_a_guest_has_no_group_and_an_outsider_is_turned_away(member, phone_with, outsider):
    assert phone_with(member.group_id, links.SCORE, start(member)).get("/me").json == {"groups": []}
    assert outsider.get("/me").status_code == 403
