"""The list of games."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from flask import Blueprint, render_template, request, url_for

from companion.rules.fields import as_choice
from companion.rules.result import PLAYING
from companion.store.database.models import Game, Group
from companion.store.games.evenings import split_into_evenings
from companion.store.games.history import (
    ENDED,
    LENGTHS,
    SHELVES,
    Cursor,
    GameFilter,
    find_games,
    has_games,
    kinds,
)
from companion.store.games.inputs import as_id, as_time
from companion.store.games.lookup import find_game
from companion.store.games.places import known_places, place_named
from companion.store.groups.players import players_of
from companion.web import access
from companion.web.presentation.formats import by_name
from companion.web.presentation.language import game_name
from companion.web.screens.history.fields import read_day

blueprint = Blueprint("history", __name__)

_FILTERS = ("game", "player", "from", "to", "place", "length")
_UNDER_WAY_SHOWN = 3


class Evening(NamedTuple):
    games: list[Game]
    continued: bool  # From the page before, which has its heading.


@blueprint.get("/history")
@access.for_members
def games(group: Group) -> str:
    asked: dict[str, Any] = {
        name: request.args[name] for name in ("practice", "show", *_FILTERS) if request.args.get(name)
    }
    # A link to the real tables says `practice=0`, so that their empty list can still be opened.
    if not request.args and not has_games(group.id, practice=False) and has_games(group.id, practice=True):
        asked["practice"] = "1"
    search, after = _search(group, asked), _cursor()
    page = find_games(search, after)
    opens_with_tables = search.shelf == ENDED and not after
    found = {
        "search": search,
        "page": page,
        "after": after,
        "evenings": _evenings(search, page.games, after),
        "link": lambda **changes: url_for(".games", **{**asked, **changes}),
        "filtered": any(name in asked for name in _FILTERS),
        "unfiltered": url_for(".games", practice=asked.get("practice"), show=asked.get("show")),
        "under_way": opens_with_tables and find_games(replace(search, shelf=PLAYING), size=_UNDER_WAY_SHOWN),
    }
    if "HX-Request" in request.headers:
        return render_template("history/_games.html", continues=bool(after), **found)
    players = sorted(by_name(players_of(group.id)), key=lambda player: player.retired)
    return render_template(
        "history/games.html",
        game_choices=[(kind, game_name(kind)) for kind in kinds(search.practice)],
        player_choices=[(player.id, player.name) for player in players],
        place_choices=[(place, place) for place in known_places(group.id)],
        just_deleted=_just_deleted(),
        **found,
    )


def _search(group: Group, asked: dict[str, str]) -> GameFilter:
    practice = asked.get("practice", "0") != "0"
    return GameFilter(
        group.id,
        practice,
        as_choice(asked.get("show", ENDED), "show", SHELVES),
        as_choice(asked["game"], "game", kinds(practice)) if "game" in asked else None,
        as_id(asked["player"], "player") if "player" in asked else None,
        read_day(asked["from"], "from") if "from" in asked else None,
        read_day(asked["to"], "to") if "to" in asked else None,
        place_named(group.id, asked.get("place", "")) or None,
        LENGTHS[as_choice(asked["length"], "length", LENGTHS)] if "length" in asked else None,
    )


def _evenings(search: GameFilter, games: Sequence[Game], after: Cursor | None) -> list[Evening]:
    """Newest first, as the page is. Practice has no evenings, so its games go by day."""
    before = find_game(after[1]) if after else None
    listed = [*games, before] if before and before.group_id == search.group_id else list(games)
    if search.practice:
        days = groupby(sorted(listed, key=_filed), lambda game: game.played_at.date())
        parts = [list(day) for _, day in days]
    else:
        parts = split_into_evenings(listed)
    evenings = [
        Evening(
            sorted((game for game in part if game is not before), key=_filed, reverse=True), before in part
        )
        for part in parts
        if part != [before]
    ]
    # By their first games, so that one with no time comes after an evening that ran past midnight.
    return sorted(evenings, key=lambda evening: (evening.continued, _filed(evening.games[-1])), reverse=True)


def _filed(game: Game) -> Cursor:
    return game.played_at, game.id


def _cursor() -> Cursor | None:
    if "after" not in request.args:
        return None
    moment, _, game_id = request.args["after"].partition("~")
    return as_time(moment, "after").replace(tzinfo=None), as_id(game_id, "after")


def _just_deleted() -> Game | None:
    game = find_game(as_id(request.args["deleted"], "deleted")) if "deleted" in request.args else None
    return game if game and game.group_id in access.visitor().group_ids and game.deleted_at else None
