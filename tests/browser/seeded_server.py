"""A server whose practice games are the same in every run, there and in the engine that it serves."""

import shutil

from tests.serving import ROOT, Server

# Added to the ends of the copied modules, which the engine's bundle is made from too.
SEEDING = {
    "dealing.py": """
_deal, _deal_again = deal, deal_again
def deal(kind, answers, rng):
    return _deal(kind, answers, Random(1))
def deal_again(kind, setup, names, rng):
    return _deal_again(kind, setup, names, Random(repr(setup)))
""",
    "session.py": """
import re
_init, _choose = Session.__init__, choose
Session.__init__ = lambda self, *given, seed=None, **more: _init(self, *given, seed=seed or "1", **more)
def choose(kind, bot, view, seed):
    # A hint is seeded with the game's id.
    return _choose(kind, bot, view, re.sub("^[0-9a-f]{16,}", "", seed))
""",
}


class SeededServer(Server):
    """Runs from a copy of the source, which a test may edit to make a new release."""

    def __init__(self, folder):
        super().__init__(folder / "served")
        self.root = folder / "source"
        for name in ("companion", "templates", "static"):
            shutil.copytree(ROOT / name, self.root / name)
        for name, addition in SEEDING.items():
            with (self.root / "companion/practice" / name).open("a", encoding="utf-8") as module:
                module.write(addition)

    def start(self):
        return super().start(self.root)
