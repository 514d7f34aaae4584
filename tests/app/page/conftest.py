"""A real browser on a real server."""

import os
import re
import shutil
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

import starcage
from support.serving import served
from support.visiting import missing

# The headless shell comes first, as it runs these tests in half the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",  # A foreign request is an error.
]
# The page's files don't change during a run, so a tab need fetch them only once.
CACHING = "from starcage._web import guards; guards.HEADERS['Cache-Control'] = 'max-age=3600'"
BLANK = "/static/icon.svg"  # It shares the page's storage, and runs no script.
CLIPBOARD = ["clipboard-read", "clipboard-write"]
PATIENCE = 60_000  # Milliseconds. Only a failing test waits this long.
REFUSAL = re.compile(r"Failed to load resource: .*(status of (400|429|500)|ERR_FAILED)")
HARD_SPOT = """\
ABBBBCCD  x....xx.
ABBEBCCD  ..x.xxx.
ABBEBCCD  .x..xxx.
AAAEECCF  .x.x.xxx
CAACCCCF  .xxx.xxx
CCCCGHFF  xxxxxx*x
CGCGGHHF  x.x.xxxx
CGGGGHHF  xxxxx*xx"""


@pytest.fixture(scope="package")
def browser():
    path = os.getenv("STARCAGE_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        missing("the page's tests need Chromium: put it on PATH, or set STARCAGE_BROWSER")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="package")
def address():
    with served("--time-limit", "60", "--jobs", "16", prelude=CACHING) as server:
        yield server.address


class Visitor:
    """A browser profile with one tab. It notes script errors, broken policies and failed loads."""

    def __init__(self, browser, address, locale="en-GB", **options):
        self.faults = []
        self.context = browser.new_context(base_url=address, locale=locale, **options)
        self.context.set_default_timeout(PATIENCE)
        self.context.on("weberror", lambda fault: self.faults.append(fault.error.stack))
        self.context.on("console", self._note)
        self.page = self.context.new_page()

    def _note(self, message):
        if message.type == "error" and not REFUSAL.match(message.text):
            self.faults.append(message.text)

    def forget(self):
        for other in self.context.pages[1:]:
            other.close()
        self.page.goto(BLANK)
        self.page.unroute_all()
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")


@pytest.fixture(scope="package")
def kept_visitor(browser, address):
    """One for each set of options, as a new tab costs more than most tests do."""

    @cache
    def visitor(**options):
        made = Visitor(browser, address, permissions=CLIPBOARD, **options)
        made.forget()
        return made

    return visitor


@pytest.fixture
def tab(kept_visitor):
    """Gives a tab with empty storage. For a clock or an init script, which stay, use `new_page`."""
    used = set()

    def take(width=1280, height=720, **options):
        used.add(visitor := kept_visitor(**options))
        visitor.page.set_viewport_size({"width": width, "height": height})
        return visitor.page

    yield take
    faults = []
    for visitor in used:
        visitor.forget()
        faults += visitor.faults
        visitor.faults.clear()
    assert faults == []


@pytest.fixture
def page(tab):
    return tab()


@pytest.fixture
def new_page(browser, address):
    """Gives a tab in a profile that no other test gets."""
    visitors = []

    def open_page(**options):
        visitors.append(Visitor(browser, address, **options))
        return visitors[-1].page

    yield open_page
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture(scope="package")
def hard_spot():
    """A Stardoku that takes a long supposition to go on, and the hint there."""
    marks = [
        f"r{row}c{column}={mark}"
        for row, line in enumerate(HARD_SPOT.splitlines(), 1)
        for column, mark in enumerate(line.split()[1], 1)
        if mark != "."
    ]
    puzzle = starcage.parse("\n".join(["1", *HARD_SPOT.split()[::2], f"given {' '.join(marks)}"]))
    step = starcage.hint(puzzle, puzzle.givens).step
    assert len(step.parts) > 4 and all(part.supposed for part in step.parts)
    return puzzle, step
