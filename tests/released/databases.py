"""Puts a release's database where the app will look for it, as that release left it."""

import shutil
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, insert, select, text

from companion.store.database.schema import MIGRATIONS
from companion.web.settings import Settings

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))


def put_in_place(sqlite_file):
    settings = Settings.from_environment()
    settings.data_dir.mkdir(parents=True)
    if settings.database_url:
        _copy_to_postgresql(sqlite_file, settings.database_url)
    else:
        shutil.copy(sqlite_file, settings.data_dir / "companion.sqlite3")


def _copy_to_postgresql(sqlite_file, url):
    source, target = (
        create_engine(f"sqlite:///{sqlite_file.as_uri()}?immutable=1&uri=true"),
        create_engine(url),
    )
    with source.connect() as reading, target.begin() as writing:
        writing.execute(text("DROP SCHEMA public CASCADE; CREATE SCHEMA public"))
        config = Config(attributes={"connection": writing})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, reading.scalar(text("SELECT version_num FROM alembic_version")))
        tables = MetaData()
        tables.reflect(writing, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            if rows := reading.execute(select(table)).mappings().all():
                writing.execute(insert(table), rows)
    source.dispose()
    target.dispose()
