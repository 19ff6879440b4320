"""Count my hand: a page of its own, and the same counter in a dialog at a real table."""

from typing import Any

from flask import Blueprint, render_template, request

from companion.rules.errors import Illegal
from companion.rules.five_crowns import house
from companion.rules.five_crowns.cards import is_wild, read_cards, read_rank, value_of
from companion.rules.five_crowns.solver import solve
from companion.web import access
from companion.web.presentation.house_form import read_values

blueprint = Blueprint("hand", __name__, url_prefix="/hand")


@blueprint.context_processor
def _rules() -> dict[str, Any]:
    return {"house": house, "is_wild": is_wild, "value_of": value_of}


@blueprint.get("")
@access.with_any_link
def hand() -> str:
    """Asks for the wild first. The address holds the cards, so a reload or a new wild keeps them."""
    values, cards = read_values(request.args), read_cards(request.args.get("cards", ""))
    if "wild" not in request.args:
        return render_template("hand/wild.html", values=values, cards=cards)
    return render_template("hand/page.html", wild=read_rank(request.args["wild"]), values=values, cards=cards)


@blueprint.get("/dialog")
@access.with_any_link
def dialog() -> str:
    wild = read_rank(request.args.get("wild", ""))
    return render_template("hand/_dialog.html", wild=wild, values=read_values(request.args))


@blueprint.get("/count")
@access.with_any_link
def count() -> dict[str, Any]:
    """Fewer cards than the deal are counted too: a player may tap in only those that did not meld."""
    wild, values = read_rank(request.args.get("wild", "")), read_values(request.args)
    cards = read_cards(request.args.get("cards", ""))
    if len(cards) > wild + 1:
        raise Illegal("This round deals %(size)s cards. Remove the extra ones.", size=wild)
    solution = solve(cards, wild, values, discard=len(cards) > wild)
    context = {"solution": solution, "wild": wild, "values": values, "held": len(cards)}
    return {
        "score": solution.score,
        "laid": render_template("hand/_laid.html", **context),
        "verdict": render_template("hand/_verdict.html", **context),
    }
