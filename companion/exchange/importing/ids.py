"""Ids for what comes from files. The same file always gives the same ids, which is why nothing doubles.

An id tells where a game came from by how it starts. Ids are global, so a copy in a second group of one
server ends in that group's mark; `original` takes the mark off again.
"""

import re
from collections.abc import Container
from hashlib import sha256

SHEET = "sheet-"
UNDATED = "undated-"  # A sheet with no date, which is filed under the day of its import.
BG_STATS = "bgstats-"
BGG = "bgg-"
NAMED = "named-"  # A player who is known by name alone.
OURS = ""

_MARK = re.compile(r"--[0-9a-f]{10}$")
_OF_A_SHEET = re.compile(rf"((?:{SHEET}|{UNDATED})[0-9a-f]{{20}})-([0-9a-f]{{12}})")
_LONGEST_ORIGINAL = 52  # Leaves room for a mark.


def _digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()


def made_from(source: str, *parts: object) -> str:
    return source + _digest(*parts)[:20]


def source_key(*parts: object) -> str:
    return _digest(*parts)[:12]


def with_source(content_id: str, key: str) -> str:
    """A sheet's game is known both by its scores and by the cells that they were read from."""
    return f"{content_id}-{key}"


def content_and_source(any_id: str) -> tuple[str, str | None]:
    found = _OF_A_SHEET.fullmatch(bare := original(any_id))
    return (found[1], found[2]) if found else (bare, None)


def source_of(any_id: str) -> str:
    return next(
        source for source in (SHEET, UNDATED, BG_STATS, BGG, NAMED, OURS) if any_id.startswith(source)
    )


def original(any_id: str) -> str:
    bare = _MARK.sub("", any_id)
    return bare if len(bare) <= _LONGEST_ORIGINAL else _digest(bare)[:_LONGEST_ORIGINAL]


def for_group(group_id: str, any_id: str, taken: Container[str]) -> str:
    """An id is kept if it is free, unless it is one that another group could make at any moment."""
    if any_id not in taken and (source_of(any_id) == OURS or _MARK.search(any_id)):
        return any_id
    return f"{original(any_id)}--{_digest(group_id)[:10]}"
