"""`companion import`: bring games in from a file."""

import json
import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from typing import BinaryIO

import click

from companion.exchange.importing import limits
from companion.exchange.importing.apply import carry_out
from companion.exchange.importing.names import NEW
from companion.exchange.importing.plan import Arrival, Plan, plan_import
from companion.exchange.importing.questions import Question, Reading
from companion.exchange.sheets.text import ENCODINGS
from companion.rules.errors import Refusal
from companion.rules.trio.basics import MODES
from companion.store.groups.links import home_group
from companion.web.app import create_app

_GAMES_LISTED = 20


def _answers(flag: str, choices: Sequence[str], help: str) -> click.Option:
    return click.Option([f"--{flag}"], type=click.Choice(choices), help=help)


_ANSWERS = [
    _answers("scores", ["hands", "running"], "What a sheet's cells hold, where it could be either."),
    _answers("blanks", ["zero", "absent"], "What an empty cell means."),
    _answers("trust", ["rounds", "totals"], "Which to believe when a total does not add up."),
    _answers("dates", ["day-first", "month-first"], "How to read 03/04/2026."),
    _answers("partial", ["finished", "abandoned"], "How a sheet with fewer than 11 rounds ended."),
    _answers("encoding", ENCODINGS, "For text that is not Unicode."),
    _answers("mode", MODES, "How the Trio plays in a BG Stats file were played."),
    _answers("alike", ["same", "different"], "Whether a game that looks like a stored one is that game."),
    _answers("clash", ["stored", "file"], "Which value wins when an entry clashes with a stored one."),
    _answers("unfit", ["skip"], "Leave out the games and entries that cannot be taken."),
]


@click.command(params=list(_ANSWERS))
@click.argument("file", type=click.File("rb"))
@click.option("--dry-run", is_flag=True, help="Show what would come in, and store nothing.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--date", metavar="2026-11-14", help="The date of sheets that have none. Otherwise, today.")
@click.option(
    "--player",
    "players",
    metavar="WRITTEN=PLAYER",
    multiple=True,
    help="Who a name in the file is. With nothing after =, someone new.",
)
def command(
    file: BinaryIO, dry_run: bool, as_json: bool, players: Sequence[str], **flags: str | None
) -> None:
    """Bring the games in FILE (- for standard input) into the home group: all of them, or none.

    FILE is a score sheet (CSV, XLSX or text), a BG Stats backup or play, or a file that this app saved.
    """
    if file.seekable():
        limits.check_size(file.seek(0, os.SEEK_END), limits.FILE_MB)
        file.seek(0)
    data = file.read(limits.FILE_MB * limits.MB + 1)
    reading = Reading({flag: answer for flag, answer in flags.items() if answer} | _pairs(players))
    with create_app().app_context():
        try:
            plan = plan_import(home_group().id, data, reading)
        except Refusal:
            _stop_to_ask(reading)  # The refusal may only follow from a stand-in answer.
            raise
        _stop_to_ask(reading)
        if plan.problem:
            raise plan.problem
        notes = _notes(plan, reading)
        if not dry_run:
            carry_out(plan)
    for note in notes:
        click.echo(note, err=True)
    if as_json:
        games = [
            {"game": new.game.kind, "players": new.names, "totals": new.totals, "winners": new.winners}
            for new in plan.arrivals
        ]
        click.echo(json.dumps({"games": games, "skipped": reading.skipped + plan.known}))
        return
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A terminal may lack the letters of a name.
    for arrival in plan.arrivals[:_GAMES_LISTED]:
        click.echo(_line(arrival))
    click.echo(
        f"{'Would import' if dry_run else 'Imported'}: {len(plan.arrivals)}. "
        f"Already here: {plan.known}. Left out: {reading.skipped}."
    )


def _pairs(players: Sequence[str]) -> dict[str, str]:
    if any("=" not in pair for pair in players):
        raise click.BadParameter("Write it like Sam=Samuel.", param_hint="--player")
    pairs = (pair.rpartition("=") for pair in players)
    return {f"player:{written.strip().casefold()}": player.strip() or NEW for written, _, player in pairs}


def _flags(question: Question) -> str:
    return " or ".join(f"--{question.topic} {value} ({label})" for value, label in question.options.items())


def _stop_to_ask(reading: Reading) -> None:
    if questions := reading.unanswered[:_GAMES_LISTED]:
        asked = "\n".join(f"{question.text}\n  Answer with {_flags(question)}." for question in questions)
        raise click.ClickException(f"{asked}\nNothing was imported.")


def _notes(plan: Plan, reading: Reading) -> list[str]:
    """Whatever was assumed, with the flag that changes it."""
    notes = list(reading.remarks)
    if not plan.arrivals:
        return notes
    for question in reading.asked.values():
        if question.default and question.topic not in reading.answers:
            taken = question.options[question.default]
            notes.append(f"{question.text} Taken as: {taken}. To change this, use --{question.topic}.")
    if reading.undated and "date" not in reading.answers:
        notes.append("A sheet with no date is filed under today. To change this, use --date.")
    for match in plan.matches:
        if (name := plan.names.holder(match.written).name) != match.written.name:
            notes.append(f"{match.written.name} is taken to be {name}. To change this, use --player.")
    return notes


def _line(arrival: Arrival) -> str:
    totals = arrival.totals or [None] * len(arrival.names)
    seats = (
        name if total is None else f"{name} {total}"
        for name, total in zip(arrival.names, totals, strict=True)
    )
    ending = f"won by {' and '.join(arrival.winners)}" if arrival.winners else arrival.result.status
    return f"{arrival.game.played_at:%Y-%m-%d}  {arrival.game.kind}  {', '.join(seats)}  ({ending})"
