"""Bytes to text, whichever program saved them."""

import codecs
import re
import unicodedata

from charset_normalizer import from_bytes

from companion.exchange.importing.questions import Question, Reading, Sentence, quoted
from companion.rules.errors import Malformed

# UTF-32 comes first, because one of its marks begins with one of UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_WESTERN = ("cp1252", "mac_roman", "cp850")
ENCODINGS = (*_WESTERN, "cp1250", "cp1251", "cp1253", "cp1254", "cp932", "gb18030", "cp949", "cp950")
_SAMPLE_BYTES = 20_000
_FOREIGN_WORD = re.compile(r"(?<![A-Za-z])[A-Za-z]*+[^\x00-\x7f](?:[A-Za-z]|[^\x00-\x7f])*")
_FENCE = re.compile(r"\A\s*```\w*[ \t]*(?=[\r\n])")
_NOT_TEXT = re.compile(r"[\x01-\x08\x0e-\x19]")


def decode(data: bytes, reading: Reading) -> str:
    try:
        text = data.decode(_unicode_form(data))
    except UnicodeDecodeError:
        _check_is_text(data[:_SAMPLE_BYTES].decode("latin-1"))
        text = data.decode(_older_encoding(data, reading), errors="replace")
    _check_is_text(text[:_SAMPLE_BYTES])
    if fence := _FENCE.match(text):  # Copied from a chat.
        return text[fence.end() :].rstrip().removesuffix("```")
    return text


def plain(text: str) -> str:
    """For comparing words: no capitals and no accents."""
    if text.isascii():
        return text.lower()
    spread = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in spread if not unicodedata.combining(letter))


def unread_format(name: str) -> Malformed:
    return Malformed("%(format)s files cannot be read. Save it as CSV or XLSX.", format=name)


def _check_is_text(sample: str) -> None:
    if len(_NOT_TEXT.findall(sample)) > len(sample) / 100:
        raise Malformed("This is not a kind of file that can be read. Save it as CSV or XLSX.")


def _unicode_form(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE_BYTES]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _older_encoding(data: bytes, reading: Reading) -> str:
    """A few names are too little for statistics alone, so the choice is shown as the names that it gives."""
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE_BYTES]
    words = {name: _FOREIGN_WORD.findall(sample.decode(name, errors="replace")) for name in ENCODINGS}
    likeliest = next((name for name in _WESTERN if all(map(_looks_western, words[name]))), None)
    if likeliest is None:
        guess = from_bytes(sample, cp_isolation=list(ENCODINGS)).best()
        likeliest = guess.encoding if guess and guess.encoding in ENCODINGS else _WESTERN[0]
    spellings: dict[str, str] = {}
    for name in (reading.answers.get("encoding", likeliest), likeliest, *ENCODINGS):
        if name in words and (not spellings or "\ufffd" not in "".join(words[name])):
            spellings.setdefault(quoted(", ".join(list(dict.fromkeys(words[name]))[:3])), name)
    options = {name: spelling for spelling, name in spellings.items()}
    text = Sentence("The file does not say how its letters are stored. Which spelling is right?")
    return reading.ask(Question("encoding", text, options, default=next(iter(options))))


def _looks_western(word: str) -> bool:
    """Mostly plain letters, with no capital or sign in the middle. A sign on its own is fine too."""
    letters = re.sub(r"[’´ºª°]", "", word.strip("¿¡«»“”\xa0").replace("\xa0", ""))
    if len(letters) <= 1:
        return len(word.strip("\xa0")) <= 1 or letters.isascii()
    accented = [letter for letter in letters if not letter.isascii()]
    inner_capital = any(letter.isupper() and not letter.isascii() for letter in letters[1:])
    latin = all(letter.isalpha() and letter <= "ÿ" for letter in accented)
    return latin and len(accented) <= len(letters) * 2 / 3 and (letters.isupper() or not inner_capital)
