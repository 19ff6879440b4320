from tests.games import paper_game, play, scores


def test_a_visitor_with_no_link_is_asked_to_scan_the_invite(outsider, member):
    play(member, scores(paper_game()))
    page = outsider.get("/").text
    assert "Scan the invite" in page
    assert "Marta" not in page


def test_a_wrong_link_lets_nobody_in(outsider):
    assert outsider.get("/join/not-the-right-token").status_code == 404
    assert outsider.get_cookie("companion") is None
