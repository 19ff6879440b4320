"""The reviews of a player's practice games, kept so that each is worked out once."""

from typing import NamedTuple

from sqlalchemy import select

from companion.rules.result import FINISHED
from companion.store.database import db, writing
from companion.store.database.models import STAGE, Game, Seat, SeatReview
from companion.store.groups.management import lock_group

LATEST_GAMES = 20


class ReviewedGame(NamedTuple):
    game: Game
    seat: int
    review: SeatReview | None


def find_review(game: Game, seat: int) -> SeatReview | None:
    return db.session.get(SeatReview, (game.id, seat))


def keep_review(game: Game, review: SeatReview) -> None:
    """Stores a review. It is safe for two requests to store the same one at once."""
    with writing():
        lock_group(game.group_id)
        db.session.merge(review)


def latest_games(player_id: str, kind: str) -> list[ReviewedGame]:
    """Oldest first."""
    query = (
        select(Game, Seat.number, SeatReview)
        .join(Seat, Seat.game_id == Game.id)
        .outerjoin(SeatReview, (SeatReview.game_id == Game.id) & (SeatReview.seat == Seat.number))
        .where(Seat.player_id == player_id, Game.practice, Game.kind == kind)
        .where(Game.status == FINISHED, Game.deleted_at.is_(None), ~Game.group_id.startswith(STAGE))
        .order_by(Game.played_at.desc(), Game.id)
    )
    return [ReviewedGame(*row) for row in db.session.execute(query.limit(LATEST_GAMES))][::-1]
