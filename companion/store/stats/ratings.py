"""Ratings and runs of wins. Each depends on every game before, so a change rebuilds those after it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from openskill.models import PlackettLuce
from sqlalchemy import bindparam, event, select, update
from sqlalchemy.orm import Session, SessionTransaction

from companion.store.database import db
from companion.store.stats.standings import NEWEST_FIRST, OLDEST_FIRST, Board, row, standings

# Of openskill's models, the one in which a single win at a big table does not top the leaderboard.
_MODEL = PlackettLuce()
_STALE = "stale ratings"
_SET_ROW = update(standings).where(row.game_id == bindparam("game"), row.seat == bindparam("number"))


class Running(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    streak: int = 0


def points(mu: float, sigma: float) -> int:
    """The rating on show: the skill that a player has proved, with a newcomer at 1000."""
    return round(1000 + 40 * _MODEL.rating(mu, sigma).ordinal())


def rebuild_from(board: Board, moment: datetime) -> None:
    """Happens once, as the transaction ends, however many games it has changed."""
    stale = db.session.info.setdefault(_STALE, {})
    stale[board] = min(moment, stale.get(board, moment))


@event.listens_for(db.session, "before_commit")
def _rebuild_stale(session: Session) -> None:
    if not session.in_nested_transaction():
        for board, moment in session.info.pop(_STALE, {}).items():
            _rebuild(board, moment)


@event.listens_for(db.session, "after_transaction_end")
def _forget(session: Session, transaction: SessionTransaction) -> None:
    if transaction.parent is None:
        session.info.pop(_STALE, None)


def _rebuild(board: Board, moment: datetime) -> None:
    query = select(row.game_id, row.seat, row.player_id, row.side, row.place)
    query = query.where(board.rows(), row.played_at >= moment).order_by(*OLDEST_FIRST, row.seat)
    rows = db.session.execute(query).all()
    players = _before(board, {seat.player_id for seat in rows if seat.player_id}, moment)
    changes = []
    for game_id, seats in groupby(rows, lambda seat: seat.game_id):
        for seat, running in _rate(list(seats), players):
            if seat.player_id:
                players[seat.player_id] = running
                changes.append({"game": game_id, "number": seat.seat, **running._asdict()})
    if changes:
        db.session.execute(_SET_ROW, changes)


def _before(board: Board, players: set[str], moment: datetime) -> dict[str, Running]:
    earlier = (board.rows(bindparam("player")), row.played_at < moment)
    latest = select(row.mu, row.sigma, row.streak).where(*earlier).order_by(*NEWEST_FIRST).limit(1)
    return {
        player: Running(*db.session.execute(latest, {"player": player}).first() or ()) for player in players
    }


def _rate(seats: Sequence[Any], players: dict[str, Running]) -> list[tuple[Any, Running]]:
    """A bot or a nameless guest is a newcomer every time."""
    by_side = defaultdict(list)
    for seat in seats:
        by_side[seat.side].append((seat, players.get(seat.player_id) or Running()))
    sides = list(by_side.values())
    teams = [[_MODEL.rating(before.mu, before.sigma) for _, before in side] for side in sides]
    if len(teams) > 1:
        teams = _MODEL.rate(teams, ranks=[side[0][0].place for side in sides])
    return [
        (seat, Running(rating.mu, rating.sigma, before.streak + 1 if seat.place == 1 else 0))
        for side, team in zip(sides, teams, strict=True)
        for (seat, before), rating in zip(side, team, strict=True)
    ]
