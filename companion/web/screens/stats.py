"""Statistics: the group's leaderboard and records, each player's own, and a year in review."""

from collections import Counter
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.fields import as_choice
from companion.rules.games import GAMES
from companion.store.database.models import Group
from companion.store.games.history import kinds
from companion.store.games.inputs import local_now
from companion.store.stats import career, leaders, records, totals
from companion.store.stats.selection import Period, Selection, calendar
from companion.store.stats.year import year_in_review
from companion.web import access
from companion.web.screens.players import load_player

blueprint = Blueprint("stats", __name__, url_prefix="/stats")


@blueprint.get("")
@access.for_members
def group(group: Group) -> str:
    selection = _selection(group.id)
    played = totals.played(selection)
    variant = _variant(played.variants)
    order = as_choice(request.args.get("sort") or "wins", "sort", leaders.ORDERS)
    standings = leaders.leaderboard(selection, order, variant)
    lacking = {
        "average": not any(leader.totals for leader in standings.leaders),
        "rating": not GAMES[selection.kind].rated,
    }
    if lacking.get(order):
        order, standings = "wins", leaders.leaderboard(selection)
    places = [place for place, _ in played.places.most_common(totals.PLACES_COMPARED)]
    return render_template(
        "stats/group.html",
        **_frame(selection),
        played=played,
        variant=variant,
        order=order,
        orders=[name for name in leaders.ORDERS if not lacking.get(name)],
        standings=standings,
        records=records.records(selection, variant),
        places=places,
        place_leaders=totals.leaders_by_place(selection, places),
    )


@blueprint.get("/<id:player_id>")
@access.with_any_link
def player(player_id: str) -> ResponseReturnValue:
    player = load_player(player_id)
    if player.merged_into:
        return redirect(url_for(".player", player_id=player.merged_into))
    selection = _selection(player.group_id, player.id)
    played = career.career(selection, player.id)
    variant = _variant(played.variants)
    return render_template(
        "stats/player.html",
        **_frame(selection, player.id),
        player=player,
        career=played,
        variant=variant,
        scoring=career.scoring(selection, player.id, variant),
        taken=career.trios_taken(selection, player.id, variant) if played.with_trios[variant] else Counter(),
        rivals=career.rivals(selection, player.id),
        places=totals.wins_by_place(selection, player.id),
    )


@blueprint.get("/year/<year>")
@access.for_members
def year(group: Group, year: str) -> str:
    number = Period.read(year).year
    return render_template(
        "stats/year.html",
        group=group,
        year=number,
        is_over=number < local_now().year,
        months=[Period(number, month).start for month in range(1, 13)],
        review=year_in_review(group.id, number),
    )


def _selection(group_id: str, player_id: str | None = None) -> Selection:
    practice = request.args.get("practice", "0") not in ("", "0")
    offered = kinds(practice)
    period = Period.read(request.args["period"]) if request.args.get("period") else None
    kind = request.args.get("game") or leaders.last_kind(group_id, practice, player_id, period) or offered[0]
    return Selection(group_id, practice, as_choice(kind, "game", offered), period)


def _frame(selection: Selection, player_id: str | None = None) -> dict[str, Any]:
    """What both pages need for their switches and links."""
    practice, period = 1 if selection.practice else None, selection.period
    chosen = {"game": selection.kind, "practice": practice, "period": period}
    kept = {
        **(request.view_args or {}),
        **chosen,
        **{name: request.args.get(name) for name in ("sort", "variant")},
    }
    days = {"from": period.start.date(), "to": period.last_day} if period else {}
    listed: dict[str, Any] = {"game": selection.kind, "practice": practice, "player": player_id, **days}
    return {
        "selection": selection,
        "chosen": chosen,
        "kinds": kinds(selection.practice),
        "calendar": calendar(selection, player_id),
        "link": lambda **changes: url_for(str(request.endpoint), **{**kept, **changes}),
        "history_link": lambda **changes: url_for("history.games", **listed, **changes),
    }


def _variant(played: Counter[str]) -> str:
    """The one asked for, or else the one played most."""
    asked = request.args.get("variant", "")
    return asked if asked in played else max(played, key=played.__getitem__, default="")
