"""What a visitor does on the page. Rows and columns count from one, as they do there."""

import os
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

BOARD = "section:not([hidden]) .columns:not([hidden]) .board"  # Quicker to find than `:visible`.

# In the page, as a game has hundreds of keys and looks. A note is [cell, digit].
FOLLOW_HINTS = """() => {
    const $ = (id) => document.getElementById(id);
    const all = (selector) => [...$("game-board").querySelectorAll(selector)];
    const press = (key) => document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
    const struckNotes = () => all(".cell").flatMap((cell, number) =>
        [...cell.querySelectorAll("s")].map((note) => [number, Number(note.textContent)]));
    const notes = () => all(".cell").flatMap((cell, number) =>
        (cell.ariaLabel.match(/notes ([\\d ]+)/)?.[1].split(" ") ?? []).map((n) => [number, +n]));
    const watcher = new MutationObserver(() => {
        if (!$("ending").hidden) return watcher.disconnect();
        if ($("advice").hidden || $("advice-apply").textContent !== "Do this step") return;
        const pages = Number($("advice-title").textContent.match(/of (\\d+)/)?.[1] ?? 1);
        for (let page = 1; page < pages; page++) press("ArrowRight");
        const [lit, offered] = [all(".lit").length, all(".offered").length];
        const struck = struckNotes();
        press("h");
        followed.push({ lit, offered, struck, notes_after: notes() });
        if ($("ending").hidden) press("h");
    });
    window.followed = [];
    watcher.observe($("game"), { subtree: true, attributeFilter: ["hidden"] });
    document.querySelector("#game-board .cell").focus();
    press("h");
}"""


def missing(reason):
    (pytest.fail if os.getenv("CI") == "true" else pytest.skip)(reason)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cell(page, row, column):
    return page.locator(f"{BOARD} [role=row]").nth(row - 1).locator(".cell").nth(column - 1)


def marked(page, mark):
    """The cells that have this mark, as (row, column)."""
    cells = page.locator(f"{BOARD} .cell.{mark}")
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


def follow_hints(page):
    """Take hints until the game ends, and say what each showed on its last page."""
    page.evaluate(FOLLOW_HINTS)
    has_won(page)
    return page.evaluate("followed")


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
    page.goto(f"/#play?{urlencode({'puzzle': puzzle})}")
    expect(page).to_have_url(re.compile("/own$"))
    expect(page.locator("#game-board")).to_be_visible()


def play_draft(page):
    page.locator("#play-draft").click()
    expect(page.locator("#game-board")).to_be_visible()


def store(page, records):
    """Put these texts in the storage of a tab that has not opened the page yet."""
    page.evaluate("records => void Object.assign(localStorage, records)", records)


def stored(page, name):
    return page.evaluate("key => JSON.parse(localStorage.getItem(key))", f"starcage.{name}")


def has_won(page):
    expect(page.get_by_text("Solved. Well done!")).to_be_visible()
