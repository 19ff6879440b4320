"""What a phone needs in order to seat someone."""

from typing import Any

from companion.store.database import limits
from companion.store.database.models import COLOURS
from companion.store.games.news import as_person
from companion.store.groups.players import players_of


def roster(group_id: str | None) -> dict[str, Any]:
    """With no group, as for a guest at one table, it lists nobody."""
    players = [
        {**as_person(player.id, player), "retired": player.retired}
        for player in (players_of(group_id) if group_id else ())
    ]
    return {"players": players, "colours": COLOURS, "name_length": limits.NAME_LENGTH}
