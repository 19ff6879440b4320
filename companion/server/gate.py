"""What a request must pass before it is given one of the few threads."""

import asyncio
from collections import Counter
from functools import partial

from companion.server.asgi import App, Message, Receive, Scope, Send, body_length
from companion.server.live import followed_game
from companion.web.access.security import BODY_BYTES, OVER_LIMIT
from companion.web.access.throttle import Throttle, caller
from companion.web.settings import Settings

BURST_SECONDS = 10
SILENCE_SECONDS = 20.0
UPLOADS = 4  # Each holds a thread while it arrives.

_GONE = "http.disconnect"
_FRAMING = (b"content-length", b"transfer-encoding")


class Gate:
    def __init__(self, app: App, settings: Settings) -> None:
        self._app = app
        self._requests = Throttle(settings.requests_per_second, settings.requests_per_second * BURST_SECONDS)
        self._most_streams = settings.streams
        self._streams: Counter[str] = Counter()
        self._uploads = asyncio.Semaphore(UPLOADS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        who = caller(scope["client"][0] if scope.get("client") else None)
        is_stream = followed_game(scope) is not None
        is_upload = body_length(scope) > BODY_BYTES
        no_room = (is_stream and not self._has_stream_for(who)) or (is_upload and self._uploads.locked())
        if not self._requests.allows(who) or no_room:
            await self._app({**scope, OVER_LIMIT: True}, receive, send)
        elif is_stream:
            await self._stream(who, scope, receive, send)
        elif is_upload:
            async with self._uploads:  # Flask refuses it unread, unless the route takes files.
                await self._app(scope, partial(_unless_silent, receive), send)
        else:
            await self._with_body(scope, receive, send)

    def _has_stream_for(self, who: str) -> bool:
        """One address gets half at most, so that it cannot shut everyone else out."""
        return self._streams.total() < self._most_streams and self._streams[who] * 2 < self._most_streams

    async def _stream(self, who: str, scope: Scope, receive: Receive, send: Send) -> None:
        self._streams[who] += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._streams[who] -= 1
            if not self._streams[who]:
                del self._streams[who]

    async def _with_body(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Waits for the whole body here, since a phone that loses its signal halfway would hold a thread."""
        body, unfinished = bytearray(), True
        while unfinished:
            if len(body) > BODY_BYTES:
                return await _give_up(send, 411)  # A large body must say how large.
            message = await _unless_silent(receive)
            if message["type"] == _GONE:
                return await _give_up(send, 408)
            body += message.get("body", b"")
            unfinished = message.get("more_body", False)

        async def whole() -> Message:
            return {"type": "http.request", "body": bytes(body)}

        # WSGI cannot read a body that came in chunks until it has a length.
        headers = [pair for pair in scope["headers"] if pair[0] not in _FRAMING]
        headers.append((b"content-length", b"%d" % len(body)))
        return await self._app({**scope, "headers": headers}, whole, send)


async def _unless_silent(receive: Receive) -> Message:
    try:
        async with asyncio.timeout(SILENCE_SECONDS):
            return await receive()
    except TimeoutError:
        return {"type": _GONE}


async def _give_up(send: Send, status: int) -> None:
    await send({"type": "http.response.start", "status": status, "headers": [(b"connection", b"close")]})
    await send({"type": "http.response.body"})
