"""What makes the app installable, and lets it start with no server."""

import json
from hashlib import sha256
from typing import Any

from flask import Blueprint, Response, jsonify, render_template, request, url_for
from flask_babel import get_locale, gettext

from companion.practice.games import GAMES as PRACTICE_GAMES
from companion.rules.games import GAMES, TABLES
from companion.store.games.lookup import last_change, last_played, under_way, under_way_among
from companion.web import access
from companion.web.offline import bundle
from companion.web.presentation.assets import STATIC, bundled_paths, static, version
from companion.web.presentation.roster import roster
from companion.web.screens.home import TABLES_SHOWN

blueprint = Blueprint("offline", __name__)

_RECENT_GAMES = 10
_FELT = "#14553f"


@blueprint.after_app_request
def _let_tables_come_back(response: Response) -> Response:
    """Over plain HTTP, Back and a discarded tab find a page with the server gone only if it may be stored."""
    if request.endpoint in ("table.table", "watch.screen") and response.status_code == 200:
        response.headers["Cache-Control"] = "private, no-cache"
    return response


@blueprint.app_template_global()
def every_kind() -> list[str]:
    return list(GAMES)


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
    paths = [path.relative_to(STATIC).as_posix() for path in needed] + bundled_paths()
    release = {"version": version(), "files": [static(path) for path in paths]}
    source = (STATIC / "js/worker/service-worker.js").read_text(encoding="utf-8")
    return Response(f"self.release = {json.dumps(release)};\n{source}", mimetype="text/javascript")


@blueprint.get("/offline")
@access.public
def unreachable() -> str:
    return render_template("offline/unreachable.html")


@blueprint.get("/offline/ready")
@access.with_any_link
def ready() -> str:
    member = bool(access.visitor().group_ids)
    return render_template("offline/ready.html", member=member, first_table=next(iter(TABLES)))


@blueprint.get("/offline/pages")
@access.public
def pages() -> dict[str, Any]:
    """The pages that this visitor's phone should keep.

    The `steady` ones change only with the `reader`, and the rest whenever the `stamp` does.
    """
    visitor = access.visitor()
    steady, changing = [url_for(".unreachable")], []
    reader: list[object] = [get_locale(), bool(visitor.grants), visitor.group_ids[:1]]
    state: list[object] = []
    if visitor.grants:
        steady += map(url_for, (".ready", "hand.dialog", "engine.shell"))
        steady += [url_for("rules.rules", kind=kind) for kind in GAMES]
        changing += [url_for("home.home"), *(url_for("table.blank_table", kind=kind) for kind in TABLES)]
        changing += map(url_for, ("hand.hand", "engine.listing"))
        linked = under_way_among([grant.game_id for grant in visitor.grants if grant.game_id])
        state += [bundle.listing(), sorted(game.id for game in linked)]
    for group_id in visitor.group_ids[:1]:
        guided = [kind for kind, game in PRACTICE_GAMES.items() if game.first_hand]
        steady += [url_for("practice_learn.learn", kind=kind) for kind in guided]
        changing += _pages_of(group_id)
        state += [last_change(group_id), roster(group_id)]
    return {
        "version": version(),
        "reader": _digest(reader),
        "stamp": _digest([reader, state, changing]),
        "pages": steady + changing,
        "steady": steady,
    }


def _pages_of(group_id: str) -> list[str]:
    paths = [url_for("setup.setup", kind=kind) for kind in TABLES]
    paths += [url_for("practice_new.choose"), *(url_for("practice_new.form", kind=kind) for kind in GAMES)]
    paths += [url_for("history.games"), url_for("history.games", practice=1), url_for("stats.group")]
    recent = last_played(group_id, _RECENT_GAMES)
    # Home leads to these, and this phone may never have sat at them.
    for game in (*under_way(group_id, TABLES_SHOWN), *recent[:1]):
        paths.append(url_for("table.table", kind=game.kind, game_id=game.id))
    return paths + [url_for("past_game.show", game_id=game.id) for game in recent]


def _digest(parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()
