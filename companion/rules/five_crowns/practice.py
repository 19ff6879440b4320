"""Five Crowns and its solitaire on the phone."""

from dataclasses import replace

from companion.rules.five_crowns import play, solitaire
from companion.rules.five_crowns.house import OPTIONS
from companion.rules.five_crowns.sheet import Sheet
from companion.rules.practice import PracticeRules
from companion.rules.result import FINISHED, PLAYING, Result, SeatResult


def _sheet_result(state: play.CrownsState) -> Result:
    """What a real table's sheet would say."""
    board = state.board
    cells = {
        (number, seat): score
        for number, played in enumerate(board.past, 1)
        for seat, score in enumerate(played.scores)
    }
    blank = Sheet.blank(board.rules, board.players)
    return replace(blank, cells=cells).result()


def _solitaire_result(state: solitaire.SolitaireState) -> Result:
    """A player who loses comes second, to the deck, so that the game counts as played and not won."""
    outcome = state.outcome
    if outcome is None:
        return Result(PLAYING, "solitaire", (SeatResult(0),))
    return Result(FINISHED, "solitaire", (SeatResult(0, 1 if outcome.winners else 2),), outcome.reason)


FIVE_CROWNS = PracticeRules(play.ENGINE, ("first", *OPTIONS.away_from_table().names), _sheet_result)
SOLITAIRE = PracticeRules(solitaire.ENGINE, ("piles", "stock"), _solitaire_result)
