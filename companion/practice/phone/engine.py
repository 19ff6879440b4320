"""What the worker calls, with JSON text both ways. The page owns the game, and sends its copy each time."""

import json
from urllib.parse import parse_qsl
from zipfile import ZipFile

from companion.practice.coaching.phrases import won
from companion.practice.log import MemoryLog
from companion.practice.phone import routes, site
from companion.practice.rendering import environment, gettext
from companion.practice.session import Session
from companion.practice.timeline import Who
from companion.rules.errors import Refusal
from companion.rules.fields import Json

_COMPILED_AHEAD = (
    "practice/",
    "puzzles/",
    "base.html",
    "_parts.html",
    "_cards.html",
    "offline/_kept",
    "offline/_moved_on",
    "offline/_playing",
    "offline/_sentences",
)


class _Log(MemoryLog):
    """Notes what a request adds, for the page to put in its outbox."""

    added: list[Json]

    def append(self, entry: Json, *, by_player: bool = False) -> None:
        super().append(entry, by_player=by_player)
        self.added.append({"id": next(reversed(self.entries)), "body": entry, "house": not by_player})


_latest_log: dict[str, _Log] = {}


def prepare(bundle: str) -> None:
    """Does the slow work once, so that the memory snapshot holds it."""
    with ZipFile(bundle) as archive:
        site.install(archive)
    for name in environment.list_templates(filter_func=lambda name: name.startswith(_COMPILED_AHEAD)):
        environment.get_template(name)


def handle(text: str) -> str:
    """A request with no `path` asks for the next bot's move or shuffle."""
    asked = json.loads(text)
    site.speak(asked["language"])
    game = asked.get("game")
    log = _log_of(game) if game else None
    session = _session(game, log, asked.get("preferences", "")) if log else None
    answer: routes.Answer = {"status": 200}
    try:
        if "path" in asked:
            answer = routes.answer(
                routes.Request(asked["path"], asked["values"], asked["whole"], game, session)
            )
        elif session:
            session.advance()
    except Refusal as refusal:
        answer = {"status": 422, "error": gettext(refusal.reason) % refusal.details}
    if log and session:
        outcome = log.match.state.outcome
        winners = [session.people[seat].name for seat in outcome.winners] if outcome else []
        answer |= {
            "added": log.added,
            "canAdvance": session.can_advance,
            "over": not log.live,
            "summary": won(winners) if winners else "",
        }
    return json.dumps(answer)


def _log_of(game: Json) -> _Log:
    """Folding a long game takes longer than a tap should, so the last one is kept while it still fits."""
    entries = {entry["id"]: entry["body"] for entry in game["entries"]}
    log = _latest_log.get(game["id"])
    if log is None or list(log.entries) != list(entries):
        _latest_log.clear()
        log = _latest_log[game["id"]] = _Log(game["kind"], game["setup"], entries)
    log.added = []
    return log


def _session(game: Json, log: _Log, preferences: str) -> Session:
    people = [Who(who["name"], who["colour"], figure=who.get("figure", "")) for who in game["players"]]
    return Session(
        game["id"],
        game["kind"],
        game["setup"],
        people,
        log,
        seat=log.match.people[0],
        chosen=dict(parse_qsl(preferences)),
        beginner=game.get("beginner", False),
        seed=game.get("seed"),
    )
