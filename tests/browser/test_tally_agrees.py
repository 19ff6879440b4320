"""A table counts the evening by itself when it is offline. It must agree with Python."""

import json
from dataclasses import asdict
from datetime import datetime, timedelta
from random import Random

import pytest

from companion.rules.result import FINISHED
from companion.store.database.models import Game
from companion.store.games.evenings import split_into_evenings
from companion.store.games.tonight import Contender, EveningGame, match_so_far, wins_in
from companion.web.presentation.assets import STATIC

SOURCE = (STATIC / "js/table/evening/tally.js").read_text(encoding="utf-8")
PEOPLE = [
    Contender(*who, 0, "") for who in (("a", "Ana"), ("b", "Ana"), ("c", "李"), (None, "a"), (None, "Pau"))
]
MINUTES = (0, 5, 5, 20, 20, 45, 45, 90, 359, 360, 361, -30)

AGREES = """(source) => {
    const body = source.replaceAll("export ", "");
    const script = new Function(`${body}; return {eveningOf, winsIn, matchSoFar, withEntryAt}`)();
    const ids = (games) => games.map(({id}) => id);
    return cases.every(({games, id, expected}) => {
        const entered = games.map((game) => script.withEntryAt({...game, end: game.start}, game.end));
        const evening = script.eveningOf(entered, id);
        const wins = script.winsIn(evening).map(({player, wins}) => [player.id, player.name, wins]);
        const found = [ids(evening), wins, ids(script.matchSoFar(evening, id))];
        return JSON.stringify(found) === JSON.stringify(expected);
    });
}"""
UNNOTICED = """(source) => source.split("\\n").filter((line, index, lines) => {
    // Without `unshift` the loop would never end, which is noticed but cannot be waited for.
    if (/^\\s*($|\\/[/*]|\\*|run.unshift)/.test(line)) return false;
    try {
        return agrees(lines.filter((_, other) => other !== index).join("\\n"));
    } catch {
        return false;
    }
})"""


def random_games(rng):
    games, clock, first_to = [], datetime(2026, 3, 6, 18, 0, 0, rng.choice([0, 250_000])), 2
    for number in range(rng.randint(1, 12)):
        start = clock + timedelta(minutes=rng.choice(MINUTES))
        clock = start + timedelta(minutes=rng.choice(MINUTES))
        players = rng.sample(PEOPLE, rng.randint(2, 4))
        winners = rng.sample(range(len(players)), rng.choice([0, 1, 1, 1, 2]))
        follows = rng.choice([*[f"game-{number - 1}"] * 8, None, f"game-{rng.randrange(12)}"])
        first_to = rng.choice([*[first_to] * 10, None, 2, 3, 5])
        games.append(EveningGame(f"game-{number}", "trio", start, clock, players, winners, follows, first_to))
    rng.shuffle(games)
    return games


def random_case(rng):
    games = {game.id: game for game in random_games(rng)}
    asked = rng.choice(list(games))
    rows = [
        Game(id=game.id, started_at=game.start, played_at=game.end, status=FINISHED, timed=True)
        for game in games.values()
    ]
    evenings = ([games[row.id] for row in evening] for evening in split_into_evenings(rows))
    evening = next(evening for evening in evenings if games[asked] in evening)
    offset = rng.choice(["", "+01:00", "-05:30"])  # A phone's own times have one.
    return {
        "id": asked,
        "games": [
            {**asdict(game), "start": game.start.isoformat(), "end": game.end.isoformat() + offset}
            for game in games.values()
        ],
        "expected": [
            [game.id for game in evening],
            [[player.id, player.name, wins] for player, wins in wins_in(evening)],
            [game.id for game in match_so_far(evening, asked)],
        ],
    }


@pytest.fixture(scope="module")
def blank_page(browser):
    cases = [random_case(Random(seed)) for seed in range(600)]
    with browser.new_page() as page:
        page.evaluate(
            "([code, text]) => { agrees = eval(code); cases = JSON.parse(text) }", [AGREES, json.dumps(cases)]
        )
        yield page


def test_the_phone_and_the_server_count_alike_and_deleting_any_line_is_noticed(blank_page):
    assert blank_page.evaluate("(source) => agrees(source)", SOURCE)
    assert blank_page.evaluate(UNNOTICED, SOURCE) == []
