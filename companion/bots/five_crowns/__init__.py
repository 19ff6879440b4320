"""The Five Crowns bots, weakest first. `reasons` lists what they can say about a move."""

from companion.bots.choice import Bot
from companion.bots.five_crowns.expert import expert
from companion.bots.five_crowns.simple import casual, greedy, novice, sharp

BOTS: dict[str, Bot] = {
    "novice": novice,
    "casual": casual,
    "greedy": greedy,
    "sharp": sharp,
    "expert": expert,
}
