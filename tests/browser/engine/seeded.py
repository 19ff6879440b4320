"""One seeded game, played by CPython and by the phone's engine. Typed, since a benchmark uses it."""

import time
from random import Random
from typing import Any, NamedTuple

from companion.practice.dealing import deal
from companion.practice.log import MemoryLog
from companion.practice.session import PLAY_FOR_ME, Session
from companion.practice.timeline import Timeline, Who
from companion.rules.practice import LEVELS

EVERY_LEVEL = {"seats": str(len(LEVELS) + 1), **{f"seat{at}": level for at, level in enumerate(LEVELS, 1)}}
# Starts the game and leaves its promise in `played`, since a whole game can outlast a driver's patience.
PLAY_ON_PHONE = """(game, most) => {
    self.played = undefined;
    const play = async () => {
        const { version } = document.documentElement.dataset;
        const { askPython } = await import(`/static/${version}/js/engine/client.js`);
        const path = `/practice/${game.id}`;
        let answer = await askPython({ game, path, values: {}, whole: false });
        const seconds = [];
        const timed = async (request) => {
            const start = performance.now();
            return [await askPython(request), (performance.now() - start) / 1000];
        };
        for (game.entries.push(...answer.added); !answer.over && game.entries.length < most; ) {
            const values = { move: "expert", after: String(game.entries.length) };
            if (answer.canAdvance) {
                // A request that does nothing shows what the trip to the worker costs.
                const [, trip] = await timed({ game, path: "/", values, whole: false });
                const [moved, took] = await timed({ game });
                seconds.push(took - trip);
                answer = moved;
            } else {
                answer = await askPython({ game, path: `${path}/move`, values, whole: false });
            }
            game.entries.push(...answer.added);
        }
        return [game.entries.map((entry) => entry.body.move), seconds];
    };
    play().then((result) => { self.played = result }, (error) => { self.played = [String(error), []] });
}"""


class Played(NamedTuple):
    moves: list[str]
    bots_seconds: list[float]


def seeded_game(kind: str, seed: int, answers: dict[str, str]) -> dict[str, Any]:
    setup, names = deal(kind, answers, Random(seed))
    players = [{"name": name, "colour": 0} for name in names]
    game = {"id": f"seeded-{kind}-{seed}", "kind": kind, "setup": setup, "seed": str(seed)}
    return game | {"players": players, "entries": []}


def play_here(game: dict[str, Any], most: int) -> Played:
    """The expert plays for the person, to the end or until there are `most` moves."""
    log, people = MemoryLog(game["kind"], game["setup"]), [Who(who["name"], 0) for who in game["players"]]
    session, seconds = Session(game["id"], game["kind"], game["setup"], people, log, seed=game["seed"]), []
    while log.live and session.seq < most:
        start = time.perf_counter()
        if session.advance():
            seconds.append(time.perf_counter() - start)
        else:
            session.answer("move", {"move": PLAY_FOR_ME, "after": str(session.seq)})
    return Played(Timeline.of(log.match).moves, seconds)
