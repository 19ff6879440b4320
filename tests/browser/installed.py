"""A phone that has installed the app."""

from playwright.sync_api import TimeoutError

_UPDATE = """async () => {
    self.registration = await navigator.serviceWorker.ready;
    self.before = navigator.serviceWorker.controller;
    await registration.update();
}"""
_TAKEN_OVER = """() => {
    const { controller } = navigator.serviceWorker;
    return controller !== before && controller.state === "activated";
}"""


def installed(open_phone, server):
    """`localhost` is a secure context, as HTTPS is."""
    page = open_phone(f"http://localhost:{server.port}{server.invite_path}")
    expect_kept(page, "/offline/pages")
    return page


def expect_kept(page, path):
    script = """async (path) => {
        while (!navigator.serviceWorker.controller || !(await caches.match(path))) {
            await new Promise((done) => setTimeout(done, 50));
        }
    }"""
    page.evaluate(
        f"(path) => Promise.race([({script})(path), new Promise((_, no) => setTimeout(no, 30000))])", path
    )


def update_app(page):
    """Until the service worker of the server's new release is in charge."""
    page.evaluate(_UPDATE)
    page.wait_for_function(f"() => registration.waiting || ({_TAKEN_OVER})()", timeout=90_000)
    try:
        page.wait_for_function(_TAKEN_OVER, timeout=3_000)
    except TimeoutError:
        # Chromium can take five minutes to end an old worker that was busy when the new one came.
        devtools = page.context.new_cdp_session(page)
        devtools.send("ServiceWorker.enable")
        devtools.send("ServiceWorker.stopAllWorkers")
        page.wait_for_function(_TAKEN_OVER)
