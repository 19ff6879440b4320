"""A phone that has installed the app."""

_NEW_WORKER = """async () => {
    const changed = new Promise((done) => { navigator.serviceWorker.oncontrollerchange = done });
    await (await navigator.serviceWorker.ready).update();
    await changed;
    const { controller } = navigator.serviceWorker;
    while (controller.state !== "activated") await new Promise((go) => setTimeout(go, 20));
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
    page.evaluate(_NEW_WORKER)
