"""Options drawn at random, from all that a game allows."""

from companion.rules.five_crowns.house import RANKS, Wilds
from companion.rules.games import GAMES
from companion.rules.options import Points


def random_options(kind, rng):
    options = GAMES[kind].options
    chosen = rng.choice(list(options.mixes()))
    for option in options:
        if isinstance(option, Points) and rng.random() < 0.5:
            points = [rng.choice([0, 1, 10, 25, rng.randint(0, option.highest)]) for _ in option.parts or "1"]
            chosen[option.name] = points if option.parts else points[0]
        elif isinstance(option, Wilds) and rng.random() < 0.5:
            chosen[option.name] = rng.sample(RANKS, rng.randint(1, len(RANKS)))
        elif isinstance(option, Wilds):
            chosen |= {name: rng.random() < 0.5 for name in option.replaces}
    return chosen
