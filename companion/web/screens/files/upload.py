"""Bringing a file in. The browser sends it again with each answer, so the server keeps none of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from threading import Lock
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, ngettext

from companion.exchange.importing import limits
from companion.exchange.importing.apply import carry_out
from companion.exchange.importing.names import NEW
from companion.exchange.importing.plan import Plan, plan_import
from companion.exchange.importing.questions import Reading
from companion.rules.errors import Malformed, Refusal
from companion.store.database.limits import PLAYERS_PER_GROUP
from companion.store.database.models import Group
from companion.web import access

blueprint = Blueprint("files", __name__, url_prefix="/files")

# A large file takes several times its size in memory, so a process reads one at a time.
_large_file = Lock()


@blueprint.get("")
@access.for_members
def page(group: Group) -> str:
    return _page()


@blueprint.post("")
@access.for_members
def read(group: Group) -> ResponseReturnValue:
    request.max_content_length = (limits.FILE_MB + 1) * limits.MB
    request.max_form_memory_size = limits.SHEET_MB * limits.MB
    request.max_form_parts = 3 * PLAYERS_PER_GROUP
    shown: dict[str, Any] = {"reading": Reading(), "new": NEW}
    try:
        limits.check_size(request.content_length or 0, limits.FILE_MB)
        with _upload() as data:
            shown |= {"digest": sha256(data).hexdigest(), "pasted": request.form.get("text", "")}
            # Answers, and the go-ahead, hold only for the file that was on show when they were given.
            answers = request.form.to_dict() if request.form.get("digest") == shown["digest"] else {}
            reading = shown["reading"] = Reading(answers)
            plan = shown["plan"] = plan_import(group.id, data, reading)
            if plan.problem:
                raise plan.problem
            if "confirm" in answers and not reading.unanswered:
                carry_out(plan)
                return _done(plan)
    except Refusal as refusal:
        shown["problem"] = refusal
    if "HX-Request" in request.headers:
        return render_template("files/_preview.html", **shown)
    return _page(**shown), 422 if "problem" in shown else 200


def _page(**shown: Any) -> str:
    return render_template("files/index.html", limits=limits, **shown)


@contextmanager
def _upload() -> Iterator[bytes]:
    file, text = request.files.get("file"), request.form.get("text", "")
    if not file and not text.strip():
        raise Malformed("Choose a file, or paste a sheet.")
    large = (request.content_length or 0) > limits.MB
    if large and not _large_file.acquire(blocking=False):
        abort(429)
    try:
        yield file.read() if file else text.encode()
    finally:
        if large:
            _large_file.release()


def _done(plan: Plan) -> ResponseReturnValue:
    count = len(plan.arrivals)
    flash(
        ngettext("%(num)s game was brought in.", "%(num)s games were brought in.", count)
        if count
        else gettext("Saved.")
    )
    address = url_for("history.games")
    return ("", {"HX-Redirect": address}) if "HX-Request" in request.headers else redirect(address, 303)
