"""Which of a file's entries a game still lacks, and what becomes of those that no longer fit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.exchange.importing.questions import Question, Reading, Sentence
from companion.rules.errors import Clash, Refusal
from companion.rules.fields import Json
from companion.rules.log import Ruleset, advance, fold
from companion.rules.result import Result
from companion.store.games.inputs import NewEntry, Person

# Whoever joined and was then undone is named in no file, and needs a seat only for a moment.
_UNDONE = Person("?")


@dataclass(frozen=True, slots=True)
class CaughtUp:
    entries: list[NewEntry]  # The rules accept these, in this order.
    names: list[str]
    result: Result


def catch_up(
    rules: Ruleset,
    setup: Json,
    stored: Mapping[str, Json],
    seated: Sequence[str],
    entries: Sequence[NewEntry],
    reading: Reading,
) -> CaughtUp:
    log, names = dict(stored), list(seated)
    position = fold(rules, setup, log)
    accepted = []
    lost_seats = []  # Someone else has these here, so what the file says of them is about another person.
    for entry in entries:
        if entry.id in log or entry.body.get("seat") in lost_seats:
            continue
        if entry.body.get("kind") == "join" and entry.player is None:
            entry = replace(entry, player=_UNDONE)
        try:
            try:
                position = advance(rules, setup, log, position, entry.body)
            except Clash as clash:
                entry = _settled(entry, clash.details["current"], names, reading)
                position = advance(rules, setup, log, position, entry.body)
        except Refusal as problem:
            _leave_out(entry, problem, reading)
            if entry.player:
                lost_seats.append(entry.body.get("seat"))
            continue
        log[entry.id] = entry.body
        accepted.append(entry)
        if entry.body["kind"] in ("join", "undo"):
            names = [*names, (entry.player or _UNDONE).name][: len(position.result().seats)]
    return CaughtUp(accepted, names, position.result())


def _settled(entry: NewEntry, current: int | None, names: Sequence[str], reading: Reading) -> NewEntry:
    """The entry is stored whichever value wins, so that neither this file nor its phone asks again."""
    body = {**entry.body, "kind": "score", "value": 0} if entry.body["kind"] == "out" else entry.body
    if body["kind"] == "trio":
        field = "seat"
        text = Sentence("Who took the trio of %(number)s?", number=body["number"])
        here, there = (
            Sentence("nobody") if seat is None else names[seat] for seat in (current, body.get(field))
        )
    else:
        field = "value"
        text = Sentence(
            "What did %(name)s score in round %(round)s?", name=names[body["seat"]], round=body["round"]
        )
        here, there = (
            Sentence("nothing") if value is None else str(value) for value in (current, body[field])
        )
    options = {
        "stored": Sentence("%(value)s, as saved here", value=here),
        "file": Sentence("%(value)s, as in the file", value=there),
    }
    if reading.ask(Question("clash", text, options, about=entry.id)) == "stored":
        if current is None and field == "value":
            raise Clash("Another phone has changed this score.", current=current)
        body = {**body, field: current}
    return replace(entry, body={**body, "was": current})


def _leave_out(entry: NewEntry, problem: Refusal, reading: Reading) -> None:
    text = Sentence(
        "An entry in the file does not fit the game as it is saved here. %(problem)s", problem=problem
    )
    if entry.player:
        text = Sentence(
            "%(name)s cannot join the game as it is saved here, so their scores do not fit. %(problem)s",
            name=entry.player.name,
            problem=problem,
        )
    reading.ask(Question("unfit", text, {"skip": Sentence("Leave it out")}, about=entry.id))
