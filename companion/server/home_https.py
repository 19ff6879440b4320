"""Keeps the server's certificate in step with this computer's addresses."""

import ssl
from datetime import date
from pathlib import Path

from companion.server.certificates import Authority, is_at_home
from companion.store.database import Unusable
from companion.web.access.network import Site


class HomeHttps:
    def __init__(self, folder: Path, site: Site) -> None:
        if not any(map(is_at_home, site.addresses)):
            raise Unusable(
                f"--https is for home networks, and {site.addresses[0]} is not on one. Use a TLS proxy there."
            )
        self._site = site
        self._vouched: object = None
        self.authority = Authority(folder)
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.refresh()

    def refresh(self) -> None:
        """Each day too, so that a server which is never restarted does not outlive its certificate."""
        own = (*self._site.addresses, self._site.name, "localhost", "127.0.0.1")
        hosts = list(dict.fromkeys(host for host in own if host and is_at_home(host)))
        if self._vouched != (hosts, date.today()):
            self.authority.vouch(self.context, hosts)
            self._vouched = (hosts, date.today())
