"""Rows that look like scores and are none: sums of the games above, and measures among the players."""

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
    """Where each player has one row, a measure may have one too."""
    rows, names = _without_sums(layout), layout.columns(Role.PLAYER)
    scores = layout.columns(Role.TOTALS, Role.HANDS)
    if (
        len(names) != 1
        or not scores
        or not 2 < len({row[names[0]] for row in rows}) == len(rows) <= _MOST_ROWS
    ):
        return rows
    by_round, kept = bool(layout.columns(Role.HANDS)), []
    verdicts = numbers.weigh([[row[n] for n in scores] for row in rows], by_round=by_round)
    options = {role.value: ROLE_NAMES[role] for role in (Role.SKIP, Role.SCORES)}
    for number, row in enumerate(rows):
        name = quoted(row[names[0]])
        odd = verdicts.get(number) is numbers.Verdict.NO_PLAYER or cells.sounds_like_a_measure(name)
        if odd and name and not row.summary and plain(name) not in reading.players:
            where = layout.table.page.row_at(row.number)
            text = Sentence("%(where)s: what does the row “%(name)s” hold?", where=where, name=name)
            question = Question(
                "column", text, options, plain(name), reading.remembered.get(f"row:{plain(name)}")
            )
            role = reading.learnt[f"row:{plain(name)}"] = reading.ask(question)
            if role == Role.SKIP:
                continue
        kept.append(row)
    return kept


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
