"""Sends the log to standard error, and keeps links and cookies out of it, tracebacks included."""

import logging
import re
import sys
from typing import TextIO, cast

from flask import Flask, has_request_context, request
from flask.logging import default_handler
from werkzeug.local import LocalProxy

_HIDDEN = "[hidden]"
_LINK = re.compile(r"(?<=/join/)[^\s'\"]+")
_SHORTEST_SECRET = 8


def hide_secrets(record: logging.LogRecord) -> bool:
    record.msg, record.args = _scrubbed(record.getMessage()), None
    if record.exc_info:
        record.exc_text = _scrubbed(logging.Formatter().formatException(record.exc_info))
        record.exc_info = None
    return True


def _scrubbed(text: str) -> str:
    if has_request_context():
        for secret in ((request.view_args or {}).get("token", ""), *request.cookies.values()):
            if len(secret) >= _SHORTEST_SECRET:
                text = text.replace(secret, _HIDDEN)
    return _LINK.sub(_HIDDEN, text)


def install(app: Flask) -> None:
    # Flask would write to the request's `wsgi.errors`, which a2wsgi points at standard output.
    default_handler.setStream(cast(TextIO, LocalProxy(lambda: sys.stderr)))
    default_handler.addFilter(hide_secrets)  # For the loggers of modules, which pass their records up.
    for logger in (app.logger, logging.getLogger("uvicorn.error")):
        logger.addFilter(hide_secrets)
