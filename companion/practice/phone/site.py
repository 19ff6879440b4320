"""What Flask gives a page's template, made from the description of the site that comes in the bundle."""

import json
import re
from functools import partial
from gettext import GNUTranslations, NullTranslations
from typing import Any
from urllib.parse import quote, urlencode
from zipfile import ZipFile

from jinja2 import DictLoader

from companion.practice.rendering import environment, gettext, set_language
from companion.rules.games import GAMES

_GAP = re.compile(r"<(?:[^<>]*:)?(\w+)>")
_translations: dict[str, NullTranslations] = {}
facts: dict[str, Any] = {}  # The bundle's site.json.


def install(bundle: ZipFile) -> None:
    """Reads everything into memory, since a snapshot of Python holds no files."""
    facts.update(json.loads(bundle.read("site.json")))
    templates = {}
    for name in bundle.namelist():
        folder, _, rest = name.partition("/")
        if folder == "templates":
            templates[rest] = bundle.read(name).decode()
        elif folder == "translations":
            _translations[rest.removesuffix(".mo")] = GNUTranslations(bundle.open(name))
    environment.loader = DictLoader(templates)
    environment.globals.update(
        url_for=url_for,
        static=lambda path: url_for("static", wanted=facts["version"], path=path),
        version=lambda: facts["version"],
        game_name=lambda kind: gettext(GAMES[kind].title),
        get_flashed_messages=tuple,
        language=lambda: facts["language"],
    )


def speak(language: str) -> None:
    facts["language"] = language
    set_language(_translations.get(language, NullTranslations()))


def url_for(endpoint: str, **values: object) -> str:
    given = {name: value for name, value in values.items() if value is not None}
    anchor = given.pop("_anchor", None)
    fitting = [rule for rule in facts["routes"][endpoint] if set(_GAP.findall(rule)) <= given.keys()]
    path = _GAP.sub(partial(_fill, given), max(fitting, key=lambda rule: rule.count("<")))
    return path + (f"?{urlencode(given, doseq=True)}" if given else "") + (f"#{anchor}" if anchor else "")


def _fill(values: dict[str, object], gap: re.Match[str]) -> str:
    return quote(str(values.pop(gap[1])))
