"""Reading history's pages as a person would, and putting games behind them."""

import html
import re

from tests.games import play, player_id


def words(response, status=200):
    """What the page says, on one line."""
    assert response.status_code == status, response.text
    markup = re.sub(r"<head>.*?</head>|<script.*?</script>", "", response.text, flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def read(client, path, **query):
    return words(client.get(path, query_string=query or None))


def stats_of(client, name, **query):
    return read(client, f"/stats/{player_id(client.group_id, name)}", **query)


def listed(response):
    return re.findall(r'class="item past"\s+href="/history/([\w-]+)"', response.text)


def evening(day):
    return f"2026-03-{day:02}T21:00:00+01:00"


def totals(client, day=1, **by_name):
    return play(
        client, [{"kind": "result", "totals": list(by_name.values())}], names=by_name, at=evening(day)
    )


def post(client, path, **form):
    return client.post(path, data=form, follow_redirects=True)
