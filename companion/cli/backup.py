"""`companion backup`: copy the whole database."""

import os
from pathlib import Path

import click

from companion.store.database.backup import back_up, new_file
from companion.web.settings import Settings


@click.command()
@click.argument("target", required=False, type=click.Path(path_type=str))
def command(target: str | None) -> None:
    """Copy the whole database. This is safe while serving.

    TARGET is a new file, or a folder to put one in. The default is `backups` in the data folder.
    """
    settings = Settings.from_environment()
    path = Path(target or settings.backups)
    if not target or target.endswith(("/", os.sep)) or path.is_dir():
        path = new_file(settings.database, path, "companion")
    back_up(settings.database, path)
    click.echo(path)
