"""Serves the engine that plays solo practice on the phone, and the page in which it starts."""

import gzip
from math import ceil
from typing import Any

from flask import Blueprint, Response, abort, render_template, request

from companion.web import access
from companion.web.offline import bundle

blueprint = Blueprint("engine", __name__, url_prefix="/offline")

_TYPES = {
    "json": "application/json",
    "mjs": "text/javascript",
    "wasm": "application/wasm",
    "zip": "application/zip",
}
_WORKER = "js/engine/python.js"
_WORKER_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"


@blueprint.after_app_request
def _let_the_worker_compile(response: Response) -> Response:
    """A worker has a content policy of its own. Pages still may not compile anything."""
    if request.endpoint == "static" and request.path.endswith(_WORKER):
        response.headers["Content-Security-Policy"] = _WORKER_POLICY
    return response


@blueprint.app_template_global()
def engine_megabytes() -> int:
    return ceil(int(bundle.listing()["download"]) / 1e6)


@blueprint.get("/engine")
@access.with_any_link
def listing() -> dict[str, Any]:
    return {**bundle.listing(), "group": next(iter(access.visitor().group_ids), None)}


@blueprint.get("/engine/runtime/<wanted>/<name>")
@access.with_any_link
def runtime(wanted: str, name: str) -> Response:
    """The files are stored with gzip, and sent as they are to any browser."""
    path = next((path for path in bundle.RUNTIME.glob("*.gz") if path.stem == name), None)
    if path is None or wanted != bundle.runtime_version():
        abort(404)
    content, mimetype = path.read_bytes(), _TYPES[name.rpartition(".")[2]]
    if not request.accept_encodings["gzip"]:
        return Response(gzip.decompress(content), mimetype=mimetype)
    return Response(content, mimetype=mimetype, headers={"Content-Encoding": "gzip"})


@blueprint.get("/engine/code/<wanted>.zip")
@access.with_any_link
def code(wanted: str) -> Response:
    version, content = bundle.bundle()
    return Response(content, mimetype=_TYPES["zip"]) if wanted == version else abort(404)


@blueprint.get("/practice")
@access.with_any_link
def shell() -> str:
    """The service worker answers with this where the engine can stand in for the server."""
    return render_template("offline/shell.html")
