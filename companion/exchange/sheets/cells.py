"""What one cell of a sheet says, in English or Spanish."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import Self

from companion.exchange.importing.questions import Remark, quoted
from companion.exchange.sheets.text import plain
from companion.rules.errors import Malformed
from companion.store.games.edits import NOTE_LENGTH


class Holds(Enum):
    """What a row or a column holds. Of two words in one heading, the one listed first decides."""

    TOTAL = auto()
    DATE = auto()
    PLAYER = auto()
    OTHER = auto()
    POINTS = auto()
    GAME = auto()
    ROUND = auto()


_HEADINGS = {
    Holds.ROUND: "round rounds rnd rd hand hands deal wild wilds wildcard card cards # no ronda rondas "
    "mano manos comodin comodines carta cartas runde manche",
    Holds.PLAYER: "player players name names who jugador jugadora jugadores nombre nombres spieler joueur",
    Holds.TOTAL: "total totals totales sum suma final running cumulative acumulado subtotal gesamt summe",
    Holds.DATE: "date day when played fecha dia datum",
    Holds.GAME: "game match partida juego",
    Holds.POINTS: "score scores points pts puntos puntuacion",
    Holds.OTHER: "dealer dealt place rank pos position winner winners note notes remarks comment "
    "comments average avg mean outs wins reparte puesto posicion ganador ganadora ganadores "
    "nota notas media promedio year month time minutes mins duration difference diff margin lowest highest "
    "best worst winning loser losses games ano mes hora minutos duracion diferencia margen mejor peor "
    "victorias derrotas partidas",
}
_HEADING_OF = {word: heading for heading, words in _HEADINGS.items() for word in words.split()}
_OVER_MANY_GAMES = {"games", "wins", "losses", "partidas", "victorias", "derrotas"}
_FILLERS = {"of", "the", "number", "grand", "de", "del", "la", "numero"}

_RANKS = (
    "three tres|four cuatro|five cinco|six seis|seven siete|eight ocho|nine nueve|ten diez diec|"
    "j jack jota sota|q queen reina dama|k king rey"
)
_RANK_OF = {
    word + plural: rank
    for rank, words in enumerate(_RANKS.split("|"), 3)
    for word in words.split()
    for plural in ("", "s", "es")
}
_ROUND_WORDS = (
    {word for word, heading in _HEADING_OF.items() if heading is Holds.ROUND} | {"r", "are"} | _FILLERS
)
_ENDINGS = {"s", "st", "nd", "rd", "th", "a", "o"}
_LAST_RANK = 13
_LONGEST_CELL = 2 * NOTE_LENGTH
_WIDEST_ROW = 200

SURE_RUN = 5  # Nobody scores 3, 4, 5, 6 and 7 in five rounds running.
DASHES = {"-", "–", "—", "−"}
_ZEROS = {*DASHES, "out", "salio", "sale", "✓", "✔", "ø"}
_BLANKS = {"", "x"}
# A bullet, a place or a medal.
BEFORE_A_NAME = r"(?:[-–•*·] |\d\d?(?:st|nd|rd|th|[.)º°ª]{1,2}) |[🥇🥈🥉👑🏆] ?)"
_AROUND_A_NAME = re.compile(
    rf"(?:{BEFORE_A_NAME} *|puntos (?:de )?)?\*{{0,2}}(.+?)"
    r"(?:(?:['’]s)? (?:score|points|pts|puntos))?[*:]{0,3}",
    re.IGNORECASE | re.DOTALL,
)
_SUM = re.compile(r"\d{1,6}(?: ?\+ ?\d{1,6}){0,20} ?[+*]?")
_DECIMAL = re.compile(r"\d{1,6}(?:[.,]\d{1,2}|(?:[.,]\d{1,15})?e\+?0?\d)")


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # As a spreadsheet or an editor counts it.
    cells: tuple[str, ...]

    @classmethod
    def of(cls, number: int, texts: Iterable[str]) -> Self:
        cells = [text[:_LONGEST_CELL].strip() for text in texts]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > _WIDEST_ROW:
            raise Malformed("This sheet has too many cells.")
        return cls(number, tuple(cells))

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)


@dataclass(frozen=True, slots=True)
class Page:
    """A tab of a workbook, or all of a text file."""

    name: str
    rows: list[Row]

    def row_at(self, number: int) -> Remark:
        if self.name:
            return Remark("Tab “%(tab)s”, row %(row)s", tab=quoted(self.name), row=number)
        return Remark("Row %(row)s", row=number)

    def place_of(self, row: Row) -> Remark:
        if self.name:
            return Remark("Tab “%(tab)s”, table at row %(row)s", tab=quoted(self.name), row=row.number)
        return Remark("Table at row %(row)s", row=row.number)


def is_blank(cell: str) -> bool:
    return cell.lower() in _BLANKS


@lru_cache(maxsize=4096)
def points(cell: str) -> int | None:
    """A whole number, a sum such as 13+20+50, or a mark for going out. None for anything else."""
    text = plain(cell).strip().removeprefix("+")
    if text in _ZEROS:
        return 0
    if _SUM.fullmatch(text):
        return sum(map(int, re.findall(r"\d+", text)))
    if _DECIMAL.fullmatch(text) and (value := float(text.replace(",", "."))).is_integer():
        return int(value)
    return None


def bare_name(cell: str) -> str:
    """Marta, of “1. Marta”, “Marta*” or “Marta’s score”."""
    found = _AROUND_A_NAME.fullmatch(cell)
    return found[1] if found else cell


def _words(cell: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+|#", plain(cell[:80]))


@lru_cache(maxsize=4096)
def heading(cell: str) -> Holds | None:
    """What a row or a column holds, when its heading is not somebody's name."""
    kinds = {_HEADING_OF.get(word) for word in _words(cell) if word not in _FILLERS}
    return None if None in kinds else next((kind for kind in Holds if kind in kinds), None)


def counts_games(cell: str) -> bool:
    return heading(cell) is not None and not _OVER_MANY_GAMES.isdisjoint(_words(cell))


def mentions(cell: str, kind: Holds) -> bool:
    return any(_HEADING_OF.get(word) == kind for word in _words(cell))


@lru_cache(maxsize=4096)
def round_label(cell: str) -> int | None:
    """The number or the card that names a round: 4, R4, Ronda 4, 4s, Fours, J. Of two, the first."""
    if cell.startswith("="):
        return None
    values = []
    for word in _words(re.sub(r"(?<=\d)[.,]0+$", "", cell)):
        rank = _RANK_OF.get(word)
        if word.isdecimal() or rank:
            values.append(rank or int(word))
        elif word not in _ROUND_WORDS and not (values and word in _ENDINGS):
            return None
    return values[0] if values and 0 < values[0] <= _LAST_RANK else None


def counts_rounds(cells: list[str]) -> bool:
    """These cells name rounds, each the next after the one before. Three hands in a row seldom do."""
    labels = [label for label in map(round_label, cells) if label]
    steps = {after - before for before, after in pairwise(labels)}
    if not labels or len(labels) < len(cells) - 2 or (steps - {1} and steps - {-1}):
        return False
    worded = any(round_label(cell) and points(cell) is None for cell in cells)
    return len(labels) >= 3 or min(labels) == 1 or (worded and min(labels) == 3)
