"""Command-line flags, made from the options that the games declare."""

from collections.abc import Callable, Mapping
from typing import Any

import click

from companion.rules.options import OneOf, Option, Options, Points, Switch

_Command = Callable[..., None]


def option_flags(by_game: Mapping[str, Options]) -> Callable[[_Command], _Command]:
    """Passes each option to the command under its own name, as None unless it was given."""

    def add_flags(command: _Command) -> _Command:
        for title, options in reversed(list(by_game.items())):
            for option in reversed(list(options)):
                text = f"{title}: {option.help}{_default(option)}"
                flag = click.option(option.flag, option.name, default=None, help=text, **_how_to_read(option))
                command = flag(command)
        return command

    return add_flags


def given(flags: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in sorted(flags.items()) if value is not None}


def _how_to_read(option: Option) -> dict[str, Any]:
    if isinstance(option, Switch):
        return {"is_flag": True}
    if isinstance(option, OneOf):
        return {"type": click.Choice(option.choices)}
    if isinstance(option, Points):
        parts = {"nargs": len(option.parts), "metavar": " ".join(option.parts)} if option.parts else {}
        return {"type": click.IntRange(0, option.highest), **parts}
    return {"callback": lambda context, parameter, text: None if text is None else option.parse(text)}


def _default(option: Option) -> str:
    return f"  [default: {' '.join(option.arguments(option.usual)[1:])}]" if option.usual else ""
