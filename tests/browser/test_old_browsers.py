import subprocess

import pytest
from playwright.sync_api import expect

from tests.games import start
from tests.serving import ROOT


def test_a_current_browser_is_not_called_too_old(page):
    expect(page.get_by_role("link", name="Trio", exact=True)).to_be_visible()
    expect(page.get_by_text("too old")).to_be_hidden()


@pytest.mark.parametrize("missing", ["self.HTMLDialogElement", "Array.prototype.at", "self.structuredClone"])
def test_a_browser_from_before_ios_15_4_is_told_why_its_table_is_blank(browser, invite, member, missing):
    with browser.new_context() as context:
        context.add_init_script(f"delete {missing}")
        page = context.new_page()
        page.goto(invite)
        page.goto(f"{page.url}games/{start(member, 'trio')}")
        expect(page.get_by_role("alert").filter(has_text="too old")).to_be_in_viewport()


def check(tmp_path, script="", style=""):
    for kind, source in (("js", script), ("css", style)):
        (tmp_path / kind).mkdir(exist_ok=True)
        (tmp_path / kind / f"sample.{kind}").write_text(source)
    command = ["node", ROOT / "scripts/checks/oldest-browsers.mjs", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert bool(done.returncode) == bool(done.stderr)
    return done.stderr


def test_the_check_names_each_thing_that_the_oldest_browsers_lack(tmp_path):
    faults = check(
        tmp_path,
        "form.requestSubmit(); pen.roundRect(0); AbortSignal.timeout(1); list.toSorted(); /(?<=a)b/.test(c);",
        'a { user-select: none; content: "x" / ""; color: color-mix(in srgb, red, var(--b)); b { top: 0 } }',
    )
    expected = (
        "requestSubmit",
        "roundRect",
        "timeout",
        "toSorted",
        "?<=",
        "user-select",
        "content",
        "color-mix",
    )
    assert [name for name in (*expected, "sample.css:0") if name not in faults] == []


def test_the_check_allows_what_is_tested_for_first(tmp_path):
    script = "AbortSignal.timeout?.(1); list.at(-1);"
    style = """a { -webkit-user-select: none; user-select: none }
        @supports (color: color-mix(in srgb, red, red)) { a { color: color-mix(in srgb, red, var(--b)) } }"""
    assert check(tmp_path, script, style) == ""


def test_the_manual_and_the_notice_name_the_browsers_that_are_checked():
    checked = (ROOT / "scripts/checks/oldest-browsers.mjs").read_text("utf-8")
    assert '{ safari_ios: "15.4", chrome_android: "108", firefox_android: "121" }' in checked
    for path in ("README.md", "templates/base.html"):
        assert "iOS 15.4, Chrome 108 or Firefox 121" in (ROOT / path).read_text("utf-8")
