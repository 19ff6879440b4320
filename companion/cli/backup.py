"""`companion backup`: copy the whole database."""

import os
from pathlib import Path

import click

from companion.web.settings import Settings


@click.command()
@click.argument("target", required=False, type=click.Path(path_type=str))
def command(target: str | None) -> None:
    """Copy the whole database, and check the copy. This is safe while serving.

    TARGET is a new file, or a folder to put one in. The default is `backups` in the data folder.
    """
    backups = Settings.from_environment().database_backups
    path = Path(target or backups.folder)
    if not target or target.endswith(("/", os.sep)) or path.is_dir():
        path = backups.new_path("companion", path)
    click.echo(backups.make(path))
