"""Setting a simulation up."""

from secrets import randbelow
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from companion.bots.roster import BOTS, LEVELS
from companion.rules.errors import Refusal
from companion.rules.fields import Json, as_choice
from companion.rules.five_crowns import house
from companion.rules.trio import basics
from companion.store.database.models import Group
from companion.store.simulations import jobs
from companion.web import access
from companion.web.jobs import simulation_runner
from companion.web.presentation.house_form import number, read_values

blueprint = Blueprint("simulate", __name__, url_prefix="/simulate")

_SWITCHES = ("teams", "short", "count_down")
_FIELDS = {"wild": "wild_value", "faces": "face"}
_NEW_SEEDS = 1_000_000


@blueprint.get("")
@access.for_members
def form(group: Group) -> str:
    return _page(group)


@blueprint.post("")
@access.for_members
def start(group: Group) -> ResponseReturnValue:
    try:
        job_id = simulation_runner.start(group.id, _plan())
    except Refusal as refusal:
        return _page(group, refusal), 422
    return redirect(url_for("simulation.show", job_id=job_id), 303)


def _game() -> str:
    return as_choice(request.args.get("game", next(iter(BOTS))), "game", BOTS)


def _plan() -> dict[str, Any]:
    """Options are passed on as they come, and the game refuses any that are not its own."""
    sent = request.form
    options: dict[str, Any] = {switch: True for switch in _SWITCHES if switch in sent}
    if "mode" in sent:
        options["mode"] = sent["mode"]
    if (values := read_values(sent)) != house.Values():
        options.update(joker=values.joker, wild=values.wild, faces=list(values.faces))
    seed = sent.get("seed", "").strip()
    return {
        "game": _game(),
        "bots": [bot for bot in sent.getlist("bot") if bot],
        "games": number(sent.get("games", "")),
        "seed": number(seed) if seed else randbelow(_NEW_SEEDS),
        "options": options,
    }


def _answers(plan: Json) -> MultiDict[str, str]:
    """The form that asks for this plan again, with a new seed."""
    fields = {"bot": plan["bots"], "games": plan["games"]}
    fields |= {_FIELDS.get(option, option): value for option, value in plan["options"].items()}
    return MultiDict(
        {
            name: [*map(str, value)] if isinstance(value, list) else str(value)
            for name, value in fields.items()
        }
    )


def _page(group: Group, refusal: Refusal | None = None) -> str:
    game, recent = _game(), jobs.jobs_of(group.id)
    last = next((_answers(job.plan) for job in recent if job.plan["game"] == game), MultiDict[str, str]())
    return render_template(
        f"simulate/{game}.html",
        game=game,
        bots=BOTS,
        levels=LEVELS[game],
        house=house,
        trio=basics,
        caps=simulation_runner,
        sent=request.form or last,
        refusal=refusal,
        jobs=[(job, jobs.status_of(job)) for job in recent],
    )
