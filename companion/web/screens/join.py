"""Coming in: by a link, or on a public host by starting a group."""

from flask import Blueprint, abort, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import TooManyRequests

from companion.store.database import writing
from companion.store.groups import links
from companion.web import access
from companion.web.access.throttle import Throttle, caller

GROUPS_PER_HOUR = 60  # From one address.

blueprint = Blueprint("join", __name__)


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
    throttle = current_app.extensions.setdefault(__name__, Throttle(GROUPS_PER_HOUR / 3600, GROUPS_PER_HOUR))
    if not throttle.allows(caller(request.remote_addr)):
        raise TooManyRequests(retry_after=3600 // GROUPS_PER_HOUR)
    with writing():
        access.admit(links.link_to(links.new_group().id))
    return redirect(url_for("home.home"), 303)
