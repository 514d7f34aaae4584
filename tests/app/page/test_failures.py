"""Storage that is full or blocked, and requests that fail or hang."""

from playwright.sync_api import expect

from support.serving import CAGES, STARS
from support.visiting import (
    button,
    cell,
    drag,
    enter,
    follow_link,
    play,
    play_draft,
    says,
    stored,
    verdict_is,
)

FILL_UP = """() => {
    for (let size = 1 << 22, key = 0; size; ) {
        try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""
BLOCK = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("blocked", "SecurityError"); }
})"""
FAULTS = {
    "does not answer": lambda route: route.abort(),
    "busy": lambda route: route.fulfill(status=429, json={"error": ""}),
    "went wrong": lambda route: route.fulfill(status=500, body="<html>"),
}


def test_full_storage_keeps_the_last_save_and_saves_again_when_there_is_room(page):
    play(page, CAGES)
    enter(page, 1, 1, "2")
    before = page.locator("#game-board").bounding_box()
    page.evaluate(FILL_UP)
    enter(page, 1, 2, "1")
    expect(page.get_by_role("alert")).to_contain_text("does not let the page save")
    assert page.locator("#game-board").bounding_box() == before
    assert [x["value"] for x in stored(page, "game.calcudoku.own")["cells"][:2]] == [2, None]
    page.evaluate("localStorage.removeItem(0)")
    enter(page, 1, 3, "3")
    assert [x["value"] for x in stored(page, "game.calcudoku.own")["cells"][:3]] == [2, 1, 3]


def test_with_blocked_storage_work_lasts_as_long_as_the_page(new_page):
    page = new_page()
    page.add_init_script(BLOCK)
    page.goto("/#workshop")
    drag(page, (1, 1), (1, 2))
    expect(page.get_by_role("alert")).to_contain_text("does not let the page save")
    follow_link(page, CAGES)
    play_draft(page)
    enter(page, 1, 1, "2")
    page.get_by_role("link", name="Workshop").click()
    verdict_is(page, "One solution")
    page.locator("#drafts .draft").click()
    says(cell(page, 1, 2), "region A")
    page.get_by_role("link", name="Calcudoku").click()
    says(cell(page, 1, 1), "2")


def test_a_game_that_fails_to_come_can_be_asked_for_again(page):
    faults = [*FAULTS.values()]
    page.route("**/api/generate", lambda route: faults.pop(0)(route), times=len(faults))
    page.goto("/#calcudoku/4")
    for words in FAULTS:
        expect(page.locator("#load-failure")).to_contain_text(words)
        button(page, "Try again").click()
    expect(page.get_by_role("gridcell")).to_have_count(16)
    expect(page.locator("#load-failure")).to_be_hidden()


def test_a_check_can_be_tried_again_wherever_it_fails(page):
    routes = "read", "solve", "diagnose"
    for route in routes:
        page.route(f"**/api/{route}", FAULTS["busy"], times=1)
    follow_link(page, STARS)
    for _ in routes:
        button(page, "Try again").click()
    expect(page.locator("#verdict-text")).to_contain_text("Grade 1")
    verdict_is(page, "One solution")


def test_a_request_that_hangs_is_given_up_after_the_servers_limit(new_page):
    page = new_page()
    page.clock.install()
    play(page, CAGES)
    page.route("**/api/hint", lambda route: None, times=1)
    with page.expect_request("**/api/hint"):
        button(page, "Hint").click()
    page.clock.fast_forward(60_000)
    expect(page.get_by_text("Thinking…")).to_be_visible()
    page.clock.fast_forward(20_000)
    expect(page.locator("#game-trouble")).to_contain_text("does not answer")
    button(page, "Try again").click()
    expect(button(page, "Do this step")).to_be_visible()
