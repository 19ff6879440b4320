"""The phone adds up a log by itself. Whatever the server accepts, the two must agree on."""

import json
from random import Random

import pytest

from companion.rules.errors import Refusal
from companion.rules.games import TABLES
from companion.rules.log import advance, fold
from tests.rules.options import random_options

ON_THE_PHONE = """async (games) => {
    const from = (path) => import(`/static/${document.documentElement.dataset.version}/js/${path}.js`);
    const {readLog} = await from("table/log");
    const {Sheet} = await from("table/five-crowns/sheet");
    const {Tally} = await from("table/trio/tally");
    return games.map((game) => {
        const log = readLog(game, []);
        if (game.kind === "trio") {
            const {win, taken} = new Tally(game, log);
            return {winners: win?.seats ?? [], won_by: win?.reason ?? null, trios: [...taken]};
        }
        const sheet = new Sheet(game, log);
        return sheet.seats.map((_, seat) => [sheet.total(seat), sheet.round ? null : sheet.place(seat)]);
    });
}"""


def five_crowns_entry(rng, play):
    number, seat = play.round or rng.randint(1, play.last_round), rng.randrange(len(play.order))
    scored = {"kind": "score", "round": number, "seat": seat, "value": rng.choice([0, 3, 6, 40])}
    return rng.choice(
        [{**scored, "was": play.cells.get((number, seat))}] * 20
        + [
            {"kind": rng.choice(["out", "turn", "dealer", "leave"]), "round": number, "seat": seat},
            {"kind": "join", "round": number, "seat": seat, "start": 5},
            {"kind": "join", "round": number, "seat": len(play.order), "after": seat, "start": 9},
            {"kind": "end", "round": rng.randint(1, 11)},
        ]
        + [{"kind": "result", "winners": [seat]}] * (rng.random() < 0.1)
    )


def trio_entry(rng, play):
    number = rng.randint(1, 12)
    seat = rng.choice([None, *range(len(play.sides))])
    return {"kind": "trio", "number": number, "seat": seat, "was": play.taken.get(number)}


def on_the_server(result):
    if result.wilds:
        return [[seat.total, seat.place] for seat in result.seats]
    return {"winners": list(result.winners), "won_by": result.won_by, "trios": list(map(list, result.trios))}


def random_game(kind, invent, tries, rng):
    rules = TABLES[kind]
    options = random_options(kind, rng)
    facts = rules.facts(options)
    setup, log = rules.setup(options, rng.choice(facts["players"])), {}
    position = fold(rules, setup, log)
    for attempt in range(rng.randrange(tries)):
        undo = log and rng.random() < 0.04
        body = {"kind": "undo", "of": rng.choice(list(log))} if undo else invent(rng, position.play)
        try:
            position = advance(rules, setup, log, position, body)
        except Refusal:
            continue
        log[str(attempt)] = body
    entries = [{"id": entry, "body": body} for entry, body in log.items()]
    return {
        "kind": kind,
        "setup": setup,
        "facts": facts,
        "players": [],
        "entries": entries,
    }, position.result()


@pytest.mark.parametrize(
    ("kind", "invent", "tries"), [("five-crowns", five_crowns_entry, 200), ("trio", trio_entry, 20)]
)
def test_the_phone_and_the_server_agree(page, kind, invent, tries):
    games, results = zip(
        *(random_game(kind, invent, tries, Random(seed)) for seed in range(150)), strict=True
    )
    assert {result.status for result in results} == {"playing", "finished"}
    found = page.evaluate(f"(text) => ({ON_THE_PHONE})(JSON.parse(text))", json.dumps(games))
    assert found == [on_the_server(result) for result in results]
