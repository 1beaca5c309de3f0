"""Chromium against the real server. A page that logs an error, or a server that does, fails its test."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import GmPage
from tests.server import Server, launch_chromium

expect.set_options(timeout=15_000)
LAPTOP = {"viewport": {"width": 1440, "height": 900}}


# Playwright's event loop counts as async to Django, so it must be gone before any database test runs.
@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data") as running:
        yield running


@pytest.fixture
def new_page(chromium, server):
    contexts, errors = [], []
    logged_before = len(server.errors.read_text())

    def on_console(message):
        is_network = any(sign in message.text for sign in ("Failed to load resource", "Failed to fetch"))
        if message.type == "error" and not is_network:
            errors.append(message.text)

    def new(**options):
        contexts.append(chromium.new_context(**LAPTOP | options))
        contexts[-1].set_default_timeout(15_000)
        contexts[-1].on("console", on_console)
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        return contexts[-1].new_page()

    yield new
    for context in contexts:
        context.close()
    assert not errors
    assert not server.errors.read_text()[logged_before:]


@pytest.fixture
def gm(new_page, server):
    """Signed in, on the first page."""
    return GmPage(new_page, server)
