import pytest
from flask import flash, request
from sqlalchemy import text

from companion.store.database import db
from companion.store.groups import links
from companion.web import access
from tests.games import start

PUBLIC = "https://cards.example.org"


@pytest.fixture
def token(app, group_id):
    with app.app_context():
        return links.link_to(group_id).token


@pytest.mark.parametrize(
    ("public_url", "headers", "allowed"),
    [
        ("", {}, True),
        ("", {"Origin": "http://localhost"}, True),
        ("", {"Origin": "http://localhost:8000"}, False),
        ("", {"Origin": "http://localhost.example.org"}, False),
        ("", {"Origin": "null"}, False),
        ("", {"Origin": ""}, False),
        ("", {"Origin": "http://["}, False),
        ("", {"Origin": "https://other.example", "X-Forwarded-Host": "other.example"}, False),
        ("", {"Origin": PUBLIC, "Sec-Fetch-Site": "same-origin"}, True),
        (PUBLIC, {"Origin": PUBLIC}, True),
        (PUBLIC, {"Origin": "http://cards.example.org", "Host": "cards.example.org"}, False),
        (PUBLIC, {"Origin": "https://blog.example.org", "Sec-Fetch-Site": "same-site"}, False),
        (PUBLIC, {"Sec-Fetch-Site": "cross-site"}, False),
    ],
)
def test_only_the_apps_own_pages_can_change_anything(outsider, configure, public_url, headers, allowed):
    configure(public_url=public_url)
    response = outsider.post("/language", data={"language": "es"}, headers=headers)
    assert (response.status_code, "another site" in response.text) == (
        (303, False) if allowed else (403, True)
    )


def test_every_kind_of_answer_carries_the_protective_headers(member):
    game_id = start(member)
    for path in ("/", "/invite", "/nothing", f"/games/{game_id}/entries", f"/games/{game_id}/stream"):
        headers = member.get(path).headers
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("same-origin", "no-store")
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert "Strict-Transport-Security" not in headers


@pytest.mark.parametrize("public_url", ["", PUBLIC])
def test_cookies_are_hidden_from_scripts_and_secure_behind_tls(app, configure, token, public_url):
    configure(public_url=public_url)
    app.add_url_rule("/say", "say", access.public(lambda: flash("Saved") or ""))
    client = app.test_client()
    for path in (f"/join/{token}", "/say"):
        response = client.get(path)
        for cookie in response.headers.getlist("Set-Cookie") or [""]:
            assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
            assert cookie.startswith("__Host-") == ("Secure" in cookie) == bool(public_url)
        assert ("Strict-Transport-Security" in response.headers) == bool(public_url)


def test_behind_tls_a_cookie_planted_over_plain_http_counts_for_nothing(member, configure):
    configure(public_url=PUBLIC)
    assert member.get("/invite").status_code == 403


@pytest.mark.both_databases
@pytest.mark.parametrize("fault", ["python", "sql"])
def test_a_failure_while_opening_a_link_logs_neither_the_link_nor_the_cookie(
    app, member, token, monkeypatch, caplog, fault
):
    def fail(token):
        if fault == "python":
            raise KeyError(token, request.headers["Cookie"])
        db.session.execute(text("SELECT CAST(:token AS INTEGER) FROM no_such_table"), {"token": token})

    app.testing = False
    monkeypatch.setattr(links, "find_link", fail)
    response = member.get(f"/join/{token}")
    assert response.status_code >= 500
    assert ("KeyError" if fault == "python" else "no_such_table") in caplog.text
    assert token not in caplog.text
    assert member.get_cookie("companion").value not in caplog.text
