"""A real `companion serve` on loopback, and a phone to talk to it. Typed, since benchmarks use them."""

import os
import re
import socket
import subprocess
import sys
from collections.abc import Mapping
from functools import partialmethod
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection
from json import dumps, loads
from pathlib import Path
from ssl import SSLContext
from types import SimpleNamespace
from typing import Any, Self
from urllib.parse import urlsplit

ROOT = Path(__file__).parent.parent


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    """Keeps its ports and data when it is killed and started again."""

    program: tuple[str, ...] = (sys.executable, "-m", "companion")
    process: "subprocess.Popen[str]"

    def __init__(self, data_dir: Path, *arguments: str, **environment: str) -> None:
        self.port = free_port()
        self.https_port = free_port()
        self.data_dir = data_dir
        self.arguments = (
            (*arguments, f"--https-port={self.https_port}") if "--https" in arguments else arguments
        )
        self.environment = {"COMPANION_DATA_DIR": str(data_dir), **environment}

    def start(self, root: Path = ROOT) -> Self:
        command = [*self.program, "serve", "--no-browser", "--host", "127.0.0.1", "--port", str(self.port)]
        self.process = subprocess.Popen(
            [*command, *self.arguments],
            cwd=root,
            env={**os.environ, **self.environment},
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        # The ports are open by the time that it has had its say.
        self.printed = ""
        for line in self.process.stdout or ():
            self.printed += line
            if "Ctrl-C" in line:
                self.invite = re.findall(r"https?://\S+", self.printed)[0]
                self.invite_path = urlsplit(self.invite).path
                return self
        raise RuntimeError("The server did not start.")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        if self.process.stdout:
            self.process.stdout.close()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()


class Phone:
    """Talks to a real server as Flask's test client does to an app, so that `tests.games` can drive it."""

    def __init__(
        self,
        server: Server,
        link: str | None = None,
        group_id: str | None = None,
        tls: SSLContext | None = None,
    ) -> None:
        self.server, self.group_id, self.tls = server, group_id, tls
        self.cookies: dict[str, str] = {}
        if link:
            assert self.get(link).status_code == 302

    def open(
        self,
        method: str,
        path: str,
        json: object = None,
        headers: Mapping[str, str] = {},
        body: bytes | None = None,
    ) -> HTTPResponse:
        """The response, with its body still to be read."""
        connection = (
            HTTPSConnection("127.0.0.1", self.server.https_port, timeout=30, context=self.tls)
            if self.tls
            else HTTPConnection("127.0.0.1", self.server.port, timeout=30)
        )
        sent = {"Cookie": "; ".join(map("=".join, self.cookies.items())), "Connection": "close", **headers}
        if json is not None:
            sent["Content-Type"] = "application/json"
        try:
            connection.request(method, path, body if json is None else dumps(json).encode(), sent)
            response = connection.getresponse()
        except BaseException:
            connection.close()
            raise
        for cookie in response.headers.get_all("Set-Cookie", ()):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        return response

    def request(self, method: str, path: str, **options: Any) -> SimpleNamespace:
        with self.open(method, path, **options) as response:
            text = response.read().decode(errors="replace")
        json = loads(text) if response.headers.get_content_type() == "application/json" else None
        return SimpleNamespace(status_code=response.status, headers=response.headers, text=text, json=json)

    get = partialmethod(request, "GET")
    put = partialmethod(request, "PUT")
    post = partialmethod(request, "POST")

    def follow(self, game_id: str, entries: bool = False) -> HTTPResponse:
        return self.open("GET", f"/games/{game_id}/stream{'?entries=1' if entries else ''}")


def next_event(stream: HTTPResponse) -> int | None:
    """The number in a stream's next event, or None once it has ended."""
    return next((int(line[5:]) for line in stream if line.startswith(b"data:")), None)
