"""What one cell of a sheet says, in English or Spanish."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import Self

from companion.exchange.importing.questions import Sentence, quoted
from companion.exchange.sheets.text import plain
from companion.rules.errors import Malformed
from companion.store.games.edits import NOTE_LENGTH


class Holds(Enum):
    """What a row or a column holds. Of two words in one heading, the one listed first decides."""

    OTHER = auto()
    POSITION = auto()
    MINUTES = auto()
    TOTAL = auto()
    DATE = auto()
    WINNER = auto()
    PLAYER = auto()
    PLACE = auto()
    NOTE = auto()
    POINTS = auto()
    GAME = auto()
    ROUND = auto()
    COUNTER = auto()


_HEADINGS = {
    Holds.ROUND: "round rounds rnd rd hand hands deal wild wilds wildcard card cards ronda rondas "
    "mano manos comodin comodines carta cartas runde manche",
    Holds.COUNTER: "# no nr num id ref session week table night semana sesion mesa noche wk index woche",
    Holds.PLAYER: "player players name names who person participant jugador jugadora jugadores nombre "
    "nombres participants participantes spieler joueur giocatore jogador",
    Holds.TOTAL: "total totals totales sum suma final running cumulative acumulado subtotal gesamt summe",
    Holds.DATE: "date day when played fecha dia datum",
    Holds.GAME: "game match partida juego spiel partie",
    Holds.POINTS: "score scores points pts puntos puntuacion penalty punkte punti pontos",
    Holds.POSITION: "place rank pos position finish puesto posicion",
    Holds.WINNER: "winner winners won win result ganador ganadora ganadores gano resultado "
    "champion campeon vencedor",
    Holds.NOTE: "note notes remarks comment comments nota notas comentarios",
    Holds.PLACE: "location venue where lugar donde sitio",
    Holds.MINUTES: "length minutes mins duration minutos duracion dauer duree",
    Holds.OTHER: "dealer dealt average avg mean outs wins reparte media promedio year month time difference "
    "diff margin lowest highest best worst winning loser losses games ano mes hora diferencia margen mejor "
    "peor victorias derrotas partidas overall high low pot stake stakes prize season bote apuesta premio "
    "temporada",
}
_HEADING_OF = {word: heading for heading, words in _HEADINGS.items() for word in words.split()}
# Unlikely as names, but not so sure that a column of scores under one is left out unasked.
_MEASURE_WORDS = (
    "temp temperature temperatura elapsed hours horas room sala ticket entry event episode buy fee cost "
    "money cash bet wager jackpot payout amount dinero importe coste rating age edad guests invitados "
    "attendance count jokers decks spread gap bonus handicap par tiempo playtime dur days turns number "
    "numero code codigo serial median range record weight humidity"
)
_MEASURES = frozenset(_MEASURE_WORDS.split())
_ALSO_NAMES = {"ronda", "dia", "day", "suma", "mano", "win"}
_OVER_MANY_GAMES = {"games", "wins", "losses", "partidas", "victorias", "derrotas"}
_FILLERS = {"of", "the", "number", "grand", "by", "de", "del", "la", "numero"}
_MARKS = {
    "won": "1 w win won winner x y yes true si g gano ganador ganadora * ✓ ✔ ✅ ★ 🏆 👑",
    "lost": "0 l loss lost lose n no false p perdio ✗ ❌",
    "absent": "- – — − dnp absent away ausente",
}
_MARK_OF = {word: mark for mark, words in _MARKS.items() for word in words.split()} | {"no jugo": "absent"}
GAME_NAMES = {**dict.fromkeys(("five crowns", "5 crowns", "cinco coronas"), "five-crowns"), "trio": "trio"}
_GAMES = {
    "five-crowns": re.compile(r"crowns|coronas|(?:five|5) ?crown|^(?:5c|fc)$"),
    "trio": re.compile(r"\btrio\b"),
}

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
    {word for word, heading in _HEADING_OF.items() if heading is Holds.ROUND}
    | {"r", "h", "are", "#", "no"}
    | _FILLERS
)
_ENDINGS = {"s", "st", "nd", "rd", "th", "a", "o"}
_LAST_RANK = 13
_LONGEST_CELL = 2 * NOTE_LENGTH
_WIDEST_ROW = 200

Test = Callable[[str], object]

SURE_RUN = 5  # Nobody scores 3, 4, 5, 6 and 7 in five rounds running.
DASHES = {"-", "–", "—", "−"}
_ZEROS = {*DASHES, "out", "salio", "sale", "✓", "✔", "ø"}
_BLANKS = {"", "x"}
# A bullet, a place or a medal.
BEFORE_A_NAME = r"(?:[-–•*·] |\d\d?(?:st|nd|rd|th|[.)º°ª]{1,2}) |[🥇🥈🥉👑🏆] ?)"
_AROUND_A_NAME = re.compile(
    rf"(?:{BEFORE_A_NAME} *|puntos (?:de )?)?\*{{0,2}}(.+?)"
    r"(?:(?:['’]s)?[ _](?:score|points|pts|puntos|total))?[*:]{0,3}",
    re.IGNORECASE | re.DOTALL,
)
_SUM = re.compile(r"\d{1,6}(?: ?\+ ?\d{1,6}){0,20} ?[+*]?")
_DECIMAL = re.compile(r"\d{1,6}(?:[.,]\d{1,2}|(?:[.,]\d{1,15})?e\+?0?\d)")


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # As a spreadsheet or an editor counts it.
    cells: tuple[str, ...]
    is_a_player: bool = False  # Though the name reads like a heading.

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

    @property
    def summary(self) -> str:
        """The word, such as “Total” or “Place”, that marks a row as neither a round nor a player."""
        word = next((cell for cell in self.cells if cell and points(cell) is None and not mark(cell)), "")
        is_a_name = self.is_a_player or (is_also_a_name(word) and heading(word) is not Holds.TOTAL)
        return word if heading(word) and not is_a_name else ""


@dataclass(frozen=True, slots=True)
class Page:
    """A tab of a workbook, or all of a text file."""

    name: str
    rows: list[Row]
    names_each_score: bool = False  # As a note or a chat does, so that no heading is in doubt.

    def row_at(self, number: int) -> Sentence:
        if self.name:
            return Sentence("Tab “%(tab)s”, row %(row)s", tab=quoted(self.name), row=number)
        return Sentence("Row %(row)s", row=number)

    def place_of(self, row: Row) -> Sentence:
        if self.name:
            return Sentence("Tab “%(tab)s”, table at row %(row)s", tab=quoted(self.name), row=row.number)
        return Sentence("Table at row %(row)s", row=row.number)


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


@lru_cache(maxsize=4096)
def _words(cell: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z]{3})(?=[A-Z])", " ", cell[:80])  # Splits a heading such as gameId.
    return re.findall(r"\d+|[^\W\d_]+|#", plain(spaced))


@lru_cache(maxsize=4096)
def heading(cell: str) -> Holds | None:
    """What a row or a column holds, when its heading is not somebody's name."""
    kinds = {_HEADING_OF.get(word) for word in _words(cell.replace("(min)", "mins")) if word not in _FILLERS}
    return None if None in kinds else next((kind for kind in Holds if kind in kinds), None)


def counts_games(cell: str) -> bool:
    return heading(cell) is not None and not _OVER_MANY_GAMES.isdisjoint(_words(cell))


def mentions(cell: str, *kinds: Holds) -> bool:
    return any(_HEADING_OF.get(word) in kinds for word in _words(cell))


def is_also_a_name(cell: str) -> bool:
    return plain(cell) in _ALSO_NAMES


def may_be_a_name(cell: str) -> bool:
    """Of a heading: Best or Mesa may be someone, but not Total, Length or “Best hand”."""
    says_a_sum = heading(cell) in (None, Holds.MINUTES, Holds.TOTAL, Holds.POINTS, Holds.GAME)
    return not says_a_sum and len(_words(cell)) == 1 and plain(cell) not in ("time", "hora")


@lru_cache(maxsize=4096)
def sounds_like_a_measure(cell: str) -> bool:
    """Such as “Length (approx)”, “Pot $” or “prize_money”."""
    kinds = (Holds.OTHER, Holds.POSITION, Holds.MINUTES, Holds.COUNTER, Holds.GAME, Holds.POINTS, Holds.TOTAL)
    worded = mentions(bare_name(cell), *kinds) or not _MEASURES.isdisjoint(_words(cell))
    return (worded and not is_also_a_name(cell)) or bool(re.search(r"[%$€£°]|^[a-z]+_|^Unnamed", cell))


@lru_cache(maxsize=4096)
def mark(cell: str) -> str | None:
    """“won”, “lost” or “absent”, for a cell that may say so."""
    return _MARK_OF.get(plain(cell).removesuffix(".0"))


def position(cell: str) -> int | None:
    """Of “1st” or “2º”, as well as of a plain number."""
    return points(re.sub(r"(?<=\d)(?:st|nd|rd|th|o|a|°)$", "", plain(cell)))


@lru_cache(maxsize=4096)
def game_named(text: str) -> str | None:
    return next((kind for kind, name in _GAMES.items() if name.search(plain(text))), None)


def numbers_a_game(cell: str) -> bool:
    """Such as “Game 3” or “Week 12”."""
    stem = cell.rstrip("0123456789 #")
    return cell[-1:].isdecimal() and (heading(stem) in (Holds.GAME, Holds.COUNTER) or stem == "G")


def numbered(cell: str) -> tuple[str, int]:
    """The words and the number of a heading such as “Score 2”. 0 stands for no number."""
    found = re.fullmatch(r"(\D+)(\d\d?)(\D*)", cell)
    return (found[1] + found[3], int(found[2])) if found else (cell, 0)


def names_a_finisher(cell: str) -> bool:
    """A heading over those who played, in a list with no scores."""
    words = r"[1-8](?:st|nd|rd|th|o)\b|second|third|fourth|runner|loser|oppon|others|segund|tercer|perded"
    return bool(re.match(words, plain(cell))) or mentions(cell, Holds.PLAYER)


def listed_names(cell: str) -> list[str]:
    return list(filter(None, re.split(r"\s*[,;/&+|]\s*(?:and |y )?|\s+(?:and|y)\s+", cell)))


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
