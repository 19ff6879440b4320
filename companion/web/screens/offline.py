"""What makes the app installable, and lets it start with no server."""

import json
from hashlib import sha256
from typing import Any

from flask import Blueprint, Response, jsonify, render_template, request, url_for
from flask_babel import get_locale, gettext

from companion.rules.games import GAMES, TABLES
from companion.store.games.lookup import last_change, last_played, under_way
from companion.web import access
from companion.web.presentation.assets import STATIC, static, version
from companion.web.presentation.roster import roster
from companion.web.screens.home import TABLES_SHOWN

blueprint = Blueprint("offline", __name__)

_RECENT_GAMES = 5
_FELT = "#14553f"


@blueprint.after_app_request
def _let_tables_come_back(response: Response) -> Response:
    """Over plain HTTP, Back and a discarded tab find a page with the server gone only if it may be stored."""
    if request.endpoint in ("table.table", "table.screen") and response.status_code == 200:
        response.headers["Cache-Control"] = "private, no-cache"
    return response


@blueprint.get("/manifest.webmanifest")
@access.public
def manifest() -> Response:
    icons = [
        {
            "src": static(f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    response = jsonify(
        id="/",
        name="Table Companion",
        short_name="Companion",
        description=gettext("Keep score of Trio and Five Crowns, and practise them."),
        start_url="/",
        display="standalone",
        background_color=_FELT,
        theme_color=_FELT,
        icons=icons,
    )
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/service-worker.js")
@access.public
def service_worker() -> Response:
    """At the root, so that it covers every page. Its first line changes with each release."""
    needed = (path for path in sorted(STATIC.rglob("*")) if path.suffix in (".css", ".js", ".svg"))
    release = {
        "version": version(),
        "files": [static(path.relative_to(STATIC).as_posix()) for path in needed],
    }
    source = (STATIC / "js/worker/service-worker.js").read_text(encoding="utf-8")
    return Response(f"self.release = {json.dumps(release)};\n{source}", mimetype="text/javascript")


@blueprint.get("/offline")
@access.public
def unreachable() -> str:
    return render_template("offline.html")


@blueprint.get("/offline/pages")
@access.public
def pages() -> dict[str, Any]:
    """The pages that this visitor's phone should keep, and a stamp that changes when they do."""
    visitor = access.visitor()
    paths = [url_for(".unreachable")]
    stamp: list[object] = [get_locale()]
    if visitor.grants:
        paths += [url_for("home.home"), *(url_for("table.blank_table", kind=kind) for kind in TABLES)]
        paths += [url_for("hand.hand"), url_for("hand.dialog")]
        paths += [url_for("rules.rules", kind=kind) for kind in GAMES]
    for group_id in visitor.group_ids[:1]:
        paths += [url_for("setup.setup", kind=kind) for kind in TABLES]
        paths.append(url_for("history.games"))
        recent = last_played(group_id, _RECENT_GAMES)
        # Home leads to these, and this phone may never have sat at them.
        for game in (*under_way(group_id, TABLES_SHOWN), *recent[:1]):
            paths.append(url_for("table.table", kind=game.kind, game_id=game.id))
        paths += [url_for("past_game.show", game_id=game.id) for game in recent]
        stamp += [group_id, last_change(group_id), roster(group_id)]
    return {"version": version(), "stamp": sha256(repr([stamp, paths]).encode()).hexdigest(), "pages": paths}
