"""One page of what a file was understood to hold. It is plain data, since another process may make it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from math import ceil
from typing import NamedTuple

from companion.exchange.importing.apply import apply_plan
from companion.exchange.importing.incoming import Arrival
from companion.exchange.importing.plan import Plan, plan_import
from companion.exchange.importing.questions import Question, Reading, Sentence, quoted
from companion.exchange.sheets.roles import TableRoles
from companion.rules.errors import Refusal
from companion.rules.result import Result

GAMES_PER_PAGE = 10
_QUESTIONS_AT_ONCE = 10
_ROWS_SHOWN = 3


class Control(NamedTuple):
    """A control. Until it is changed it sends nothing, so that a guess never passes for an answer."""

    key: str
    value: str | None
    is_own: bool
    shared_key: str = ""  # Where the same answer can be given to others.
    sharers: int = 0


class Asked(NamedTuple):
    question: Question
    choice: Control


class ShownGame(NamedTuple):
    number: int
    where: Sentence | str
    kind: str
    played_at: datetime
    names: Sequence[str]
    result: Result
    state: str  # new, known, updated, continued or waiting
    gains: int
    deleted: bool
    practice: bool
    questions: list[Asked]


class ShownTable(NamedTuple):
    where: Sentence
    headings: Sequence[str]
    choices: Sequence[Control]
    rows: Sequence[Sequence[str]]
    more_rows: int


@dataclass(slots=True)
class Preview:
    problem: Refusal | None = None
    imported: int | None = None  # Once the go-ahead has been given and carried out.
    waiting: int = 0
    arrivals: int = 0
    updated: int = 0
    known: int = 0
    changes: bool = False
    undated: bool = False
    page: int = 1
    pages: int = 1
    questions: list[Asked] = field(default_factory=list)
    spelling: Asked | None = None
    tables: list[ShownTable] = field(default_factory=list)
    games: list[ShownGame] = field(default_factory=list)
    notes: list[Sentence] = field(default_factory=list)
    matches: list[tuple[str, str, Control]] = field(default_factory=list)  # A written name, and whose it is.
    players: list[tuple[str, str]] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)  # Those that have no control on this page.


def read_upload(
    group_id: str, data: bytes, answers: Mapping[str, str], page: int, confirmed: bool
) -> Preview:
    reading, plan, preview = Reading(answers), None, Preview()
    try:
        plan = plan_import(group_id, data, reading)
        if plan.problem:
            raise plan.problem
        if confirmed and not reading.unanswered:
            apply_plan(plan)
            return Preview(
                imported=len(plan.arrivals), updated=sum(bool(one.replaces) for one in plan.arrivals)
            )
    except Refusal as refusal:
        preview.problem = refusal
    _Builder(preview, reading).build(plan, page)
    return preview


class _Builder:
    def __init__(self, preview: Preview, reading: Reading) -> None:
        self._preview, self._reading = preview, reading
        self._shown: set[str] = {"date"}
        self._sharers = Counter(question.topic for question in reading.asked.values() if question.game)
        self._sharers.update(
            layout.shared_key(n) for layout in reading.tables for n in range(len(layout.roles))
        )

    def build(self, plan: Plan | None, page: int) -> None:
        preview, reading = self._preview, self._reading
        unanswered = reading.unanswered
        preview.waiting, preview.undated, preview.notes = (
            len(unanswered),
            reading.undated,
            [*reading.notes.values()],
        )
        spelling = reading.asked.get("encoding")
        preview.spelling = self._asked(spelling) if spelling else None
        # A game's question that has a default is shown with its game.
        needed = [
            one for one in reading.asked.values() if not (one.default and one.game) and one is not spelling
        ]
        first = needed.index(unanswered[0]) if unanswered else max(len(needed) - 1, 0)
        start = first - first % _QUESTIONS_AT_ONCE
        preview.questions = [self._asked(question) for question in needed[start : start + _QUESTIONS_AT_ONCE]]
        tables = reading.tables[:GAMES_PER_PAGE]
        if plan:
            games = self._add_games(plan, page, unanswered)
            self._add_names(plan)
            tables = self._tables_of(games) if games else tables
        preview.tables = [self._table(layout) for layout in tables]
        preview.answers = {key: answer for key, answer in reading.answers.items() if key not in self._shown}

    def _choice(self, key: str, value: str | None, shared_key: str = "", sharers: int = 0) -> Control:
        self._shown.add(key)
        return Control(key, value, key in self._reading.answers, shared_key, sharers)

    def _asked(self, question: Question) -> Asked:
        sharers = self._sharers[question.topic] if "1" not in question.options else 0  # Not a seat's number.
        return Asked(
            question, self._choice(question.key, self._reading.answer_to(question), question.topic, sharers)
        )

    def _add_games(self, plan: Plan, page: int, unanswered: Sequence[Question]) -> Sequence[Arrival]:
        preview = self._preview
        preview.arrivals, preview.known = len(plan.arrivals), plan.known
        preview.updated = sum(bool(arrival.replaces) for arrival in plan.arrivals)
        preview.changes = bool(plan.arrivals or plan.dates or any(match.is_new for match in plan.matches))
        if any(not question.game for question in unanswered):
            return []  # Until then, any game may be wrong.
        arriving = {arrival.game.id: arrival for arrival in plan.arrivals}
        games = [*plan.arrivals, *(game for game in plan.games if game.game.id not in arriving)]
        asked_about = {question.game for question in self._reading.asked.values()}
        games.sort(
            key=lambda one: (
                one.game.id not in arriving and one.game.origin not in asked_about,
                one.game.origin.number,
            )
        )
        preview.pages = max(ceil(len(games) / GAMES_PER_PAGE), 1)
        preview.page = min(max(page, 1), preview.pages)
        games = games[(preview.page - 1) * GAMES_PER_PAGE :][:GAMES_PER_PAGE]
        open_games = {question.game for question in unanswered}
        for one in games:
            game, state = one.game, "updated" if one.replaces else "new" if one.is_new else "continued"
            state = "waiting" if game.origin in open_games else state if game.id in arriving else "known"
            own = (question for question in self._reading.asked.values() if question.game == game.origin)
            questions = [self._asked(question) for question in own if question.key not in self._shown]
            facts = (
                game.origin.number,
                game.origin.name,
                game.kind,
                game.played_at,
                one.names,
                one.result,
                state,
            )
            preview.games.append(
                ShownGame(*facts, len(one.entries or ()), bool(game.deleted_at), game.practice, questions)
            )
        return games

    def _add_names(self, plan: Plan) -> None:
        for match in plan.matches if plan.names.here else ():
            holder = plan.names.holder(match.written)
            choice = self._choice(match.key, None if match.is_new else holder.id)
            self._preview.matches.append((match.written.name, holder.name, choice))
        if self._preview.matches:
            self._preview.players = [(player.id, player.name) for player in plan.names.here]

    def _tables_of(self, games: Sequence[Arrival]) -> list[TableRoles]:
        """Those of these games, and any that gave none, since a role may be the reason."""
        numbers, tables = {game.game.origin.number for game in games}, self._reading.tables
        barren = [layout for layout in tables if not layout.games][:GAMES_PER_PAGE]
        return [layout for layout in tables if numbers.intersection(layout.games)] + barren

    def _table(self, layout: TableRoles) -> ShownTable:
        table, columns = (
            layout.table,
            [n for n, guess in enumerate(layout.guesses) if guess.holds or layout.table.headings[n]],
        )
        choices = [
            self._choice(
                layout.key(n),
                layout.roles[n].value,
                layout.shared_key(n),
                self._sharers[layout.shared_key(n)],
            )
            for n in columns
        ]
        headings = [quoted(table.headings[n]) or f"#{n + 1}" for n in columns]
        rows = [[quoted(row[n]) for n in columns] for row in table.rows[:_ROWS_SHOWN]]
        return ShownTable(table.where, headings, choices, rows, len(table.rows) - len(rows))
