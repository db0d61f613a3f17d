"""The built manual, and a real browser to read it in. Run these tests with ``tox -e browser``."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

DOCS = Path(__file__).parents[2] / "docs"
BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
# Chromium would otherwise call its makers on its own account.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture(scope="session")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.fail(f"these tests need one of {', '.join(BROWSERS)} on PATH", pytrace=False)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def manual(tmp_path_factory):
    """The folder of a fresh build. Its warnings are for ``tox -e docs`` to judge."""
    folder = tmp_path_factory.mktemp("manual")
    subprocess.run([sys.executable, "-m", "sphinx", "-q", "-b", "html", DOCS, folder], check=True)
    return folder


@pytest.fixture
def visit(browser, manual):
    """Opens a page, offline. Any request that leaves file://, or any error, fails the test."""
    contexts, problems = [], []

    def on_request(request):
        if not request.url.startswith(("file://", "data:")):
            problems.append(f"asked for {request.url}")

    def on_console(message):
        if message.type == "error":
            problems.append(f"{message.text} in {message.location['url']}")

    def visit(name, width=1280, **options):
        viewport = {"width": width, "height": 900}
        contexts.append(browser.new_context(viewport=viewport, offline=True, **options))
        page = contexts[-1].new_page()
        page.on("request", on_request)
        page.on("console", on_console)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.goto((manual / f"{name}.html").as_uri())
        return page

    yield visit
    for context in contexts:
        context.close()
    assert problems == []
