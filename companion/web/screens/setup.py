"""Setting up a real table."""

from functools import cache
from typing import Any

from flask import Blueprint, abort, render_template

from companion.rules.errors import Refusal
from companion.rules.fields import Json
from companion.rules.five_crowns.sheet import Sheet
from companion.rules.games import GAMES, TABLES
from companion.store.database.models import Group
from companion.store.games.inputs import MATCH_LENGTHS
from companion.store.games.log import position_of
from companion.store.games.lookup import last_begun
from companion.store.groups.own_rules import own_rules
from companion.web import access
from companion.web.presentation.language import explain
from companion.web.presentation.roster import roster

blueprint = Blueprint("setup", __name__)


@blueprint.get("/new/<kind>")
@access.for_members
def setup(kind: str, group: Group) -> str:
    """The page carries the rules as data, so that an installed copy can start any game with no server."""
    if kind not in TABLES:
        abort(404)
    chosen, chosen_at = own_rules(group.id, kind)
    data = {
        "kind": kind,
        "group": group.id,
        "roster": roster(group.id),
        "chosen_at": chosen_at and chosen_at.isoformat(),
        "line_up": _last_line_up(group.id),
        "variants": [
            {**variant, "refusals": _refusals(kind, variant["options"])} for variant in _variants(kind)
        ],
    }
    return render_template(
        [f"setup/{kind}.html", "setup/_frame.html"],
        kind=kind,
        data=data,
        chosen=chosen,
        matches=MATCH_LENGTHS,
    )


def _last_line_up(group_id: str) -> dict[str, Any] | None:
    """Those who were at the group's last table at its end, clockwise."""
    game = last_begun(group_id)
    if game is None:
        return None
    play = position_of(game).play
    seats = play.playing(play.last_round) if isinstance(play, Sheet) else range(len(game.seats))
    return {"at": game.played_at.isoformat(), "ids": [game.seats[seat].player_id for seat in seats]}


@cache
def _variants(kind: str) -> list[dict[str, Any]]:
    """The facts of each mix of choices and switches. A game's own script fills in what is typed."""
    return [{"options": mix, "facts": TABLES[kind].facts(mix)} for mix in GAMES[kind].options.mixes()]


def _refusals(kind: str, options: Json) -> dict[int, str]:
    """Why each number of players cannot start."""
    most = max(max(variant["facts"]["players"]) for variant in _variants(kind))
    reasons = {}
    for seats in range(most + 1):
        try:
            TABLES[kind].setup(options, seats)
        except Refusal as refusal:
            reasons[seats] = explain(refusal)
    return reasons
