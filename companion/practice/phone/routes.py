"""The addresses that the phone answers by itself. Each does what the server's route of that address does."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from random import SystemRandom
from typing import Any
from urllib.parse import urlencode

from companion.practice.answers import Form
from companion.practice.dealing import deal, deal_again
from companion.practice.games import GAMES
from companion.practice.phone.site import facts
from companion.practice.puzzles import page as puzzles
from companion.practice.rendering import gettext, render
from companion.practice.session import ACTIONS, Session
from companion.rules.errors import Illegal, Malformed
from companion.rules.fields import Json

Answer = dict[str, Any]  # The type `Answer` of static/js/engine/client.js.


@dataclass(frozen=True, slots=True)
class Request:
    path: str
    values: Form
    whole_page: bool  # Otherwise the board alone.
    game: Json | None  # The phone's copy of the game that the path names.
    session: Session | None


def answer(request: Request) -> Answer:
    for pattern, route in ROUTES:
        if match := re.fullmatch(pattern, request.path):
            return route(request, *match.groups(""))
    return _needs_server()


def _start(request: Request, kind: str) -> Answer:
    setup, names = deal(kind, request.values, SystemRandom())
    if setup["bots"].count(None) > 1:
        raise Illegal("A game with friends needs the server. Choose bots to play now.")
    if len(names[0]) > facts["name_length"]:
        raise Malformed("A name can have %(most)s letters at most.", most=facts["name_length"])
    players = [{"name": name, "colour": seat} for seat, name in enumerate(names)]
    players[0]["named"] = bool(request.values.get("name0", "").strip())
    return {"status": 303, "dealt": {"kind": kind, "setup": setup, "players": players}}


def _act(request: Request, action: str) -> Answer:
    session, game = request.session, request.game
    if session is None or game is None:
        return {
            "status": 404,
            "error": gettext("This game is not kept on this phone, so it needs the server."),
        }
    finished = session.log.match.state.outcome is not None
    if action == "rematch":
        if session.log.live:
            raise Illegal("This game is still being played.")
        setup = deal_again(session.kind, session.setup, [who.name for who in session.people], SystemRandom())
        return {"status": 303, "dealt": {"kind": session.kind, "setup": setup[0], "players": game["players"]}}
    if action in ("abandon", "resume"):
        if not finished and session.log.live == (action == "abandon"):
            session.log.append({"kind": action}, by_player=True)
        return {"status": 303, "location": session.address}
    if not (finished or session.log.live):
        html = render("offline/abandoned.html", session=session)
        return {"status": 200, "html": html} if request.whole_page else {"status": 404}
    if action == "review" and not finished:
        return {"status": 303, "location": session.address}
    return _play(request, session, action) if action in ACTIONS else _needs_server()


def _play(request: Request, session: Session, action: str) -> Answer:
    if session.log.match.state.turn is None:
        session.advance()  # There is nothing to see before the first shuffle.
    reply, chosen = session.answer(action, request.values), urlencode(session.chosen)
    html = reply.html
    if request.whole_page:
        page = "practice/review.html" if action == "review" else "practice/play.html"
        html = render(page, session=session, board=html, options=session.options())
    return {"status": reply.status, "html": html, "preferences": chosen}


def _puzzles(request: Request) -> Answer:
    template, values = puzzles.page(request.values)
    return {"status": 200, "html": render(template, **values)}


def _needs_server() -> Answer:
    return {"status": 404, "error": gettext("This page needs the server.")}


# Each group of a pattern is passed to its function. The service worker's ENGINE_PATHS must cover them.
ROUTES: list[tuple[str, Callable[..., Answer]]] = [
    (rf"/practice/new/({'|'.join(GAMES)})", _start),
    (r"/practice/[\w-]{8,}(?:/(.+))?", _act),
    (puzzles.ADDRESS, _puzzles),
]
