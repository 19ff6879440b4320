"""What the real table and the engine both know about Trio: options, deals, teams, links and wins."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any, Self

from companion.rules.errors import Illegal
from companion.rules.fields import Json
from companion.rules.options import N_, OneOf, Options, Switch

NUMBERS = range(1, 13)
COPIES = 3
SEVEN = 7
TRIOS_TO_WIN = 3
LINKS = tuple((low, high) for low, high in combinations(NUMBERS, 2) if SEVEN in (low + high, high - low))

_ORIGINAL = "nana"  # The name under which the game was first printed.
_WAYS_TO_WIN = {
    "simple": ("three", "sevens"),
    "spicy": ("linked", "sevens"),
    _ORIGINAL: ("three", "linked", "sevens"),
}
MODES = tuple(_WAYS_TO_WIN)

# By the number of players.
_HAND_SIZES = {3: 9, 4: 7, 5: 6, 6: 5}
_TEAM_HAND_SIZES = {4: 9, 6: 6}
_ORIGINAL_HAND_SIZES = {2: 10, 3: 8, 4: 7, 5: 6}
_ORIGINAL_NUMBERS = {2: range(1, 11), 3: range(1, 12)}

OPTIONS = Options(
    OneOf(
        name="mode",
        label=N_("How to win"),
        labels={"simple": N_("Simple"), "spicy": N_("Spicy"), _ORIGINAL: N_("Original")},
        notes={
            "simple": N_("Any three trios win, or the 7s."),
            "spicy": N_("Two linked trios win, or the 7s."),
            _ORIGINAL: N_("Three trios, two linked trios or the 7s win. For 2 to 5 players."),
        },
        help="how to win. The original rules, for 2 to 5, are nana.",
        usual="simple",
        prominent=True,
    ),
    Switch(
        name="teams",
        label=N_("Sides"),
        labels=(N_("Each alone"), N_("Teams")),
        note=N_("For 4 or 6 players. Partners sit opposite."),
        phrases=("", N_("in teams")),
        help="those who sit opposite are partners.",
        prominent=True,
        only_with=("mode", ("simple", "spicy")),
    ),
)


@dataclass(frozen=True, slots=True)
class Variant:
    """One field for each option."""

    mode: str = "simple"
    teams: bool = False

    @classmethod
    def read(cls, options: Json) -> Self:
        variant = cls(**OPTIONS.read(options))
        if variant.teams and variant.mode == _ORIGINAL:
            raise Illegal("The original rules have no teams.")
        return variant

    def options(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def name(self) -> str:
        """Games with the same name are fair to compare."""
        return "-".join(OPTIONS.variant_words(self.options()))

    @property
    def hand_sizes(self) -> dict[int, int]:
        """Cards in each hand, for each number of players who can play."""
        if self.mode == _ORIGINAL:
            return _ORIGINAL_HAND_SIZES
        return _TEAM_HAND_SIZES if self.teams else _HAND_SIZES

    def check_players(self, players: int) -> None:
        if players in self.hand_sizes:
            return
        if self.mode == _ORIGINAL:
            raise Illegal("The original rules need 2 to 5 players.")
        if players in _HAND_SIZES:
            raise Illegal("Teams need 4 or 6 players.")
        if players in _ORIGINAL_HAND_SIZES:
            raise Illegal("Trio needs 3 to 6 players. Two can play by the original rules.")
        raise Illegal("Trio needs 3 to 6 players.")

    def numbers(self, players: int) -> range:
        """The numbers that are dealt. The original rules leave the highest out at a small table."""
        return _ORIGINAL_NUMBERS.get(players, NUMBERS) if self.mode == _ORIGINAL else NUMBERS

    def centre_size(self, players: int) -> int:
        return len(self.numbers(players)) * COPIES - players * self.hand_sizes[players]

    def sides(self, players: int) -> tuple[tuple[int, ...], ...]:
        """The seats that pool their trios, by lowest seat. Partners sit opposite."""
        count = players // 2 if self.teams else players
        return tuple(tuple(range(first, players, count)) for first in range(count))

    @property
    def ways_to_win(self) -> tuple[str, ...]:
        return _WAYS_TO_WIN[self.mode]

    @property
    def links_win(self) -> bool:
        return "linked" in _WAYS_TO_WIN[self.mode]

    @property
    def three_win(self) -> bool:
        return "three" in _WAYS_TO_WIN[self.mode]

    def won_by(self, trios: Collection[int]) -> str | None:
        """Why a side that holds these trios has won, if it has. The 7s come first, then a link."""
        if SEVEN in trios:
            return "sevens"
        if self.links_win and any(low in trios and high in trios for low, high in LINKS):
            return "linked"
        return "three" if len(trios) >= TRIOS_TO_WIN and self.three_win else None
