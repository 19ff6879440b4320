"""Our own JSON, which holds all of a group but its links and the secrets of its phones."""

import json
import marshal
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from companion.exchange.importing.incoming import Batch, Incoming, Member, details_of
from companion.exchange.importing.questions import Reading, Sentence
from companion.rules.errors import Malformed
from companion.rules.fields import Json, as_flag, as_list, as_object, as_text, as_whole, as_whole_or_none
from companion.store.database.models import FIGURES, Group, Player
from companion.store.games import transfer
from companion.store.games.edits import clean_note
from companion.store.games.inputs import NewEntry, Person, as_first_to, as_id, as_time, exported_name
from companion.store.games.length import MOST_MINUTES, minutes_played

FORMAT = "table-companion"
VERSION = 1
_MINUTES_IN_A_DAY = 24 * 60


def write_archive(group: Group, only: str | None = None, *, hidden_cards: bool) -> Iterator[str]:
    """A game to a line. The log of an unfinished practice game is left out unless `hidden_cards`."""
    yield f'{{"format":"{FORMAT}","version":{VERSION},"group":{_dump({"name": group.name})},\n"games":['
    seated: set[str | None] = set()
    gap = "\n"
    for logged in transfer.with_logs([only] if only else transfer.game_ids(group.id)):
        if hidden_cards or not transfer.hides_cards(logged.game):
            seated.update(seat.sat_as or seat.player_id for seat in logged.game.seats)
            yield gap + _dump(_game_record(logged))
            gap = ",\n"
    # Players come last, so that they include anyone who sat down while the games were being written.
    players = {player.id: player for player in transfer.every_player(group.id)}
    wanted = _with_successors(seated, players) if only else players
    records = (_dump(_player_record(player)) for player in players.values() if player.id in wanted)
    yield '],\n"players":[\n' + ",\n".join(records) + "]}\n"


def _dump(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"), default=datetime.isoformat)


def _with_successors(seated: Collection[str | None], players: Mapping[str, Player]) -> list[str]:
    found = list(filter(None, seated))
    for player_id in found:
        found.extend(filter(None, [players[player_id].merged_into]))
    return found


def _player_record(player: Player) -> Json:
    fields = ("id", "name", "colour", "figure", "retired", "merged_into", "seated_at")
    return {field: getattr(player, field) for field in fields}


def _game_record(logged: transfer.Logged) -> Json:
    fields = ("id", "kind", "practice", "setup", "started_at", "played_at", "dated", "utc_offset", "note")
    later = ("timed", "place", "minutes", "rematch_of", "first_to")  # The first release wrote none of these.
    seats = [
        {"player": seat.sat_as or seat.player_id} if seat.player_id else {"name": seat.label}
        for seat in logged.game.seats
    ]
    entries = [
        {"id": id_, "at": at, "body": body}
        | ({} if author is None else {"author": author})
        | ({} if claim is None else {"claim": claim})
        for _game, _seq, id_, body, at, author, claim in logged.entries
    ]
    record = {field: getattr(logged.game, field) for field in (*fields, *later, "updated_at", "deleted_at")}
    return record | {"seats": seats, "entries": entries}


@dataclass(frozen=True, slots=True)
class _Packed:
    data: bytes


def pack_log(record: dict[str, Any]) -> dict[str, Any]:
    """For the JSON parser to call on each object. As Python objects, logs take eight times the room."""
    if "entries" in record and "seats" in record:
        record["entries"] = _Packed(marshal.dumps(record["entries"]))
    return record


def check_version(file: Json, newest: int) -> None:
    if as_whole(file.get("version"), "version", 1, 10**6) > newest:
        raise Malformed("This file is from a newer Table Companion. Update this one, then try again.")


def read_archive(file: Json, reading: Reading) -> Batch:
    check_version(file, VERSION)
    name = as_text(as_object(file.get("group", {}), "group").get("name", ""), "name")
    members = [_member(as_object(record, "players")) for record in as_list(file.get("players"), "players")]
    _check_merges(members)
    batch = Batch(group_name=name.strip() and exported_name(name), players=members)
    batch.figures = {one["id"]: one["figure"] for one in file["players"] if one.get("figure") in FIGURES}
    people = {member.person.id: member.person for member in members}
    for number, record in enumerate(as_list(file.get("games"), "games"), 1):
        with reading.one_game(Sentence("Game %(number)s of the file", number=number), str(number)):
            game = _game(as_object(record, "games"), people)
            batch.add(replace(game, origin=replace(reading.game, key=game.id)))
    return batch


def _time(record: Json, field: str) -> datetime:
    return as_time(record.get(field), field).replace(tzinfo=None)


def _member(record: Json) -> Member:
    person = Person.read(record)
    return Member(
        Person(exported_name(person.name), as_id(person.id, "id"), person.colour),
        as_flag(record.get("retired"), "retired"),
        None if record.get("merged_into") is None else as_id(record["merged_into"], "merged_into"),
        _time(record, "seated_at"),
    )


def _check_merges(members: list[Member]) -> None:
    """Every chain of merges must end at someone who is in the file."""
    successor = {member.person.id: member.merged_into for member in members}
    sound: set[str | None] = {None}
    for player_id in successor:
        chain = set()
        while player_id not in sound:
            if player_id in chain or player_id not in successor:
                raise Malformed(
                    "“%(field)s” points at something that is not in the file.", field="merged_into"
                )
            chain.add(player_id)
            player_id = successor[player_id]
        sound |= chain


def _seated(seat: Json, people: Mapping[str | None, Person]) -> Person:
    if "player" not in seat:
        return Person(exported_name(as_text(seat.get("name"), "name")))
    if (person := people.get(as_id(seat["player"], "player"))) is None:
        raise Malformed("“%(field)s” points at something that is not in the file.", field="player")
    return person


def _entry(value: object) -> NewEntry:
    author = as_object(value, "entry").get("author")
    return NewEntry.read(value, None if author is None else as_id(author, "author"))


def evening_of(record: Json) -> dict[str, Any]:
    before = None if record.get("rematch_of") is None else as_id(record["rematch_of"], "rematch_of")
    return {"rematch_of": before, "first_to": as_first_to(record.get("first_to"))}


def _length(record: Json, entries: Sequence[NewEntry]) -> int | None:
    """For a file of the first release. As in its database, only a game that an entry dated has one."""
    ended = _time(record, "played_at")
    moments = [moment for entry in entries if (moment := entry.at.replace(tzinfo=None)) <= ended]
    is_measured = ended in moments and record.get("dated") and not record.get("practice")
    return minutes_played([_time(record, "started_at"), *moments]) if is_measured else None


def _game(record: Json, people: Mapping[str | None, Person]) -> Incoming:
    seats = [_seated(as_object(seat, "seats"), people) for seat in as_list(record.get("seats"), "seats")]
    packed = record.get("entries")

    def log() -> list[NewEntry]:
        entries = marshal.loads(packed.data) if isinstance(packed, _Packed) else packed
        return [_entry(entry) for entry in as_list(entries, "entries")]

    offset = as_whole_or_none(record.get("utc_offset"), "utc_offset", -_MINUTES_IN_A_DAY, _MINUTES_IN_A_DAY)
    return Incoming(
        as_id(record.get("id"), "id"),
        as_text(record.get("kind"), "kind"),
        as_object(record.get("setup"), "setup"),
        seats,
        log,
        _time(record, "played_at"),
        _time(record, "started_at"),
        practice=as_flag(record.get("practice"), "practice"),
        deleted_at=None if record.get("deleted_at") is None else _time(record, "deleted_at"),
        details={
            "dated": as_flag(record.get("dated"), "dated"),
            "utc_offset": offset,
            "note": clean_note(as_text(record.get("note"), "note")),
            "updated_at": _time(record, "updated_at"),
            "timed": as_flag(record.get("timed", True), "timed"),
            "place": details_of("", record.get("place"), None)["place"],
            "minutes": as_whole_or_none(record.get("minutes"), "minutes", 1, MOST_MINUTES)
            if "minutes" in record
            else _length(record, log()),
            **evening_of(record),
        },
    )
