"""The bots below the expert. None of them counts cards or watches the other players."""

from random import Random

from companion.bots.choice import Choice
from companion.bots.five_crowns import reasons
from companion.bots.five_crowns.knowledge import Knowledge, one_short
from companion.rules.five_crowns.cards import Card, is_wild, value_of, without
from companion.rules.five_crowns.solver import split_wilds
from companion.rules.five_crowns.view import CrownsView

_WORTH_TAKING = 7  # Points. `sharp` prefers the stock to a smaller saving.
_PAIRED_SHARE = 0.5  # What `sharp` counts of a loose card that is one short of a meld.


def novice(view: CrownsView, rng: Random) -> Choice:
    """Overlooks most cards that would meld."""
    return _overlooking(Knowledge.of(view), rng, misses_top=0.9, misses_draw=0.9)


def casual(view: CrownsView, rng: Random) -> Choice:
    """Overlooks about half the cards that would meld."""
    return _overlooking(Knowledge.of(view), rng, misses_top=0.6, misses_draw=0.5)


def greedy(view: CrownsView, rng: Random) -> Choice:
    """The baseline: it takes the discard only if that lowers its best penalty, and discards to the lowest."""
    known = Knowledge.of(view)
    if known.round.has_drawn:
        return reasons.discard_lowest(known)
    return reasons.take(known) if reasons.top_helps(known) else reasons.draw(known)


def sharp(view: CrownsView, rng: Random) -> Choice:
    """Keeps wilds and cards that are one short of a meld, and is not tempted by a small saving."""
    known = Knowledge.of(view)
    wild, now = known.round.wild, known.solve(known.hand)
    if known.round.last_turns:
        return greedy(view, rng)
    if not known.round.has_drawn:
        after = known.solve((*known.hand, known.top))
        saving = after.melds and now.score - after.score >= _WORTH_TAKING
        return (
            reasons.take(known)
            if after.goes_out or saving or is_wild(known.top, wild)
            else reasons.draw(known)
        )
    if now.goes_out:
        return reasons.discard_lowest(known)
    loose, _wilds = split_wilds((*now.left, *filter(None, [now.discard])), wild)

    def burden(card: Card) -> float:
        paired = any(one_short(card, other, wild) for other in without(tuple(loose), card))
        return value_of(card, wild, known.values) * (_PAIRED_SHARE if paired else 1)

    return reasons.discard(known, max(loose, key=burden))


def _overlooking(known: Knowledge, rng: Random, misses_top: float, misses_draw: float) -> Choice:
    """Plays like a bot that overlooks some cards that would meld. It never discards a wild."""
    if known.round.has_drawn:
        return _discard(known, rng, misses_draw)
    if is_wild(known.top, known.round.wild):
        return reasons.take(known)
    melds = known.top in sum(known.solve((*known.hand, known.top)).melds, ())
    if reasons.top_helps(known) and not (melds and rng.random() < misses_top):
        return reasons.take(known)
    return reasons.draw(known)


def _discard(known: Knowledge, rng: Random, misses_draw: float) -> Choice:
    hand, wild = known.hand, known.round.wild
    naturals, _ = split_wilds(hand, wild)
    if not naturals:
        return reasons.discard_lowest(known)
    if not known.round.took and hand[-1] in naturals and rng.random() < misses_draw:
        # It mistakes the new card for one that does not meld.
        loose = [card for card in (*known.solve(hand[:-1]).left, hand[-1]) if card in naturals]
        dearest = max(loose, key=lambda card: value_of(card, wild, known.values))
        return reasons.discard(known, dearest, careless=True)
    best = known.solve(hand).discard
    if best not in naturals:
        best = min(naturals, key=lambda card: known.solve(without(hand, card)).score)
    return reasons.discard(known, best)
