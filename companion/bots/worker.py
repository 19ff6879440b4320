"""Lets bots think in a process of their own, so that they never slow the server. It is sent only views."""

from random import Random

from companion import processes
from companion.bots.choice import Choice
from companion.bots.roster import find_bot
from companion.processes import WorkerLost
from companion.rules.engine import View

__all__ = ["Worker", "WorkerLost"]

_LONGEST_THOUGHT_SECONDS = 60


class Worker(processes.Worker):
    def choose(self, game: str, bot: str, view: View, seed: str | None = None) -> Choice:
        """With no seed, the bot's chance comes from the system and tells nothing of any deal."""
        return self.call(_choose, game, bot, view, seed, timeout=_LONGEST_THOUGHT_SECONDS)


def _choose(game: str, bot: str, view: View, seed: str | None) -> Choice:
    try:
        return find_bot(game, bot)(view, Random(seed))
    except Exception as error:  # Even a refusal is a fault here, and not the player's.
        raise RuntimeError(f"The {bot} bot failed.") from error
