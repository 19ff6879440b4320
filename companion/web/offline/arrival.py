"""Takes in the moves of a solo game that a phone played by itself. The rules judge each one, as ever."""

from collections.abc import Sequence
from dataclasses import replace

from flask_babel import gettext

from companion.rules.errors import Malformed, Refusal
from companion.rules.fields import Json, as_choice, as_list, as_object, as_text
from companion.rules.practice import MOVE, SIT
from companion.store.database import db, writing
from companion.store.database.models import Entry, Game
from companion.store.games.creation import create_game
from companion.store.games.inputs import NewEntry, Person, as_time, clean_name
from companion.store.games.log import append, entries_after
from companion.web.practice import seating

_KINDS = (MOVE, "undo", "abandon", "resume")


class MovedOn(Exception):
    """Someone has played this game elsewhere, in a way that the phone's moves do not follow from."""


def read_entry(value: object, phone_id: str | None) -> NewEntry:
    """Bots' moves, shuffles and undos have no author, as when the server makes them."""
    entry = NewEntry.read(value, None if as_object(value, "entry").get("house") else phone_id)
    as_choice(entry.body.get("kind"), "kind", _KINDS)
    return replace(entry, claim=None, player=None)


def create(group_id: str, game_id: str, dealt: Json) -> None:
    """Stores a game that the phone dealt, and seats that phone. An id that is here changes nothing."""
    setup = as_object(dealt.get("setup"), "setup")
    bots = as_list(setup.get("bots"), "bots")
    if bots.count(None) != 1:
        raise Malformed("A game with friends needs the server. Choose bots to play now.")
    players = as_list(dealt.get("players"), "players")
    people = [
        _person(group_id, player, is_bot=seat != bots.index(None)) for seat, player in enumerate(players)
    ]
    kind, at = as_text(dealt.get("kind"), "kind"), as_time(dealt.get("at"), "at")
    with writing():
        game = create_game(group_id, game_id, kind, setup, people, at, practice=True)
        if game.practice and not game.seq:
            seating.sit(game, bots.index(None))


def take_in(game: Game, after: int, entries: Sequence[NewEntry], phone_id: str | None) -> Refusal | None:
    """`entries` follow entry number `after` on the phone. Raises `MovedOn`, or gives the first refusal.

    When a connection drops, the server may have the move whose answer was lost, and its bots may have played
    on. The phone has seen none of that, so those entries are undone in favour of its own.
    """
    with writing():
        db.session.refresh(game, with_for_update=True)
        stored, sent = entries_after(game, after), {entry.id for entry in entries}
        arrived = {entry.id: entry.seq for entry in stored if entry.id in sent}
        fresh = [entry for entry in entries if entry.id not in arrived]
        if not fresh:
            return None
        unseen = [
            entry
            for entry in stored
            if entry.seq > max(arrived.values(), default=0)
            and (entry.body["kind"], entry.author) != (SIT, phone_id)
        ]
        if not _nothing_lost(unseen, fresh):
            raise MovedOn
        undos = [NewEntry({"kind": "undo", "of": entry.id}, at=fresh[0].at) for entry in reversed(unseen)]
        return append(game, [*undos, *fresh]).refusal


def _nothing_lost(unseen: Sequence[Entry], fresh: Sequence[NewEntry]) -> bool:
    """Whether the phone's entries repeat the unseen ones, as far as the last move that a person made."""
    if any(entry.body["kind"] != MOVE for entry in unseen):
        return False
    played = max((count for count, entry in enumerate(unseen, 1) if entry.author), default=0)
    return [entry.body["move"] for entry in unseen[:played]] == [
        entry.body.get("move") for entry in fresh[:played]
    ]


def _person(group_id: str, value: object, *, is_bot: bool) -> Person:
    person = Person.read(value)
    if is_bot:
        return replace(person, id=None)
    try:
        clean_name(person.name)
    except Malformed:
        # A name that shows nothing must not strand a whole game on the phone.
        return Person(gettext("Player %(number)s", number=1))
    named = as_object(value, "player").get("named") and not person.id
    return seating.player_named(group_id, person.name) if named else person
