"""The list of games."""

from dataclasses import replace

from flask import Blueprint, render_template, request, url_for

from companion.rules.fields import as_choice
from companion.rules.result import PLAYING
from companion.store.database.models import Game, Group
from companion.store.games.history import ENDED, SHELVES, Cursor, Search, find_games, kinds
from companion.store.games.inputs import as_id, as_time
from companion.store.games.lookup import find_game
from companion.store.groups.players import players_of
from companion.web import access
from companion.web.presentation.formats import by_name
from companion.web.screens.history.fields import read_day

blueprint = Blueprint("history", __name__)

_FILTERS = ("practice", "show", "game", "player", "from", "to")
_UNDER_WAY_SHOWN = 3


@blueprint.get("/history")
@access.for_members
def games(group: Group) -> str:
    asked = {name: request.args[name] for name in _FILTERS if request.args.get(name)}
    search, after = _search(group, asked), _cursor()
    page = find_games(search, after)
    opens_with_tables = search.shelf == ENDED and not after
    found = {
        "search": search,
        "page": page,
        "after": after,
        "link": lambda **changes: url_for(".games", **{**asked, **changes}),
        "filtered": bool(asked.keys() - {"practice", "show"}),
        "under_way": opens_with_tables and find_games(replace(search, shelf=PLAYING), size=_UNDER_WAY_SHOWN),
    }
    if "HX-Request" in request.headers:
        return render_template("history/_games.html", continues=after, **found)
    return render_template(
        "history/games.html",
        kinds=kinds(search.practice),
        players=sorted(by_name(players_of(group.id)), key=lambda player: player.retired),
        just_deleted=_just_deleted(),
        **found,
    )


def _search(group: Group, asked: dict[str, str]) -> Search:
    practice = "practice" in asked
    return Search(
        group.id,
        practice,
        as_choice(asked.get("show", ENDED), "show", SHELVES),
        as_choice(asked["game"], "game", kinds(practice)) if "game" in asked else None,
        as_id(asked["player"], "player") if "player" in asked else None,
        read_day(asked["from"], "from") if "from" in asked else None,
        read_day(asked["to"], "to") if "to" in asked else None,
    )


def _cursor() -> Cursor | None:
    if "after" not in request.args:
        return None
    moment, _, game_id = request.args["after"].partition("~")
    return as_time(moment, "after").replace(tzinfo=None), as_id(game_id, "after")


def _just_deleted() -> Game | None:
    game = find_game(as_id(request.args["deleted"], "deleted")) if "deleted" in request.args else None
    return game if game and game.group_id in access.visitor().group_ids and game.deleted_at else None
