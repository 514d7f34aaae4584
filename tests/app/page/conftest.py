"""A real browser on a real server."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import starcage
from support.serving import served
from support.visiting import missing

# The headless shell comes first, as it runs these tests in half the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PATIENCE = 60_000  # Milliseconds. Only a failing test waits this long.
REFUSAL = re.compile(r"Failed to load resource: .*(status of (400|429|500)|ERR_FAILED)")


@pytest.fixture(scope="module")
def browser():
    path = os.getenv("STARCAGE_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        missing("the page's tests need Chromium: put it on PATH, or set STARCAGE_BROWSER")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def address(browser):
    with served("--time-limit", "60", "--jobs", "16") as server:
        yield server.address


@pytest.fixture
def new_page(browser, address):
    """Opens tabs, and fails the test on a script error, a broken policy or a foreign request."""
    contexts, faults = [], []

    def note_message(message):
        if message.type == "error" and not REFUSAL.match(message.text):
            faults.append(message.text)

    def note_request(request):
        if not request.url.removeprefix("blob:").startswith((address, "file:", "data:")):
            faults.append(request.url)

    def open_page(locale="en-GB", **options):
        context = browser.new_context(base_url=address, locale=locale, **options)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        context.on("console", note_message)
        context.on("request", note_request)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="module")
def hard_spot():
    """A Stardoku, filled in up to its longest supposition, and the hint there."""
    board, position, spots = starcage.generate("stardoku", size=8, level="expert", seed=2), {}, []
    while step := starcage.hint(board, position).step:
        spots.append((len(step.parts), dict(position)))
        position |= {(r, c): 0 for r, c, _ in step.remove} | {(r, c): 1 for r, c, _ in step.place}
    _, position = max(spots, key=lambda spot: spot[0])
    marks = " ".join(f"r{r + 1}c{c + 1}={'x*'[value]}" for (r, c), value in position.items())
    puzzle = starcage.parse(f"{board}\ngiven {marks}")
    step = starcage.hint(puzzle, position).step
    assert len(step.parts) > 4 and all(part.supposed for part in step.parts)
    return puzzle, step
