"""How a player likes each game. Whoever runs the session keeps what was chosen."""

from companion.practice.answers import Form
from companion.practice.games import GAMES


def valid(kind: str, chosen: Form) -> dict[str, str]:
    offered = {"tips": ("on", "off"), **GAMES[kind].preferences}
    return {name: value for name, value in chosen.items() if value in offered.get(name, ())}


def in_force(kind: str, chosen: Form, *, beginner: bool) -> Form:
    usual = {name: values[0] for name, values in GAMES[kind].preferences.items()}
    return {**usual, "tips": "on" if beginner else "off", **valid(kind, chosen)}
