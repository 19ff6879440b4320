"""What mattered in a game of Five Crowns. The solver proves each claim."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from companion.practice.coaching.coach import Moment
from companion.practice.coaching.phrases import _, drawn
from companion.rules.five_crowns.cards import is_wild
from companion.rules.five_crowns.play import CrownsState
from companion.rules.five_crowns.solver import solve
from companion.rules.five_crowns.view import Round


def moments(states: Sequence[CrownsState], seat: int, names: Sequence[str]) -> Iterator[Moment]:
    rounds = states[-1].board.past
    dearest = max(rounds, key=lambda played: played.scores[seat])
    for step, (state, after) in enumerate(pairwise(states)):
        if state.round is None:
            continue
        played = rounds[len(state.board.past)]
        if state.turn == seat:
            judge = _discard if state.round.has_drawn else _draw
            yield from judge(step, state, state.round, played, names)
        if after.round is None and played is dearest and played.scores[seat]:
            words = _(
                "Round %(round)s cost you the most: %(score)s.",
                round=_number(state),
                score=played.scores[seat],
            )
            yield Moment(step + 1, 15, words)


def _draw(step: int, state: CrownsState, now: Round, played: Round, names: Sequence[str]) -> Iterator[Moment]:
    turn, top = played.turns[len(now.turns)], now.discards[-1]
    out_anyway = played.went_out == turn.seat and _is_last(now, played)
    if turn.took or out_anyway:
        return
    details, lost = {"round": _number(state), "card": drawn(top)}, played.scores[turn.seat]
    if solve((*state.hands[turn.seat], top), now.wild, state.board.rules.values, discard=True).goes_out:
        if not now.last_turns:
            yield Moment(
                step,
                50 + lost,
                _("In round %(round)s you could have gone out by taking %(card)s.", **details),
            )
        elif lost:
            yield Moment(
                step,
                30 + lost,
                _("In round %(round)s you could have scored 0 by taking %(card)s.", **details),
            )
    elif is_wild(top, now.wild) and not now.last_turns:
        yield Moment(
            step, 20 + lost, _("In round %(round)s you left the wild %(card)s on the pile.", **details)
        )


def _discard(
    step: int, state: CrownsState, now: Round, played: Round, names: Sequence[str]
) -> Iterator[Moment]:
    turn, *later = played.turns[len(now.turns) :]
    best = solve(state.hands[turn.seat], now.wild, state.board.rules.values, discard=True)
    assert best.discard
    number, lost = _number(state), played.scores[turn.seat]
    thrown = {"round": number, "card": drawn(turn.threw)}
    if played.went_out == turn.seat and _is_last(now, played):
        words = _(
            "In round %(round)s you went out, and the others’ penalties came to %(score)s.",
            round=number,
            score=sum(played.scores),
        )
        yield Moment(step + 1, 10 + sum(played.scores) // len(names), words, good=True)
    elif now.last_turns:
        if lost > best.score:
            words = _(
                "In round %(round)s, discarding %(card)s would have scored %(best)s instead of %(score)s.",
                round=number,
                card=drawn(best.discard),
                best=best.score,
                score=lost,
            )
            yield Moment(step, 30 + lost - best.score, words)
    elif best.goes_out:
        words = _(
            "In round %(round)s you could have gone out by discarding %(card)s.",
            round=number,
            card=drawn(best.discard),
        )
        yield Moment(step, 60 + lost, words)
    elif is_wild(turn.threw, now.wild):
        yield Moment(step, 25 + lost, _("In round %(round)s you threw away the wild %(card)s.", **thrown))
    elif later[0].took and played.went_out == later[0].seat and len(later) == len(names):
        words = _(
            "In round %(round)s, %(name)s went out after taking your %(card)s.",
            name=names[later[0].seat],
            **thrown,
        )
        yield Moment(step, 10 + lost, words)


def _is_last(now: Round, played: Round) -> bool:
    """Whether the seat on turn has no later turn in the round."""
    return len(played.turns) - len(now.turns) <= len(now.laid)


def _number(state: CrownsState) -> int:
    return len(state.board.past) + 1
