"""Gives each pile a set of stock cards that closes it, with no card given twice."""

_MOST_STEPS = 6000
_MOST_DETOURS = 30


class _Options:
    """One pile's sets, smallest first. A selection of them is the bits of an integer, for speed."""

    def __init__(self, sets: list[int], stock_size: int) -> None:
        self._sets = sets
        # Each column of this table says which of the sets hold one card.
        table = "".join([f"{cards:0{stock_size}b}" for cards in reversed(sets)])
        self._holding = {
            1 << card: int(table[stock_size - 1 - card :: stock_size], 2) for card in range(stock_size)
        }

    def first(self, selection: int) -> int:
        return self._sets[(selection & -selection).bit_length() - 1]

    def avoiding(self, selection: int, cards: int) -> int:
        while cards:
            selection &= ~self._holding[cards & -cards]
            cards &= cards - 1
        return selection


class Packing:
    def __init__(self, closings: dict[int, list[int]], stock_size: int) -> None:
        """`closings` has the sets for each pile, smallest first."""
        self._options = {pile: _Options(sets, stock_size) for pile, sets in closings.items()}
        self._selections = {pile: (1 << len(sets)) - 1 for pile, sets in closings.items()}
        self._stock_size = stock_size
        self._steps = 0

    def plan(self) -> dict[int, int] | None:
        """One set for each pile, if a way is found. Each call may use half of the steps that are left."""
        limit = (self._steps + _MOST_STEPS) // 2
        for detours in range(_MOST_DETOURS):
            plan = self._search(dict(self._selections), self._stock_size, detours)
            if plan is not None or self._steps >= limit:
                break
        return plan

    def give_up_neediest(self) -> None:
        selections = self._selections
        del selections[max(selections, key=lambda pile: (self._needs(pile, selections), -selections[pile]))]

    def _needs(self, pile: int, selections: dict[int, int]) -> int:
        return self._options[pile].first(selections[pile]).bit_count()

    def _search(self, selections: dict[int, int], cards_left: int, detours: int) -> dict[int, int] | None:
        """Serves the pile with the least choice first. Each set that is passed over is a detour."""
        self._steps += 1
        if not selections:
            return {}
        if not all(selections.values()) or sum(self._needs(p, selections) for p in selections) > cards_left:
            return None
        pile = min(selections, key=lambda pile: selections[pile].bit_count())
        untried = selections.pop(pile)
        while untried and detours >= 0:
            cards = self._options[pile].first(untried)
            others = {other: self._options[other].avoiding(sets, cards) for other, sets in selections.items()}
            plan = self._search(others, cards_left - cards.bit_count(), detours)
            if plan is not None:
                return {pile: cards, **plan}
            untried &= untried - 1
            detours = detours - 1 if self._steps < _MOST_STEPS else -1
        return None
