"""Coming in: by a link, or on a public host by starting a group."""

from flask import Blueprint, abort, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.games import TABLES
from companion.store.groups import links
from companion.web import access
from companion.web.access import new_groups

blueprint = Blueprint("join", __name__)


@blueprint.app_template_global()
def table_kinds() -> list[str]:
    """For the welcome."""
    return list(TABLES)


@blueprint.get("/join/<id:token>")
@access.public
def join(token: str) -> ResponseReturnValue:
    """Redirects at once, so that the secret is never a page's address or a referrer."""
    link = links.find_link(token) or abort(404)
    access.admit(link)
    if link.game_id:
        return redirect(url_for("table.open_game", game_id=link.game_id))
    return redirect(url_for("invite.show" if request.args.get("show") == "invite" else "home.home"))


@blueprint.post("/join")
@access.public
def start_group() -> ResponseReturnValue:
    if not current_app.config["SETTINGS"].open_to_all:
        abort(403)
    to = request.form.get("to")
    # Someone who goes back to the welcome and taps again stays in the group that they have just started.
    if to is None or not access.visitor().group_ids:
        new_groups.start_group()
    if to in TABLES:
        return redirect(url_for("setup.setup", kind=to), 303)
    return redirect(url_for("practice_new.choose" if to == "practice" else "home.home"), 303)
