"""How a phone likes to play each game, kept in a cookie."""

from urllib.parse import parse_qsl, urlencode

from flask import Response, request

from companion.rules.result import FINISHED
from companion.store.database.models import Game
from companion.web.access import COOKIE_LIFE
from companion.web.practice.coach import Form
from companion.web.practice.coaches import COACHES
from companion.web.practice.seating import earlier_games


def read(game: Game, changes: Form | None = None) -> Form:
    """Tips are on until this phone has finished such a game."""
    usual = {name: values[0] for name, values in COACHES[game.kind].preferences.items()}
    chosen = _chosen(game.kind, changes or {})
    if "tips" not in chosen:
        played = earlier_games(game.group_id, game.kind)
        chosen["tips"] = "off" if any(earlier.status == FINISHED for earlier, _ in played) else "on"
    return usual | chosen


def keep(response: Response, kind: str, changes: Form) -> None:
    kept = urlencode(_chosen(kind, changes))
    response.set_cookie(f"practice-{kind}", kept, max_age=COOKIE_LIFE, httponly=True, samesite="Lax")


def _chosen(kind: str, changes: Form) -> dict[str, str]:
    offered = {"tips": ("on", "off"), **COACHES[kind].preferences}
    asked = [*parse_qsl(request.cookies.get(f"practice-{kind}", "")), *changes.items()]
    return {name: value for name, value in asked if value in offered.get(name, ())}
