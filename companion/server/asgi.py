"""The shapes of ASGI, in which the layers around Flask speak."""

from collections.abc import Awaitable, Callable
from typing import Any

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]


def body_length(scope: Scope) -> int:
    """As the request declares it."""
    return int(dict(scope["headers"]).get(b"content-length", 0))
