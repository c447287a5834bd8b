"""One real server and one browser for all the browser tests: Chromium, or W2V_BROWSER=firefox."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks import live_app

PATIENCE_MS = 90_000  # the first run on a new machine compiles the trainer
BROWSERS = {
    "chromium": (live_app.chromium_path, live_app.chromium),
    "firefox": (live_app.firefox_path, live_app.firefox),
}


@pytest.fixture(scope="session")
def browser():
    find, launch = BROWSERS[name := os.environ.get("W2V_BROWSER", "chromium")]
    if find() is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"{name} was not found. Install it, or set {name.upper()} to its path.")
    expect.set_options(timeout=PATIENCE_MS)
    with launch() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with live_app.serving(env={"NUMBA_THREADING_LAYER": "workqueue"}) as server:
        yield server


@pytest.fixture(scope="session")
def classroom(browser):
    """A second server, with classes, under the prefix of the first replica in docs/nginx/."""
    with live_app.serving("--classroom", "--server.baseUrlPath=w2v/1") as server:
        yield server
        assert "Traceback" not in server.log.read_text()


@pytest.fixture
def visit(browser, server):
    """Open a page as a new visitor. A traceback or a request to another host fails the test."""
    pages, faults = [], []

    def note_outside_request(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            faults.append(f"request to {request.url}")

    def open_page(path="/", **options):
        context = browser.new_context(**{"viewport": live_app.PROJECTOR, **options})
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", note_outside_request)
        pages.append(page)
        page.goto(path if path.startswith("http") else server.url + path)
        live_app.settle(page)
        return page

    logged_before = len(server.log.read_text())
    yield open_page
    for page in pages:
        if not page.is_closed():
            faults += page.get_by_test_id("stException").all_inner_texts()
        page.context.close()
    assert not faults
    assert "Traceback" not in server.log.read_text()[logged_before:]
