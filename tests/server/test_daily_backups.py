import shutil
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from companion.server import daily_backups
from companion.server.daily_backups import DailyBackups
from tests.games import start


@pytest.fixture
def next_day(monkeypatch):
    days = [date(2026, 11, 1)]
    monkeypatch.setattr(daily_backups, "date", SimpleNamespace(today=lambda: days[-1]))
    return lambda: days.append(days[-1] + timedelta(days=1))


@pytest.fixture
def kept(tmp_path):
    return lambda: set((tmp_path / "data/backups").glob("*"))


@pytest.mark.both_databases
def test_there_is_one_backup_for_each_day_with_a_change(app, member, next_day, kept):
    backups = DailyBackups(app)
    backups.make_if_due()
    assert kept() == set()
    start(member)
    backups.note_write()
    backups.make_if_due()
    (first,) = kept()
    start(member)
    backups.note_write()
    backups.make_if_due()
    assert kept() == {first}
    backups.make()
    (evening,) = kept()
    assert evening != first
    next_day()
    backups.make_if_due()
    assert kept() == {evening}
    start(member)
    next_day()
    DailyBackups(app).make_if_due()
    assert len(kept()) == 2


def test_only_its_own_oldest_backups_are_deleted(app, member, configure, next_day, kept):
    configure(daily_backups=2)
    start(member)
    DailyBackups(app).make()
    (oldest,) = kept()
    by_hand = shutil.copy(oldest, oldest.with_name("daily-2020-01-01-000000.sqlite3"))
    for _ in range(2):
        next_day()
        start(member)
        DailyBackups(app).make()
    assert (len(kept()), by_hand in kept(), oldest in kept()) == (3, True, False)


def test_a_damaged_database_pushes_out_no_good_backup(app, member, configure, next_day, kept, caplog):
    configure(daily_backups=1)
    start(member)
    DailyBackups(app).make()
    (good,) = kept()
    app.config["SETTINGS"].sqlite_file.write_bytes(b"")
    next_day()
    DailyBackups(app).make()
    assert (kept(), f"last good backup is {good}" in caplog.text) == ({good}, True)
