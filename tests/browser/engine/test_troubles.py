"""Whatever happens to the engine gets a clear line, loses nothing, and leaves tables alone."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible
from tests.browser.engine.away import (
    SLOW_START_MS,
    all_sent,
    button,
    link,
    moves_on_phone,
    moves_on_server,
    play_for_me,
    start_practice,
)
from tests.browser.installed import update_app
from tests.browser.tables import expect_text, set_up, tap

# Passes the WebAssembly file through `spoil`, and lists every file of the runtime that is asked for.
SPOIL_DOWNLOAD = """{
    const fetchNow = fetch;
    self.fetched = [];
    self.fetch = async (address, options) => {
        if (String(address).includes("/runtime/")) fetched.push(address.split("/").pop());
        const response = await fetchNow(address, options);
        if (!self.spoil || !String(address).endsWith(".wasm")) return response;
        return new Response(spoil(await response.arrayBuffer()), { headers: response.headers });
    };
}"""
KEPT_AT = "caches.match('/offline/engine').then((kept) => kept.json()).then(({ files }) => files.at(-1).url)"


def engine_caches(page):
    return [name for name in page.evaluate("caches.keys()") if name.startswith("engine")]


def test_over_plain_http_the_way_to_the_engine_is_to_install(page):
    link(page, "Practice").tap()
    expect(link(page, "Install the app")).to_be_visible()
    expect(button(page, "Keep on this phone")).to_be_hidden()
    page.goto("/offline/ready")
    expect(page.get_by_text("only a table that is already open will work")).to_be_visible()
    expect(link(page, "Install the app")).to_have_attribute("href", "/trust")
    assert_accessible(page)


def test_a_short_download_a_full_phone_and_a_browser_that_cannot_run_it(server, invite, open_phone):
    page = open_phone(invite.replace("table.test", "localhost"))
    page.add_init_script(SPOIL_DOWNLOAD)
    page.goto("/practice")
    line = page.locator("#engine").get_by_role("status")

    page.evaluate("() => { self.spoil = (bytes) => bytes.slice(0, 100_000) }")
    button(page, "Keep on this phone").tap()
    expect(line).to_contain_text("The download was cut short.")
    assert_accessible(page)

    page.evaluate("""() => {
        self.spoil = (bytes) => new Uint8Array(bytes.byteLength);
        self.put = Cache.prototype.put;
        Cache.prototype.put = () => Promise.reject(new DOMException("Full", "QuotaExceededError"));
    }""")
    button(page, "Keep on this phone").tap()
    expect(line).to_contain_text("This phone’s storage is full.")

    page.evaluate("() => { Cache.prototype.put = put }")
    button(page, "Keep on this phone").tap()
    expect(line).to_contain_text("This browser cannot run practice by itself.", timeout=60_000)
    assert page.evaluate("fetched").count("pyodide.asm.mjs") == 1

    game = start_practice(page, "Solitaire", "deal=1")
    play_for_me(page, 2)
    assert len(moves_on_server(server, game)) == 2
    page.goto("/")
    set_up(page, "Trio")
    tap(page, 7, "Ana")
    expect_text(page, "Ana wins!")

    page.goto("/practice")
    button(page, "Remove from this phone").tap()
    expect(page.get_by_text("It is a download of")).to_be_visible()
    assert engine_caches(page) == []


def test_a_start_that_never_finished_is_not_tried_again_unasked(kept, own):
    game = start_practice(kept, "Solitaire")
    play_for_me(kept, 1)
    own.kill()
    kept.evaluate("localStorage['companion:engine:failed'] = '\"crashed\"'")
    kept.goto(f"/practice/{game}")
    expect(kept.get_by_text("Practice did not finish starting last time")).to_be_visible()
    assert not kept.workers
    button(kept, "Try again").tap()
    expect(button(kept, "Play for me")).to_be_visible()


def test_moves_outlive_a_full_storage_and_the_loss_of_the_engines_files(kept, own):
    own.kill()
    game = start_practice(kept, "Solitaire")
    kept.evaluate("""() => {
        self.setItem = Storage.prototype.setItem;
        Storage.prototype.setItem = () => { throw new DOMException("Full", "QuotaExceededError") };
    }""")
    play_for_me(kept, 2)
    expect(kept.get_by_role("alert").filter(has_text="keep this page open")).to_be_visible()
    kept.evaluate("() => { Storage.prototype.setItem = setItem }")
    own.start()
    expect(kept.get_by_text("keep this page open")).to_be_hidden()
    all_sent(kept)
    assert len(moves_on_server(own, game)) == 2

    own.kill()
    play_for_me(kept, 2)
    moves = moves_on_phone(kept, game)
    kept.evaluate("caches.delete('engine-runtime')")
    kept.reload()
    expect(kept.get_by_text("Practice is no longer kept on this phone. Your moves are safe.")).to_be_visible()
    kept.goto("/")
    expect(link(kept, "Practice")).to_be_disabled()
    own.start()
    kept.goto("/practice")
    expect(kept.get_by_text("Ready with no connection")).to_be_visible(timeout=SLOW_START_MS)
    all_sent(kept)
    assert moves_on_server(own, game) == moves


def test_an_update_with_moves_waiting_keeps_them_and_the_runtime(kept, own):
    own.kill()
    game = start_practice(kept, "Solitaire")
    play_for_me(kept, 3)
    moves, code = moves_on_phone(kept, game), kept.evaluate(KEPT_AT)
    page = own.root / "templates/practice/play.html"
    page.write_text(page.read_text("utf-8").replace("<main ", "<main data-updated ", 1), "utf-8")
    # The moves are still waiting when the update comes.
    kept.evaluate("() => { self.fetch = () => Promise.reject(new TypeError('Held back')) }")
    own.start()
    # A runtime that was fetched again would fail. The server settled its version as it started.
    runtime = own.root / "static/vendor/pyodide/pyodide.asm.wasm.gz"
    whole = runtime.read_bytes()
    runtime.write_bytes(whole[-4:])
    update_app(kept)
    own.kill()
    runtime.write_bytes(whole)
    assert moves_on_server(own, game) == []

    # With a snapshot that cannot wake, the engine starts from nothing and makes another.
    snapshot = f"{kept.evaluate(KEPT_AT)}?snapshot"
    assert not snapshot.startswith(code)
    kept.evaluate(
        "(at) => caches.open('engine-code').then((cache) => cache.put(at, new Response('x')))", snapshot
    )
    kept.reload()
    expect(kept.get_by_text(re.compile("only once after each update"))).to_be_visible()
    expect(kept.locator("#game[data-updated]")).to_be_visible(timeout=SLOW_START_MS)
    assert (
        kept.evaluate("(at) => caches.match(at).then((kept) => kept.blob()).then((it) => it.size)", snapshot)
        > 1e7
    )
    assert kept.evaluate("(at) => caches.match(at)", code) is None
    play_for_me(kept, 1)
    own.start()
    all_sent(kept)
    assert moves_on_server(own, game)[:-1] == moves
