"""Statistics: the group's leaderboard and records, and each player's own."""

from collections import Counter

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.fields import as_choice
from companion.store.database.models import Group
from companion.store.games.history import kinds
from companion.store.stats import career, leaders, records
from companion.store.stats.standings import Board
from companion.web import access
from companion.web.screens.players import load_player

blueprint = Blueprint("stats", __name__, url_prefix="/stats")


@blueprint.get("")
@access.for_members
def group(group: Group) -> str:
    board = _board(group.id)
    played = leaders.played(board)
    variant = _variant(played.variants)
    return render_template(
        "stats/group.html",
        board=board,
        kinds=kinds(board.practice),
        played=played,
        variant=variant,
        leaders=leaders.leaderboard(board),
        settled_after=leaders.SETTLED_AFTER,
        records=records.records(board, variant),
    )


@blueprint.get("/<id:player_id>")
@access.with_any_link
def player(player_id: str) -> ResponseReturnValue:
    player = load_player(player_id)
    if player.merged_into:
        return redirect(url_for(".player", player_id=player.merged_into))
    board = _board(player.group_id, player.id)
    played = career.career(board, player.id)
    variant = _variant(played.variants)
    return render_template(
        "stats/player.html",
        player=player,
        board=board,
        kinds=kinds(board.practice),
        career=played,
        variant=variant,
        scoring=career.scoring(board, player.id, variant),
        taken=career.trios_taken(board, player.id, variant) if played.with_trios[variant] else Counter(),
        rivals=career.rivals(board, player.id),
    )


def _board(group_id: str, player_id: str | None = None) -> Board:
    practice = bool(request.args.get("practice"))
    offered = kinds(practice)
    kind = request.args.get("game") or leaders.last_kind(group_id, practice, player_id) or offered[0]
    return Board(group_id, practice, as_choice(kind, "game", offered))


def _variant(played: Counter[str]) -> str:
    """The one asked for, or else the one played most."""
    asked = request.args.get("variant", "")
    return asked if asked in played else max(played, key=played.__getitem__, default="")
