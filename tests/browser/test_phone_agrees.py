"""The table's script folds a log by itself. It must agree with Python after every entry, refused ones too."""

import json
from pathlib import Path
from random import Random

import pytest

from companion.web.presentation.assets import STATIC
from tests.browser.random_logs import KINDS, random_game

GAMES_OF_EACH_KIND = 120
SCRIPTS = ("log.js", "five-crowns/sheet.js", "trio/sheet.js")
SOURCE = "\n".join((STATIC / "js/table" / name).read_text(encoding="utf-8") for name in SCRIPTS)
COMPARE = Path(__file__).with_name("compare_folds.js").read_text(encoding="utf-8")
UNNOTICED = """(source) => source.split("\\n").filter((line, index, lines) => {
    // A field with no value, and an abstract method, are there only for their types.
    if (/^\\s*($|\\/[/*]|\\*|import |throw |\\w+;$)/.test(line)) return false;
    try {
        return !compare(lines.filter((_, other) => other !== index).join("\\n"), games);
    } catch {
        return false;
    }
})"""


@pytest.fixture(scope="module")
def games():
    return [random_game(kind, Random(seed)) for seed in range(GAMES_OF_EACH_KIND) for kind in KINDS]


@pytest.fixture(scope="module")
def blank_page(browser, games):
    with browser.new_page() as page:
        page.evaluate(
            "([code, text]) => { compare = eval(code); games = JSON.parse(text) }",
            [COMPARE, json.dumps(games)],
        )
        yield page


def test_the_games_hold_every_kind_of_entry_both_accepted_and_refused(games):
    tries = [entry for game in games for entry in game["tries"] if not entry["refused"]]
    accepted = {entry["body"]["kind"] for entry in tries if entry["accepted"]}
    refused = {entry["body"]["kind"] for entry in tries if not entry["accepted"]}
    kinds = {"score", "out", "turn", "dealer", "join", "leave", "end", "trio", "undo", "abandon", "result"}
    assert (accepted, refused) == ({*kinds, "resume"}, kinds)


def test_the_phone_and_the_server_agree(blank_page):
    difference = blank_page.evaluate("(source) => compare(source, games)", SOURCE)
    assert difference is None, json.dumps(difference, indent=1)


def test_deleting_any_line_of_the_script_is_noticed(blank_page):
    assert blank_page.evaluate("(source) => compare(source, games)", SOURCE) is None
    unnoticed = blank_page.evaluate(UNNOTICED, SOURCE)
    assert not unnoticed, "\n".join(unnoticed)
