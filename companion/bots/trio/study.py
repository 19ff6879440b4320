"""What the simulator measures in Trio."""

from collections.abc import Iterator

from companion.bots.study import Sample, Study, StudyTable
from companion.rules.trio.state import TrioState
from companion.rules.trio.view import Reveal


def _scores(state: TrioState) -> list[int]:
    return [len(trios) for trios in state.layout.trios]


def _turns(state: TrioState) -> int:
    return sum(isinstance(event, Reveal) and event.result != "open" for event in state.view(0).history)


def _samples(state: TrioState) -> Iterator[Sample]:
    won_by = state.summary()["won_by"]
    for way in state.layout.variant.ways_to_win:
        yield Sample("won_by", way, [way == won_by])
    for number in state.layout.variant.numbers(len(state.layout.hands)):
        yield Sample("taken", str(number), [any(number in trios for trios in state.layout.trios)])


STUDY = Study(
    score_name="trios",
    scores=_scores,
    turns=_turns,
    tables=(
        StudyTable("won_by", "How games were won", "share", by_bot=False),
        StudyTable("taken", "How often each trio was taken", "share", by_bot=False),
    ),
    samples=_samples,
)
