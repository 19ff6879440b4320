"""Keeps the server listening on Windows.

There, asyncio's usual loop closes the listening socket for good when a phone drops a connection that is
still being accepted (CPython issue 93821). The selector loop does not, but it fails once it watches more
than 512 sockets, so connections past that are turned away.
"""

import asyncio
import socket
import sys
from collections.abc import Callable
from typing import Any, ClassVar
from weakref import WeakSet

MOST_CONNECTIONS = 500


def loop_factory() -> Callable[[], asyncio.AbstractEventLoop] | None:
    return asyncio.SelectorEventLoop if _is_windows() else None


def fit_for_the_loop(listener: socket.socket) -> socket.socket:
    return _LimitedListener(fileno=listener.detach()) if _is_windows() else listener


def _is_windows() -> bool:
    return sys.platform == "win32"


class _LimitedListener(socket.socket):
    _accepted: ClassVar[WeakSet[socket.socket]] = WeakSet()  # One loop watches HTTP and HTTPS together.

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        if sum(other.fileno() != -1 for other in self._accepted) >= MOST_CONNECTIONS:
            connection.close()
            raise ConnectionAbortedError  # Which the loop takes as nothing to accept.
        self._accepted.add(connection)
        return connection, address
