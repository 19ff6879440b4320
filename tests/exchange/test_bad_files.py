"""Whatever a file holds, it gives games or a refusal, and quickly if it is too large."""

import json
from contextlib import suppress
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.exchange.formats.detect import read_file
from companion.exchange.importing import limits
from companion.exchange.importing.apply import apply_plan
from companion.exchange.importing.plan import plan_import
from companion.exchange.importing.questions import Reading
from companion.rules.errors import Malformed, Refusal
from companion.store.groups import links
from tests.files import (
    SHEETS,
    as_bytes,
    as_csv,
    as_xlsx,
    backup,
    exported,
    paper_rows,
    read,
    sample,
    turned,
    waiting,
)
from tests.games import score, trio
from tests.past import put

WORDS = "Total|Round|Round 1|Player|Date|Game|Game 1|Score|Ana|Luis|Ana 5|Luis 0|3/4/2026|"
MARKS = '0 5 28 999 1 2 3 4 J K - x 9+ " ² \0'
CELLS = st.sampled_from([*WORDS.split("|"), *MARKS.split()]) | st.text(max_size=4)
ANSWERS = st.fixed_dictionaries(
    {},
    optional={
        "scores": st.sampled_from(["hands", "running"]),
        "blanks": st.just("absent"),
        "trust": st.just("totals"),
        "partial": st.just("abandoned"),
        "date": CELLS,
    },
)
VALUES = st.sampled_from(
    [
        None,
        True,
        -1,
        0,
        1,
        5,
        10**30,
        2.5,
        float("nan"),
        "",
        "x",
        "\ud800\0",
        "undo",
        "join",
        "trio",
        [],
        [[]],
        {},
    ]
)
QUICK = settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])


def read_or_refuse(file, answers=None):
    try:
        read_file(as_bytes(file), Reading(answers or {}))
    except Refusal as refusal:
        assert str(refusal).endswith(".")


@QUICK
@given(st.lists(st.lists(CELLS, max_size=5), max_size=7), st.sampled_from(",;\t "), ANSWERS)
def test_any_cells(rows, gap, answers):
    read_or_refuse("\n".join(map(gap.join, rows)), answers)


@QUICK
@given(
    st.lists(st.tuples(st.integers(0, 11), st.integers(0, 4), CELLS), max_size=6),
    st.booleans(),
    st.booleans(),
    ANSWERS,
)
def test_a_sheet_with_any_cells_changed(changes, running, down, answers):
    rows = paper_rows(running=running)
    for row, column, cell in changes:
        rows[row][column] = cell
    read_or_refuse("\n".join(",".join(map(str, row)) for row in (turned(rows) if down else rows)), answers)


@QUICK
@given(
    st.sampled_from([*map(sample, SHEETS), as_xlsx(Game=paper_rows())]), st.integers(0), st.binary(max_size=6)
)
def test_any_damage_to_the_bytes(file, at, damage):
    at %= len(file)
    read_or_refuse(file[:at] + damage + file[at + len(damage) :])


def places_in(value):
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], list | dict):
            yield from places_in(value[key])


@pytest.fixture
def json_files(store, group_id):
    put(group_id, [score(1, 0, 5), {"kind": "join", "round": 2, "seat": 2}], ["Ana", "Luis", "Pepe"], seats=2)
    put(group_id, [trio(7, 1)], kind="trio")
    stuck = waiting(group_id, [score(1, 0, 5), score(1, 0, 9), {"kind": "join", "round": 1, "seat": 4}])
    return [json.dumps(backup()), exported(group_id), json.dumps(stuck)]


@settings(QUICK, max_examples=60)
@given(st.integers(0, 2), st.integers(0, 999), VALUES)
def test_json_with_any_value_changed_is_stored_or_refused(json_files, which, at, value):
    file = json.loads(json_files[which])
    places = list(places_in(file))
    holder, key = places[at % len(places)]
    holder[key] = value
    with suppress(Refusal):
        apply_plan(plan_import(links.new_group().id, as_bytes(file), Reading()))


def test_our_spreadsheet_with_any_cell_changed(json_files, group_id):
    rows = [line.split(",") for line in exported(group_id, "csv").decode().splitlines()]
    for row in (0, -4, -1):
        for column in range(len(rows[row])):
            for cell in ("", "x", "99999", "{}"):
                changed = [list(line) for line in rows]
                changed[row][column] = cell
                read_or_refuse("\n".join(map(",".join, changed)))


def packed(**parts):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (lambda: b"1,2\n" * limits.MB, "1 MB at most"),
        (lambda: b'{"plays":"' + b"x" * 3 * limits.MB, "2 MB at most"),
        (lambda: packed(**{"xl/worksheets/sheet1.xml": b"0" * 5 * limits.MB}), "unpacks to more than 4 MB"),
        (lambda: packed(**{"content.xml": "<sheet/>"}), "Save it as CSV or XLSX"),
        (lambda: as_xlsx(Wide=[[None] * 999 + [1]] * 20), "too many cells"),
        (lambda: as_csv([[1] * 100] * 200), "too many cells"),
        (lambda: "[" * 100_000, "too many parts"),
        (lambda: '{"plays": [', "cut short at line 1"),
        (lambda: '{"game": "trio"}', "neither Table Companion nor BG Stats"),
    ],
)
def test_a_file_past_a_limit_is_refused_by_name(monkeypatch, file, cause):
    for limit, value in {"SHEET_MB": 1, "FILE_MB": 2, "UNPACKED_MB": 4, "CELLS": 10_000}.items():
        monkeypatch.setattr(limits, limit, value)
    with pytest.raises(Malformed, match=cause):
        read(file())


def test_a_workbook_may_not_define_xml_entities():
    with ZipFile(BytesIO(as_xlsx(Game=paper_rows()))) as workbook:
        parts = {name: workbook.read(name) for name in workbook.namelist()}
    assert read(packed(**parts))
    tab = "xl/worksheets/sheet1.xml"
    parts[tab] = b'<!DOCTYPE x [<!ENTITY n "28">]>' + parts[tab].replace(b">28<", b">&n;<")
    with pytest.raises(Malformed, match="damaged"):
        read(packed(**parts))
