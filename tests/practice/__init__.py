"""Practice games to put in a test, played by quick bots with no server."""

from datetime import datetime
from random import Random

from companion.bots.roster import LEVELS, find_bot
from companion.practice.log import MemoryLog
from companion.practice.session import Session
from companion.practice.timeline import Who
from companion.rules.games import PRACTICES
from companion.rules.practice import move_entry
from companion.rules.record import new_record, player_counts, replay, states
from companion.store.database import new_id
from companion.store.games.creation import create_game
from companion.store.games.inputs import NewEntry, Person
from companion.store.games.log import entries_after
from companion.store.games.lookup import find_game
from companion.web.presentation.language import _translations
from tests.games import player_id

# The smallest table of each game.
SEATS = {kind: ["Ana", *(f"Bot {seat}" for seat in range(1, player_counts(kind)[0]))] for kind in PRACTICES}


def played_record(kind, names=None, *, seed=1, moves=None, bot=None, **options):
    """Played to its end, or for so many `moves`."""
    rng, choose = Random(seed), find_bot(kind, bot or LEVELS[kind]["baseline"])
    record = new_record(kind, names or SEATS[kind], rng, **options)
    state = replay(record)
    while not state.outcome and len(record["moves"]) != moves:
        record["moves"].append(state.shuffle(rng) or choose(state.view(state.turn), rng).move)
        state = state.apply(record["moves"][-1])
    return record


def store_record(group_id, record, at="2026-11-14T21:05:00+01:00"):
    """Needs an app context, and gives the game's id. A name that starts with “Bot” is a bot's."""
    names, when = record["players"], datetime.fromisoformat(at)
    bots = ["baseline" if name.startswith("Bot") else None for name in names]
    people = [
        Person(name, None if bot else player_id(group_id, name))
        for name, bot in zip(names, bots, strict=True)
    ]
    entries = [NewEntry(move_entry(move), at=when) for move in record["moves"]]
    options = {**record, "bots": bots}
    return create_game(
        group_id, new_id(), record["game"], options, people, when, practice=True, entries=entries
    ).id


def session_at(record, **settings):
    """In the first seat of a game that is kept in memory, against steady bots."""
    kind, names = record["game"], record["players"]
    setup = PRACTICES[kind].setup({**record, "bots": [None, *["baseline"] * len(names[1:])]}, len(names))
    entries = {f"move-{number}": move_entry(move) for number, move in enumerate(record["moves"])}
    people = [Who(name, colour) for colour, name in enumerate(names)]
    return Session("practice-game", kind, setup, people, MemoryLog(kind, setup, entries), **settings)


def spanish():
    return _translations("es")


def practice_game(group_id, kind="trio", names=None, **options):
    return store_record(group_id, played_record(kind, names, **options))


def stored_moves(app, game_id):
    with app.app_context():
        return [entry for entry in entries_after(find_game(game_id)) if entry.body["kind"] == "move"]


def record_until(wanted, kind, names=None, **options):
    """A game cut off at the first state that is `wanted`, trying one deal after another."""
    for seed in range(1, 200):
        record = played_record(kind, names, seed=seed, **options)
        for count, state in enumerate(states(record)):
            if wanted(state):
                return {**record, "moves": record["moves"][:count]}
    raise LookupError("No game came to such a state.")
