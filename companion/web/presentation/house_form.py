"""Reads the fields of _house_values.html, and other numbers that arrive as text."""

import re
from typing import Any

from werkzeug.datastructures import MultiDict

from companion.rules.five_crowns.house import HouseRules, Values


def number(text: str) -> int | str:
    """Anything else stays text, for the rules to refuse by name."""
    return int(text) if re.fullmatch(r"\s*[0-9]{1,20}\s*", text, re.ASCII) else text


def read_values(form: MultiDict[str, str]) -> Values:
    """A field that is left out keeps its usual value. `wild` alone would mean the wild's rank."""
    options: dict[str, Any] = {
        option: number(form[field])
        for option, field in (("joker", "joker"), ("wild", "wild_value"))
        if field in form
    }
    if "face" in form:
        options["faces"] = [number(face) for face in form.getlist("face")]
    return HouseRules.read(options).values
