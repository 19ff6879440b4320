"""Draws every step of a guided hand."""

from collections.abc import Iterator

from markupsafe import Markup

from companion.practice.first_hand.lesson import FirstHand
from companion.practice.log import MemoryLog
from companion.practice.rendering import gettext
from companion.practice.scene import Scene
from companion.practice.session import Session
from companion.practice.timeline import Who
from companion.rules.games import PRACTICES
from companion.rules.practice import move_entry


def lesson_boards(kind: str, guide: FirstHand) -> Iterator[Markup]:
    _learner, *bots = guide.record["players"]
    setup = PRACTICES[kind].setup({**guide.record, "bots": [None, *["gentle"] * len(bots)]}, 1 + len(bots))
    people = [Who(name, colour) for colour, name in enumerate([gettext("You"), *bots])]
    session = Session("first-hand", kind, setup, people, MemoryLog(kind, setup))
    for step, lesson in enumerate(guide.lessons, 1):
        for move in lesson.after:
            session.log.append(move_entry(move), by_player=True)
        scene = session.scene(Scene.of_move(session.seq) if lesson.lingering else Scene.LATEST)
        form = {"pile": str(lesson.pile)}
        yield session.draw(scene, form, lesson=lesson, step=step, steps=len(guide.lessons)).html
