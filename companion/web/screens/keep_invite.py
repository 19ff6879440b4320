"""Helps someone who started a group on an open host to keep its invite, which is their only way back in."""

from hashlib import sha256

from flask import Blueprint, Response, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from sqlalchemy import func, select

from companion.store.database import db
from companion.store.database.models import Group, Pass
from companion.store.groups.links import link_to
from companion.web import access
from companion.web.access.addresses import link_url

blueprint = Blueprint("keep_invite", __name__, url_prefix="/invite")

_COOKIE = "invites-kept"
_MARK_LETTERS = 6
_MOST_MARKS = 20


@blueprint.app_template_global()
def invite_needs_keeping(group: Group) -> bool:
    """True until the group's only phone says that it has kept the invite, or a second phone joins.

    The home group is never asked, because `companion serve` prints its invite.
    """
    if group.is_home or not current_app.config["SETTINGS"].open_to_all:
        return False
    link = link_to(group.id)
    phones = db.session.scalar(select(func.count()).where(Pass.link_id == link.id))
    return phones == 1 and _mark(link.token) not in _marks()


@blueprint.get("/keep")
@access.for_members
def show(group: Group) -> str:
    return render_template("group/keep_invite.html", link=link_to(group.id), note=_note(group))


@blueprint.get("/keep.txt")
@access.for_members
def download(group: Group) -> Response:
    headers = {"Content-Disposition": "attachment; filename=table-companion-invite.txt"}
    return Response(_note(group), mimetype="text/plain", headers=headers)


@blueprint.post("/keep")
@access.for_members
def confirm(group: Group) -> ResponseReturnValue:
    marks = ".".join([_mark(link_to(group.id).token), *_marks()][:_MOST_MARKS])
    response = redirect(url_for("home.home"), 303)
    response.set_cookie(_COOKIE, marks, max_age=access.COOKIE_LIFE, httponly=True, samesite="Lax")
    return response


def _note(group: Group) -> str:
    sentence = gettext("This link opens your group in Table Companion, on any phone. Keep it private.")
    return f"{sentence}\n\n{link_url(link_to(group.id))}\n"


def _mark(token: str) -> str:
    """A short hash of the invite for the cookie, so that an invite that is reset must be kept again."""
    return sha256(token.encode()).hexdigest()[:_MARK_LETTERS]


def _marks() -> list[str]:
    return [mark for mark in request.cookies.get(_COOKIE, "").split(".") if mark.isalnum()]
