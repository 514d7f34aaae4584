"""What a visitor does on the page. Rows and columns count from one, as they do there."""

import os
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect


def missing(reason):
    (pytest.fail if os.getenv("CI") == "true" else pytest.skip)(reason)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cell(page, row, column):
    return page.locator(".board:visible [role=row]").nth(row - 1).locator(".cell").nth(column - 1)


def marked(page, mark):
    """The cells that have this mark, as (row, column)."""
    cells = page.locator(f".board:visible .cell.{mark}")
    labels = cells.evaluate_all("cells => cells.map(cell => cell.ariaLabel)")
    return {tuple(map(int, re.findall(r"\d+", label)[:2])) for label in labels}


def says(locator, words):
    """Wait until a cell's label has these words as one of its parts."""
    expect(locator).to_have_accessible_name(re.compile(f", {re.escape(words)}(,|$)"))


def enter(page, row, column, keys):
    cell(page, row, column).click()
    page.keyboard.type(keys)


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def drag(page, *places):
    cell(page, *places[0]).hover()
    page.mouse.down()
    for place in places[1:]:
        box = cell(page, *place).bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.up()


def swipe(page, start, end):
    """One finger, from point to point."""
    devtools = page.context.new_cdp_session(page)
    for phase, points in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
        touches = [{"x": x, "y": y} for x, y in points]
        devtools.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": touches})


def verdict_is(page, words):
    expect(page.locator("#verdict-title")).to_have_text(words)
    expect(page.locator("#verdict")).to_have_attribute("aria-busy", "false")


def follow_link(page, puzzle):
    page.goto(f"/#workshop?{urlencode({'puzzle': puzzle})}")


def play(page, puzzle):
    follow_link(page, puzzle)
    page.locator("#play-draft").click()
    expect(page.locator("#game-board")).to_be_visible()


def stored(page, name):
    return page.evaluate("key => JSON.parse(localStorage.getItem(key))", f"starcage.{name}")


def has_won(page):
    expect(page.get_by_text("Solved. Well done!")).to_be_visible()
