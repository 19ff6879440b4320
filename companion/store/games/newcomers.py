"""Players who are made by sitting down at a table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sqlalchemy import delete, exists, or_
from sqlalchemy.orm import aliased

from companion.store.database import db
from companion.store.database.models import COLOURS, Player, PuzzleResult, Seat
from companion.store.games.inputs import Person
from companion.store.groups.players import players_of


def with_colours(group_id: str, people: Sequence[Person], seated: Iterable[int] = ()) -> list[Person]:
    """Gives each new player who has no colour the one least used at this table, and then in the group."""
    known = {
        person.id: player for person in people if person.id and (player := db.session.get(Player, person.id))
    }
    if all(person.id is None or person.id in known or person.colour is not None for person in people):
        return list(people)
    in_group = Counter(player.colour for player in players_of(group_id) if not player.retired)
    chosen = [known[person.id].colour if person.id in known else person.colour for person in people]
    at_table = Counter([*seated, *chosen])
    coloured = []
    for person, colour in zip(people, chosen, strict=True):
        if person.id and colour is None:
            spare = min(range(COLOURS), key=lambda other: (at_table[other], in_group[other]))
            at_table[spare] += 1
            coloured.append(replace(person, colour=spare))
        else:
            coloured.append(person)
    return coloured


def forget_if_unused(player_id: str) -> None:
    """Deletes a player whose only join was undone, so that a mistyped name does not stay in the group."""
    db.session.flush()
    other = aliased(Player)
    used = or_(
        exists().where(Seat.player_id == player_id),
        exists().where(PuzzleResult.player_id == player_id),
        exists().where(other.merged_into == player_id),
    )
    db.session.execute(delete(Player).where(Player.id == player_id, ~used))
