"""Holds games' streams open without a thread each. An event is only the number of the last entry.

Flask answers the stream's address like any other, so access is judged in one place. When it agrees, its
answer is left open here and more events follow.
"""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass, field
from random import uniform

from companion.server.asgi import App, Message, Receive, Scope, Send
from companion.web.api.stream import event

REPEAT_SECONDS = 15.0
# Asking Flask again ends the stream of a phone that was put out, and finds any change that went unheard.
RECHECK_SECONDS = 120.0

_STREAM = re.compile(r"/games/([^/]+)/stream")


@dataclass(eq=False, slots=True)
class _Follower:
    seq: int = 0
    recheck_at: float = 0
    ended: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def end(self) -> None:
        self.ended = True
        self.woken.set()


class Streams:
    """Every method belongs to the event loop's thread."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._followers: dict[str, set[_Follower]] = {}
        self._closed = False

    def changed(self, game_id: str, seq: int) -> None:
        for follower in self._followers.get(game_id, ()):
            if seq > follower.seq:  # A change may be announced twice, or after a later one.
                follower.seq = seq
                follower.woken.set()

    def recheck(self) -> None:
        for followers in self._followers.values():
            for follower in followers:
                follower.recheck_at = 0
                follower.woken.set()

    def close(self) -> None:
        self._closed = True
        for followers in self._followers.values():
            for follower in followers:
                follower.end()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        game_id = followed_game(scope)
        if game_id is None:
            await self._app(scope, receive, send)
            return
        # Listening starts before Flask reads the game, so that no change falls between the two.
        follower = _Follower(ended=self._closed)
        self._followers.setdefault(game_id, set()).add(follower)
        try:
            start, body = await self._ask(scope, follower)
            if start["status"] == 200:
                headers = [header for header in start["headers"] if header[0] != b"content-length"]
                await send({**start, "headers": headers})
                await self._follow(scope, receive, send, follower)
                await send({"type": "http.response.body"})
            else:
                await send(start)
                await send({"type": "http.response.body", "body": body})
        finally:
            self._followers[game_id].remove(follower)
            if not self._followers[game_id]:
                del self._followers[game_id]

    async def _follow(self, scope: Scope, receive: Receive, send: Send, follower: _Follower) -> None:
        watching = asyncio.create_task(_end_on_disconnect(receive, follower))
        try:
            while not follower.ended:
                follower.woken.clear()
                await send({"type": "http.response.body", "body": event(follower.seq), "more_body": True})
                with suppress(TimeoutError):
                    async with asyncio.timeout(REPEAT_SECONDS):
                        await follower.woken.wait()
                if not follower.ended and _now() >= follower.recheck_at:
                    await self._ask(scope, follower)
        finally:
            watching.cancel()

    async def _ask(self, scope: Scope, follower: _Follower) -> tuple[Message, bytes]:
        """Flask's answer, which also brings the follower up to date or ends it."""
        messages: list[Message] = []

        async def no_body() -> Message:
            return {"type": "http.request"}

        async def keep(message: Message) -> None:
            messages.append(message)

        # Spread out, since every phone reconnects at once after a restart.
        follower.recheck_at = _now() + RECHECK_SECONDS * uniform(0.5, 1.5)
        await self._app(scope, no_body, keep)
        start, body = messages[0], b"".join(message.get("body", b"") for message in messages)
        if start["status"] == 200:
            follower.seq = max(follower.seq, int(body.removeprefix(b"data:")))
        else:
            follower.end()
        return start, body


def followed_game(scope: Scope) -> str | None:
    found = scope["method"] == "GET" and _STREAM.fullmatch(scope["path"])
    return found[1] if found else None


async def _end_on_disconnect(receive: Receive, follower: _Follower) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    follower.end()


def _now() -> float:
    return asyncio.get_running_loop().time()
