"""Trio's bots, weakest first. `reasons` lists what they can say about a move."""

from collections.abc import Mapping

from companion.bots.choice import Bot
from companion.bots.trio.expert import expert
from companion.bots.trio.simple import casual, memory, novice, sharp

BOTS: Mapping[str, Bot] = {
    "novice": novice,
    "casual": casual,
    "memory": memory,
    "sharp": sharp,
    "expert": expert,
}
