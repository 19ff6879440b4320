"""Setting up Five Crowns at a real table, and its rules as data for the phone."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from companion.rules.fields import Json, as_whole
from companion.rules.five_crowns.house import PLAYERS, HouseRules, Values, check_players, rank_name
from companion.rules.five_crowns.sheet import MOST_SEATS, Sheet, highest_score

# What the set-up screen offers, the usual value first. A set-up may hold any others.
JOKER_VALUES = (50, 25, 20, 30)
WILD_VALUES = (20, 15, 25)
FACE_VALUES = ((11, 12, 13), (10, 10, 10))


class FiveCrownsTable:
    def setup(self, options: Json, seats: int) -> dict[str, Any]:
        check_players(seats)
        dealer = as_whole(options.get("dealer", 0), "dealer", 0, seats - 1)
        return {"seats": seats, "dealer": dealer, **HouseRules.read(options).options()}

    def start(self, setup: Json) -> Sheet:
        return Sheet.blank(HouseRules.read(setup), setup["seats"], setup.get("dealer", 0))

    def facts(self, options: Json) -> dict[str, Any]:
        house = HouseRules.read(options)
        return {
            "opener": "dealer",
            "players": list(PLAYERS),
            "most_seats": MOST_SEATS,
            "doubtful": list(range(1, min(house.values.of_deck(wild)[-1] for wild in house.wilds))),
            "rounds": [
                {
                    "cards": wild,
                    "wild": rank_name(wild),
                    "most": highest_score(house.values, wild),
                }
                for wild in house.wilds
            ],
        }

    def variants(self) -> Iterator[Json]:
        offered = [Values(*choice) for choice in product(JOKER_VALUES, WILD_VALUES, FACE_VALUES)]
        for short, count_down, values in product((False, True), (False, True), offered):
            yield HouseRules(short, count_down, values).options()
