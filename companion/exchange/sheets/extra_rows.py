"""Rows that look like scores and are none: sums of the games above, and measures among the players."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from companion.exchange.importing.questions import Question, Reading, Sentence, quoted
from companion.exchange.sheets import cells, numbers
from companion.exchange.sheets.cells import Row, points
from companion.exchange.sheets.dates import has_day
from companion.exchange.sheets.roles import ROLE_NAMES, Role, TableRoles
from companion.exchange.sheets.text import plain
from companion.rules.five_crowns.sheet import MOST_SEATS

_MOST_SUMS = 4
_MOST_ROWS = 2 * MOST_SEATS


def rows_of_scores(layout: TableRoles, reading: Reading) -> list[Row]:
    """Among the players' rows may be a measure, or a player whose name reads like a heading."""
    rows, names = _without_sums(layout), layout.columns(Role.PLAYER)
    if len(names) != 1 or layout.columns(Role.SCORES):
        return rows
    doubted, kept = {row[names[0]] for row in _doubted(layout, rows, names[0])}, []
    options = {role.value: ROLE_NAMES[role] for role in (Role.SKIP, Role.SCORES)}
    for row in rows:
        role, name = None, quoted(row[names[0]])
        if name and row[names[0]] in doubted:
            where, key = layout.table.page.row_at(row.number), f"row:{plain(name)}"
            text = Sentence("%(where)s: what does the row “%(name)s” hold?", where=where, name=name)
            question = Question("column", text, options, plain(name), reading.remembered.get(key))
            role = Role.SCORES
            if plain(name) not in reading.players:
                role = Role(reading.learnt.setdefault(key, reading.ask(question)))
        if role is not Role.SKIP:
            kept.append(replace(row, is_a_player=True) if role else row)
    return kept


def _doubted(layout: TableRoles, rows: list[Row], names: int) -> Iterator[Row]:
    scores, by_round = layout.columns(Role.TOTALS, Role.HANDS), bool(layout.columns(Role.HANDS))
    if scores and 2 < len({row[names] for row in rows}) == len(rows) <= _MOST_ROWS:
        verdicts = numbers.weigh([[row[n] for n in scores] for row in rows], by_round=by_round)
        for number, row in enumerate(rows):
            odd = verdicts.get(number) is numbers.Verdict.NO_PLAYER or cells.sounds_like_a_measure(row[names])
            yield from [row] if odd and not row.summary else []
    scores, labels = scores or layout.columns(Role.SCORE), layout.columns(Role.DATE, Role.GAME, Role.ROUND)
    by_round, games, game = (
        by_round or bool(layout.columns(Role.ROUND)),
        defaultdict(list),
        ("",) * len(labels),
    )
    for row in rows:
        game = tuple(row[n] or above for n, above in zip(labels, game, strict=True))
        games[game].append(row)
    for together in games.values():
        named = (row for row in together if not cells.heading(row[names]) or cells.is_also_a_name(row[names]))
        players = {row.number: [points(row[n]) for n in scores] for row in named}
        worded = [row for row in together[:_MOST_ROWS] if row.number not in players]
        for row in worded:
            values, others = [points(row[n]) for n in scores], list(players.values())
            if cells.may_be_a_name(row[names]) and numbers.may_be_a_player(values, others, by_round):
                yield row


def _without_sums(layout: TableRoles) -> list[Row]:
    """The last rows, with no date, may only give the sum, the average or the best of the games above."""
    rows, dates = layout.table.rows, layout.columns(Role.DATE)[:1]
    scores = layout.columns(Role.SCORES, Role.SCORE)
    for end in () if layout.columns(Role.ROUND) else range(max(len(rows) - _MOST_SUMS, 2), len(rows)):
        if any(has_day(row[n]) for row in rows[end:] for n in dates):
            continue
        games = [row for row in rows[:end] if not row.summary]
        on_many_days = len({row[n] for row in games for n in dates} - {""}) > 1
        if not games or not (
            on_many_days or numbers.are_results([[row[n] for row in games] for n in scores])
        ):
            continue  # Under rounds, it is their game's total.
        above, *last = ([[points(row[n]) for n in scores] for row in part] for part in (games, rows[end:]))
        kept = [
            row
            for row, values in zip(rows[end:], *last, strict=True)
            if not numbers.is_a_summary(values, above)
        ]
        if kept[:1] != rows[end : end + 1]:
            return rows[:end] + kept
    return rows
