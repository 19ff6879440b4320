"""Trio on the phone. Its result is what a real table would have recorded."""

from dataclasses import replace

from companion.rules.practice import PracticeRules
from companion.rules.result import Result
from companion.rules.trio.basics import OPTIONS
from companion.rules.trio.play import ENGINE
from companion.rules.trio.state import TrioState
from companion.rules.trio.table import TrioTable
from companion.rules.trio.view import Reveal


def _result(state: TrioState) -> Result:
    view = state.view(0)
    reveals = (event for event in view.history if isinstance(event, Reveal))
    taken = {reveal.number: reveal.seat for reveal in reveals if reveal.result == "trio"}
    blank = TrioTable().start({"seats": len(view.hand_sizes), **view.variant.options()})
    return replace(blank, taken=taken).result()


TRIO = PracticeRules(ENGINE, (*OPTIONS.names, "first", "hands", "centre"), _result)
