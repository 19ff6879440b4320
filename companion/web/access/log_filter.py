"""Keeps links and cookies out of logs, tracebacks included."""

import logging
import re

from flask import Flask, has_request_context, request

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
    for logger in (app.logger, logging.getLogger("uvicorn.error")):
        logger.addFilter(hide_secrets)
