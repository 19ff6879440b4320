"""An XLSX file as rows. openpyxl reads its XML through defusedxml."""

import warnings
from collections.abc import Iterator
from datetime import datetime, time
from io import BytesIO
from zipfile import ZipFile

from openpyxl import load_workbook

from companion.exchange.importing import limits
from companion.exchange.sheets.cells import Page, Row
from companion.rules.errors import Malformed, Refusal


def read_workbook(data: bytes) -> list[Page]:
    try:
        _check_package(data)
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which hold no scores.
            return list(_pages(data))
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in zipfile, zlib, expat or openpyxl.
        raise Malformed("This workbook is damaged. Open it and save it again as XLSX or CSV.") from error


def _check_package(data: bytes) -> None:
    with ZipFile(BytesIO(data)) as package:
        # zipfile gives no more of a part than the size that is declared for it.
        if sum(part.file_size for part in package.infolist()) > limits.UNPACKED_MB * limits.MB:
            raise Malformed("This file unpacks to more than %(most)s MB.", most=limits.UNPACKED_MB)
        if not any(name.startswith("xl/") for name in package.namelist()):
            raise Malformed("This is not a kind of file that can be read. Save it as CSV or XLSX.")


def _pages(data: bytes) -> Iterator[Page]:
    workbook = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    room = limits.CELLS
    for tab in workbook.worksheets:
        tab.reset_dimensions()  # Some programs declare the wrong ones.
        rows = []
        for number, values in enumerate(tab.iter_rows(values_only=True), 1):
            room -= len(values) + 1
            if room < 0:
                raise Malformed("This sheet has too many cells.")
            if (row := Row.of(number, map(_text, values))).cells:
                rows.append(row)
        yield Page(tab.title, rows)


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return str(value.date()) if value.time() == time() else value.isoformat(" ", "seconds")
    return "" if value is None else str(value)
