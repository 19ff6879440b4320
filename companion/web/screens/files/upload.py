"""Bringing a file in. The browser sends it again with each answer, so the server keeps none of it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from threading import Lock
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, ngettext

from companion.exchange.importing import limits
from companion.exchange.importing.names import NEW
from companion.exchange.sheets.roles import ROLE_NAMES
from companion.exchange.sheets.workbook import unpacked_size
from companion.rules.errors import Malformed, Refusal
from companion.store.database import writing
from companion.store.database.models import Group
from companion.store.games import staging, transfer
from companion.web import access
from companion.web.jobs import file_worker
from companion.web.screens.files.preview import Preview, read_upload

blueprint = Blueprint("files", __name__, url_prefix="/files")

SMALL_BYTES = 8_000  # Read in the request's own thread, since starting a process would take longer.
_MOST_FIELDS = 20_000
_CONTROLS = ("digest", "text", "confirm", "page", "turn", "all")

# A large file takes several times its size in memory, so a process reads one at a time.
_large_file = Lock()


@blueprint.get("")
@access.for_members
def page(group: Group) -> str:
    return _page()


@blueprint.get("/progress")
@access.for_members
def progress(group: Group) -> dict[str, int | None]:
    done, total = staging.progress(group.id) or (None, None)
    return {"done": done, "total": total}


@blueprint.post("")
@access.for_members
def read(group: Group) -> ResponseReturnValue:
    request.max_content_length = (limits.FILE_MB + 1) * limits.MB
    request.max_form_memory_size = limits.SHEET_MB * limits.MB
    request.max_form_parts = _MOST_FIELDS
    shown: dict[str, Any] = {"new": NEW, "roles": ROLE_NAMES}
    try:
        limits.check_size(request.content_length or 0, limits.FILE_MB)
        with _upload() as data:
            shown |= {"digest": sha256(data).hexdigest(), "pasted": request.form.get("text", "")}
            # Answers, and the go-ahead, hold only for the file that was on show when they were given.
            form = request.form if request.form.get("digest") == shown["digest"] else {}
            shown["date"] = form.get("date", "")
            preview = _read(group.id, data, form)
    except Refusal as refusal:
        preview = Preview(problem=refusal)
    if preview.imported is not None:
        return _done(preview.imported - preview.updated, preview.updated)
    if "HX-Request" in request.headers:
        return render_template("files/_preview.html", preview=preview, **shown)
    return _page(preview=preview, **shown), 422 if preview.problem else 200


def _page(**shown: Any) -> str:
    return render_template("files/index.html", limits=limits, **shown)


def _read(group_id: str, data: bytes, form: Mapping[str, str]) -> Preview:
    answers = {key: answer for key, answer in form.items() if answer and key not in _CONTROLS}
    if (
        form.get("all", "").count("\t") == 2
    ):  # One control's answer, for every question or column of its kind.
        key, shared_key, answer = form["all"].split("\t")
        answers = {
            one: kept for one, kept in answers.items() if one != key and not one.startswith(f"{shared_key}:")
        }
        answers[shared_key] = answer
    number = (form.get("turn") or form.get("page") or "")[:9]
    arguments = (group_id, data, answers, int(number) if number.isdecimal() else 1, "confirm" in form)
    # XML is about ten times the size of the same cells as text.
    if max(len(data), unpacked_size(data) // 10) <= SMALL_BYTES and not transfer.is_large(group_id):
        return read_upload(*arguments)
    if "confirm" not in form:
        return file_worker.previews.call(read_upload, *arguments)
    preview = file_worker.writes.call(read_upload, *arguments)
    with writing():  # The daily backup only notices this process's commits.
        return preview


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


def _done(added: int, updated: int) -> ResponseReturnValue:
    said = [ngettext("%(num)s game was brought in.", "%(num)s games were brought in.", added)] * bool(added)
    said += [ngettext("%(num)s game was updated.", "%(num)s games were updated.", updated)] * bool(updated)
    flash(" ".join(said) or gettext("Saved."))
    address = url_for("history.games")
    return ("", {"HX-Redirect": address}) if "HX-Request" in request.headers else redirect(address, 303)
