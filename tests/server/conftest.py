"""A server to call, a server to browse, and the browser."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server.support import Web, listening
from turnwright.store import Store

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_LIGHT = ["--disable-gpu"]  # or it would draw through a graphics card made of software


@pytest.fixture
def web(tmp_path):
    """An empty server in this process, on SQLite."""
    with Store.open(str(tmp_path / "game.db"), create=True) as store:
        yield Web(store)


@pytest.fixture
def any_web(location):
    """The same, on each database in turn."""
    with Store.open(location, create=True) as store:
        yield Web(store)


@pytest.fixture
def served(tmp_path):
    """A real server on the store of the `tw` fixture, as its `url` and the host's `link`."""
    with listening(tmp_path / "game.db") as started:
        yield started


@pytest.fixture(scope="module")
def _chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET + _LIGHT)


@pytest.fixture
def browse(_chromium):
    """Opens a link in a browser of its own, which says yes to every question.

    A script's error, or a breach of the content security policy, fails the test.
    """
    contexts, faults = [], []

    def open_link(link, phone=False, **options):
        size = {"width": 375, "height": 740} if phone else {"width": 1280, "height": 860}
        contexts.append(_chromium.new_context(viewport=size, **options))
        page = contexts[-1].new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.goto(link)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert not faults
