"""Every bot, by game and name."""

from collections.abc import Mapping
from random import Random

from companion.bots import five_crowns, solitaire, trio
from companion.bots.choice import Bot, Choice
from companion.bots.five_crowns import study as five_crowns_study
from companion.bots.solitaire import study as solitaire_study
from companion.bots.study import Study
from companion.bots.trio import study as trio_study
from companion.rules.engine import View
from companion.rules.fields import as_choice


def random_bot(view: View, rng: Random) -> Choice:
    return Choice(rng.choice(view.legal_moves()), "random")


# Each game's bots, weakest first, and what the simulator measures in it.
_GAMES = {
    "trio": (trio.BOTS, trio_study.STUDY),
    "five-crowns": (five_crowns.BOTS, five_crowns_study.STUDY),
    "solitaire": (solitaire.BOTS, solitaire_study.STUDY),
}

BOTS: Mapping[str, Mapping[str, Bot]] = {
    game: {**bots, "random": random_bot} for game, (bots, _) in _GAMES.items()
}
STUDIES: Mapping[str, Study] = {game: study for game, (_, study) in _GAMES.items()}
_LADDER = ("novice", "gentle", "baseline", "strong", "best")
# The bot that plays at each level. Solitaire has no rivals, and so no ladder.
LEVELS: Mapping[str, Mapping[str, str]] = {
    "trio": dict(zip(_LADDER, trio.BOTS, strict=True)),
    "five-crowns": dict(zip(_LADDER, five_crowns.BOTS, strict=True)),
    "solitaire": {"baseline": "greedy", "best": "expert"},
}


def find_bot(game: str, name: str) -> Bot:
    """One of the bots that come with the project. A name is never imported, so it may come from anyone."""
    bots = BOTS[as_choice(game, "game", BOTS)]
    return bots[as_choice(name, "bots", bots)]
