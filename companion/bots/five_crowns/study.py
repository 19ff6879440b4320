"""What the simulator measures in Five Crowns."""

from collections.abc import Iterator

from companion.bots.study import Sample, Study, StudyTable
from companion.rules.five_crowns.house import rank_name
from companion.rules.five_crowns.play import CrownsState


def _turns(state: CrownsState) -> int:
    return sum(len(played.turns) for played in state.board.past)


def _samples(state: CrownsState) -> Iterator[Sample]:
    for played in state.board.past:
        wild = rank_name(played.wild)
        yield Sample("points_by_round", wild, played.scores)
        yield Sample("went_out", wild, [seat == played.went_out for seat in range(state.board.players)])


STUDY = Study(
    score_name="points",
    scores=lambda state: state.board.totals,
    turns=_turns,
    tables=(
        StudyTable("points_by_round", "Points by round", "points", by_bot=True),
        StudyTable("went_out", "Went out first, by round", "share", by_bot=True),
    ),
    samples=_samples,
)
