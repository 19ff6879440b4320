"""`companion export`: write the home group to a file."""

import shutil
from pathlib import Path
from tempfile import TemporaryFile

import click

from companion.exchange.export import MEDIA_TYPES, export
from companion.store.database.backup import Damaged
from companion.store.database.damage import damage_watch
from companion.store.groups.links import home_group
from companion.web.app import create_app


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option(
    "--format", "form", type=click.Choice(list(MEDIA_TYPES)), help="Otherwise as FILE ends, or JSON."
)
def command(file: Path, form: str | None) -> None:
    """Write the home group's games to FILE (- for standard output).

    JSON holds everything, and `companion import` reads it back. CSV and XLSX hold the results of real tables.
    """
    ending = file.suffix.lower().removeprefix(".")
    if ending and not form and ending not in MEDIA_TYPES:
        click.echo(f"A .{ending} file is written as JSON. To change this, use --format.", err=True)
    app = create_app()
    try:
        # An earlier export at FILE is not touched until this one is whole.
        with TemporaryFile() as whole, app.app_context():
            export(
                home_group(), form or (ending if ending in MEDIA_TYPES else "json"), whole, hidden_cards=True
            )
            whole.seek(0)
            with click.open_file(file, "wb") as target:
                shutil.copyfileobj(whole, target)
    except OSError as error:
        raise click.ClickException(f"{file} cannot be written: {error.strerror}.") from error
    try:
        with app.app_context():
            damage_watch().require_sound()  # Afterwards, since what can still be read is worth having.
    except Damaged as error:
        raise Damaged(f"The export was written, but may be incomplete. {error.message}") from error
    if str(file) != "-":
        click.echo(f"Wrote {click.format_filename(file)}.")
