"""Hands requests to Flask's threads."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from a2wsgi.wsgi import build_environ
from flask import Flask

from companion.server.asgi import App, Receive, Scope, Send
from companion.web.app import THREADS

_NEWS = re.compile(r"/games/[^/]+/entries")


class Bridge:
    """Every phone at a table asks for the news at the same instant, after every entry.

    Threads that race for the interpreter, and a2wsgi's hand-over of each piece of an answer, cost more than
    those requests do. So they queue for threads of their own, which hand over each answer whole.
    """

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._any_request = cast(App, WSGIMiddleware(cast(Any, app), workers=THREADS))
        # SQLite's readers never wait, while PostgreSQL's spend their time on the network.
        self._readers = ThreadPoolExecutor(THREADS if app.config["SETTINGS"].database_url else 1, "news")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "GET" or not _NEWS.fullmatch(scope["path"]):
            await self._any_request(scope, receive, send)
            return
        loop = asyncio.get_running_loop()
        status, headers, body = await loop.run_in_executor(self._readers, self._answer, scope)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    def _answer(self, scope: Scope) -> tuple[int, list[tuple[bytes, bytes]], bytes]:
        start: dict[str, Any] = {}

        def start_response(status: str, headers: list[tuple[str, str]], _error: object = None) -> Any:
            start.update(status=int(status[:3]), headers=headers)

        chunks: Any = self._app(dict(build_environ(cast(Any, scope), cast(Any, BytesIO()))), start_response)
        with closing(chunks):
            body = b"".join(chunks)
        headers = [
            (name.lower().encode("latin-1"), text.encode("latin-1")) for name, text in start["headers"]
        ]
        return start["status"], headers, body
