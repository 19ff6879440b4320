"""What the simulator measures in solitaire."""

from companion.bots.study import Sample, Study, StudyTable
from companion.rules.five_crowns.solitaire import SolitaireState


def _samples(state: SolitaireState) -> list[Sample]:
    return [Sample("closed", str(pile.wild), [pile.closed]) for pile in state.piles]


STUDY = Study(
    score_name="piles",
    scores=lambda state: [sum(pile.closed for pile in state.piles)],
    turns=lambda state: len(state.plays),
    tables=(StudyTable("closed", "How often each pile was closed", "share", by_bot=True),),
    samples=_samples,
    alone=True,
)
