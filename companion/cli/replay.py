"""`companion replay`: check a record and say how its game stands."""

import json
from collections.abc import Sequence
from typing import Any, BinaryIO

import click

from companion.cli._records import record_in
from companion.rules.five_crowns.house import rank_name
from companion.rules.record import replay

# These open the summary as a sentence; whatever else a game reports is listed after them.
_IN_HEADLINE = ("winners", "turn")
_BY_SEAT = ("trios", "totals", "scores")


@click.command(short_help="Replay a game record and print how it stands.")
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(file: BinaryIO, as_json: bool) -> None:
    """Replay the game record in FILE (- for standard input) and print how it stands."""
    record = record_in(file)
    state = replay(record)
    if as_json:
        click.echo(json.dumps(state.summary()))
        return
    names = [_printable(name) for name in record["players"]]
    if state.outcome is None:
        click.echo("A shuffle is due." if state.turn is None else f"{names[state.turn]} is to move.")
    else:
        click.echo(f"{' and '.join(names[seat] for seat in state.outcome.winners) or 'Nobody'} won.")
    click.echo(f"Moves: {len(record['moves'])}")
    for key, value in state.summary().items():
        if key not in _IN_HEADLINE and value is not None:
            click.echo(
                f"{key.replace('_', ' ').capitalize()}: {_in_words(key, value, names)}".replace(" \n", "\n")
            )


def _printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in name)


def _in_words(key: str, value: Any, names: Sequence[str]) -> str:
    """Seats become names, and ranks are as on the cards."""
    if value is None or value == []:
        return "none"
    if key in _BY_SEAT:
        return ", ".join(
            f"{name} {_in_words('', own, names)}" for name, own in zip(names, value, strict=True)
        )
    if isinstance(value, dict):
        parts = (f"{part.replace('_', ' ')}: {_in_words(part, item, names)}" for part, item in value.items())
        return "\n  " + "; ".join(parts)
    if isinstance(value, list):
        return " ".join(_in_words("", item, names) for item in value)
    return names[value] if key == "went_out" else rank_name(value) if key == "wild" else str(value)
