"""Finding a date in a line of text, however it is spelled."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

from babel.dates import get_month_names

from companion.exchange.importing.questions import Question, Reading, Remark, quoted
from companion.exchange.sheets.text import plain
from companion.rules.errors import Malformed

_LANGUAGES = ("en", "es", "ca", "pt", "fr", "it", "de", "nl")
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_ANY_YEAR = r"(?P<year>(?:19|20)?\d\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|o)?"
_MONTH = r"(?P<month>[a-z]{3,10})\.?"
_TIME = r"(?:(?:t|[, ]+(?:at |a las |- )?)(?P<hour>\d\d?)[:h](?P<minute>\d\d)(?::(?P<second>\d\d))?"
_TIME += r"(?: ?(?P<half>[ap])\.? ?m\b)?)?"
_SPELLINGS = [
    re.compile(rf"(?<!\d){spelling}(?!\d){_TIME}")
    for spelling in (
        rf"{_YEAR}[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)",
        rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_ANY_YEAR}",  # With dots, the day always comes first.
        rf"(?P<one>\d\d?)[-/](?P<other>\d\d?)[-/]{_ANY_YEAR}",
        rf"{_DAY}(?:\.? ?|[-/]| de | of ){_MONTH}(?:,? ?|[-/]| del? ){_YEAR}",
        rf"{_DAY}[-/ ]{_MONTH}[-/ ](?P<year>\d\d)(?!:)",
        rf"\b{_MONTH}[-/ ]{_DAY}(?:, ?|[-/ ]){_YEAR}",
        rf"{_YEAR}[-/ ]{_MONTH}[-/ ]{_DAY}",
        rf"{_YEAR}(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)",
    )
]
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")  # A spreadsheet's date that has lost its format.
_DAY_ZERO = datetime(1899, 12, 30)
_MONTHS_IN_A_YEAR = 12
_LONGEST_LINE = 400
_LAST_SHORT_YEAR = 68  # As POSIX reads two digits.


@dataclass(frozen=True, slots=True)
class When:
    at: datetime
    timed: bool


@cache
def _months() -> dict[str, int]:
    return {"sept": 9} | {
        plain(name).rstrip("."): number
        for language in _LANGUAGES
        for names in (
            get_month_names("wide", "stand-alone", language),
            get_month_names("abbreviated", "stand-alone", language),
        )
        for number, name in names.items()
    }


def _match(text: str) -> re.Match[str] | None:
    line = plain(text[:_LONGEST_LINE])
    for spelling in _SPELLINGS:
        for found in spelling.finditer(line):
            month = found.groupdict().get("month")
            if month is None or month.isdecimal() or month in _months():
                return found
    return None


def is_month(word: str) -> bool:
    return plain(word).rstrip(".") in _months()


def has_date(text: str) -> bool:
    return _match(text) is not None


class Dates:
    """Reads one file's dates. One that can only be day first, or month first, settles the others."""

    def __init__(self, texts: Iterable[str], reading: Reading) -> None:
        self._reading = reading
        self._orders = set()
        for found in filter(None, map(_match, texts)):
            if "one" in found.groupdict():
                if int(found["one"]) > _MONTHS_IN_A_YEAR:
                    self._orders.add("day-first")
                if int(found["other"]) > _MONTHS_IN_A_YEAR:
                    self._orders.add("month-first")

    def find(self, text: str) -> When | None:
        found = _match(text)
        if found is None:
            return None
        parts = found.groupdict()
        if "one" in parts:
            day, month = self._day_and_month(int(parts["one"]), int(parts["other"]), found[0])
        else:
            day, month = int(parts["day"]), _months().get(parts["month"]) or int(parts["month"])
        year = int(parts["year"])
        if year < 100:
            year += 2000 if year <= _LAST_SHORT_YEAR else 1900
        hour = int(parts["hour"] or 0)
        if parts["half"]:
            hour = hour % 12 + 12 * (parts["half"] == "p")
        try:
            at = datetime(year, month, day, hour, int(parts["minute"] or 0), int(parts["second"] or 0))
        except ValueError:
            raise Malformed("“%(text)s” is not a date in the calendar.", text=quoted(found[0])) from None
        return When(at, parts["hour"] is not None)

    def read(self, text: str) -> When:
        """For a cell that must hold a date."""
        if _SERIAL.fullmatch(text):
            seconds = round(float(text.replace(",", ".")) * timedelta(1).total_seconds())
            return When(_DAY_ZERO + timedelta(seconds=seconds), not text.isdecimal())
        if when := self.find(text):
            return when
        raise Malformed("“%(text)s” cannot be read as a date. Write it like 2026-11-14.", text=quoted(text))

    def _day_and_month(self, one: int, other: int, text: str) -> tuple[int, int]:
        if one == other or max(one, other) > _MONTHS_IN_A_YEAR:
            return max(one, other), min(one, other)
        if len(self._orders) == 1:
            (order,) = self._orders
        else:
            options = {"day-first": Remark("The day"), "month-first": Remark("The month")}
            asking = Remark("Which comes first in the date %(text)s?", text=quoted(text))
            order = self._reading.ask(Question("dates", asking, options))
        return (one, other) if order == "day-first" else (other, one)
