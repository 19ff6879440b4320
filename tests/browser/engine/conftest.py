"""Making the engine's snapshot is slow, so these tests share one installed phone and its server."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.engine.away import keep_engine
from tests.browser.seeded_server import SeededServer

FORGET_GAMES = """() => Object.keys(localStorage)
    .filter((key) => key !== "companion:engine")
    .forEach((key) => localStorage.removeItem(key))"""


@pytest.fixture(scope="session")
def _own_server(tmp_path_factory):
    with SeededServer(tmp_path_factory.mktemp("engine")) as server:
        yield server


@pytest.fixture(scope="session")
def _installed(browser, _own_server):
    context = browser.new_context(**PHONE, base_url=f"http://localhost:{_own_server.port}")
    page = context.new_page()
    page.goto(_own_server.invite_path)
    expect(page.get_by_role("link", name="Practice", exact=True)).to_be_visible()
    keep_engine(page)
    page.close()
    yield context
    context.close()


@pytest.fixture
def own(_own_server):
    """The installed phone's server, which a test may kill."""
    if _own_server.process.poll() is not None:
        _own_server.start()
    return _own_server


@pytest.fixture
def kept(_installed, own):
    """A page of a phone that keeps the engine. A script error or a breach of the content policy fails."""
    page, faults = _installed.new_page(), []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    # Nothing that an earlier test left waiting may arrive during this one.
    page.goto("/health")
    page.evaluate(FORGET_GAMES)
    page.goto("/")
    yield page
    for opened in _installed.pages:
        opened.close()
    assert faults == []
