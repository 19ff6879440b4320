"""A made-up home network. Nothing listens on it and nothing is sent to it."""

import ifaddr


def plug_in(monkeypatch, hostname="Kitchen.lan", **adapters):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    monkeypatch.setattr("platform.system", lambda: "Linux")
    monkeypatch.setattr("socket.gethostname", lambda: hostname)
