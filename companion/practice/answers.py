"""Reading the fields of a form or a tap."""

from collections.abc import Mapping, Sequence
from random import Random

from companion.rules.fields import as_whole

Form = Mapping[str, str]

_LONGEST_NUMBER = 12


def whole(form: Form, field: str, usual: int, low: int, high: int) -> int:
    text = form.get(field, "").strip() or str(usual)
    return as_whole(int(text) if _is_number(text) else text, field, low, high)


def number_in(form: Form, field: str) -> int | None:
    text = form.get(field, "")
    return int(text) if _is_number(text) else None


def first_seat(form: Form, names: Sequence[str], rng: Random) -> int:
    return (
        rng.randrange(len(names))
        if form.get("first") == "chance"
        else whole(form, "first", 0, 0, len(names) - 1)
    )


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= _LONGEST_NUMBER
