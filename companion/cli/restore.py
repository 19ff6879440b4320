"""`companion restore`: put a backup in the database's place."""

from pathlib import Path

import click

from companion.store.database import Unusable, db
from companion.store.database.restore import restore
from companion.web import data_folder
from companion.web.app import create_app, load_blueprints
from companion.web.settings import Settings


@click.command()
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--empty", is_flag=True, help="Start again with no games, instead of from a backup.")
def command(file: Path | None, empty: bool) -> None:
    """Put a backup in the database's place. Stop the server first.

    FILE is checked before anything changes. The default is the last good backup. What the database held
    is kept in the folder of backups.
    """
    if file and empty:
        raise click.UsageError("Give either FILE or --empty.")
    settings = Settings.from_environment()
    backups = settings.database_backups
    source = None if empty else file or backups.last_good()
    if source is None and not empty:
        raise Unusable(f"There is no good backup in {backups.folder}. Name a FILE that is elsewhere.")
    data_folder.prepare(settings.data_dir)
    load_blueprints()  # Which declares every table, so that a restore knows those that are ours.
    kept = restore(backups, source)
    if empty:
        with create_app(settings, start_empty=True).app_context():
            db.engine.dispose()
    click.echo(f"Restored {source}." if source else "The database is now empty.")
    if kept:
        click.echo(f"What it held before is kept as {kept}.")
