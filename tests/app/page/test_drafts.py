"""No drawing is lost to another one."""

import json

import pytest
from playwright.sync_api import expect

from support.serving import CAGES, STARS
from support.visiting import button, cell, drag, follow_link, marked, press, says, store, verdict_is


@pytest.fixture
def drawn(page):
    page.goto("/#workshop")
    drag(page, (1, 1), (1, 3))
    return page


def is_back(page):
    says(cell(page, 1, 3), "region A")
    says(cell(page, 1, 4), "not drawn")


def test_a_link_in_another_tab_leaves_the_draft(drawn):
    other = drawn.context.new_page()
    follow_link(other, CAGES)
    verdict_is(other, "One solution")
    drawn.reload()
    is_back(drawn)
    other.locator("#drafts").get_by_role("button").first.click()
    is_back(other)


def test_two_tabs_that_draw_on_keep_both_drawings(drawn):
    other = drawn.context.new_page()
    other.goto("/#workshop")
    drag(other, (2, 1), (2, 2))
    drag(drawn, (6, 1), (6, 2))
    for page, row, blank in (drawn, 6, 2), (other, 2, 6):
        page.reload()
        says(cell(page, row, 2), "region B")
        says(cell(page, blank, 2), "not drawn")
        expect(page.locator("#drafts li")).to_have_count(1)


def test_another_size_starts_another_draft_with_its_own_star_count(drawn):
    for size, name in ("14", "14×14, 3 stars"), ("5", "5×5, 1 star"):
        drawn.locator("#size").select_option(size)
        expect(drawn.get_by_role("grid")).to_have_accessible_name(f"Stardoku {name}")
    drag(drawn, (5, 1), (5, 2))
    drawn.reload()
    drawn.locator("#drafts .draft").click()
    is_back(drawn)
    button(drawn, "Remove: Stardoku 5×5, 1 star").click()
    button(drawn.get_by_role("dialog"), "Remove").click()
    expect(drawn.locator("#shelf")).to_be_hidden()


def test_a_grid_that_is_being_typed_leaves_the_drawing_until_it_is_whole(drawn):
    drawn.get_by_label("Paste a puzzle").click()
    for row in "BACC", "\nBBCC":
        drawn.keyboard.type(row)
        expect(drawn.locator("#source-held:visible, #source-failure:visible")).to_have_count(1)
        is_back(drawn)
    drawn.keyboard.type("\nBBDC\nDDDD")
    verdict_is(drawn, "One solution")
    press(drawn, "Control+a")
    drawn.keyboard.type("HELLO")
    button(drawn, "It is the whole puzzle").click()
    expect(drawn.get_by_role("grid")).to_have_accessible_name("Square words")


def test_a_workshop_link_hides_the_solution_and_a_pasted_puzzle_replaces_its_text(page):
    follow_link(page, STARS)
    verdict_is(page, "One solution")
    assert not marked(page, "cell:has(.star)")
    page.reload()
    verdict_is(page, "One solution")
    assert not marked(page, "cell:has(.star)")
    assert page.evaluate("scrollY") == 0
    page.evaluate("text => navigator.clipboard.writeText(text)", CAGES)
    page.get_by_label("Paste a puzzle").click()
    press(page, "Control+v")
    expect(page.get_by_role("grid")).to_have_accessible_name("Calcudoku 4×4")


def test_version_1_drafts_and_settings_open_whole(page):
    draft = {
        "kind": "calcudoku",
        "grid": [["A", "A", ""], *[["", "", ""]] * 2],
        "clues": {"A": "3−"},
    }
    settings = {"language": "nl", "marking": {"calcudoku": False, "stardoku": True, "words": True}}
    for name, record in ("draft", {"draft": draft}), ("settings", settings):
        store(page, {f"starcage.{name}": json.dumps({"version": 1, **record})})
    follow_link(page, STARS)
    verdict_is(page, "Eén oplossing")
    page.locator("#drafts .draft").click()
    says(cell(page, 1, 2), "kooi A (3−)")
    page.goto("/#stardoku/5")
    expect(page.get_by_label("Fouten markeren")).to_be_checked()
