"""Prints, ready to paste into a catalogue, each sentence that has no Spanish yet."""

import ast
import json
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import IO, Any

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

from companion.exchange.importing.questions import Remark
from companion.rules.errors import Clash, Illegal, Malformed, Refusal
from companion.web.presentation.language import catalogue

ROOT = Path(__file__).resolve().parent.parent
# Their first argument is a sentence too.
REFUSALS = (Refusal, Malformed, Illegal, Clash, Remark)
Sentence = str | tuple[str, ...]


def sentences() -> dict[Sentence, str]:
    """Everything that the interface can say, with a file that says it. The command line is in English."""
    sources: list[Any] = [
        ("companion/cli/**", "ignore"),
        ("companion/**.py", _from_python),
        ("templates/**.html", "jinja2"),
    ]
    keywords = {**DEFAULT_KEYWORDS, **dict.fromkeys(("lazy_gettext", *(kind.__name__ for kind in REFUSALS)))}
    options = {"templates/**.html": {"trimmed": "true", "silent": "false"}}
    found = extract_from_dir(ROOT, sources, options, keywords, directory_filter=_is_source)
    return {sentence: path for path, _line, sentence, _comments, _context in found}


def _from_python(
    file: IO[bytes], keywords: Container[str], *_rest: object, **_named: object
) -> Iterator[Any]:
    """Babel's own reader misses a sentence among the arguments of another."""
    for call in ast.walk(ast.parse(file.read())):
        if isinstance(call, ast.Call) and (name := ast.unparse(call.func).split(".")[-1]) in keywords:
            texts = [given.value if isinstance(given, ast.Constant) else None for given in call.args]
            if texts and texts[0]:
                yield call.lineno, name, tuple(texts), []


def _is_source(folder: str) -> bool:
    return Path(folder).relative_to(ROOT).parts[0] in ("companion", "templates")


def untranslated() -> dict[Sentence, str]:
    done = {forms(message.id) for message in catalogue("es") if message.string and all(forms(message.string))}
    return {sentence: path for sentence, path in sentences().items() if forms(sentence) not in done}


def forms(text: str | Sequence[str]) -> tuple[str, ...]:
    """A sentence alone, or its singular and plural."""
    return (text,) if isinstance(text, str) else tuple(text)


def main() -> None:
    for sentence, path in untranslated().items():
        singular, *plural = (json.dumps(form, ensure_ascii=False) for form in forms(sentence))
        rest = f'msgid_plural {plural[0]}\nmsgstr[0] ""\nmsgstr[1] ""' if plural else 'msgstr ""'
        print(f"#: {path}\nmsgid {singular}\n{rest}\n")


if __name__ == "__main__":
    main()
