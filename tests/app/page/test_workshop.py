import re

from playwright.sync_api import expect

import starcage
from support.serving import CAGES, STARS
from support.visiting import (
    button,
    cell,
    drag,
    enter,
    follow_link,
    marked,
    press,
    says,
    stored,
    verdict_is,
)


def source(page):
    return page.get_by_label("Paste a puzzle")


def on_the_desk(page):
    return starcage.parse(source(page).input_value())


def test_a_stardoku_is_drawn_diagnosed_and_repaired(page):
    page.goto("/#workshop")
    page.locator("#size").select_option("4")
    for row in 1, 2, 3:
        drag(page, (row, 1), (row, 4))
    expect(page.locator("#verdict-text")).to_have_text("4 cells left to draw.")
    drag(page, (4, 1), (4, 4))
    verdict_is(page, "Several solutions")
    # The two solutions are 2 4 1 3 and 3 1 4 2.
    assert marked(page, "open") == {(1, 2), (1, 3), (2, 1), (2, 4), (3, 1), (3, 4), (4, 2), (4, 3)}
    first = marked(page, "cell:has(.star)")
    button(page, "Solution 2").click()
    assert marked(page, "cell:has(.star)") == marked(page, "open") - first
    open_cells = marked(page, "open")
    button(page, "Heat map").click()
    expect(page.locator(".heat")).to_have_text(["50"] * 8)
    assert marked(page, "cell:has(.heat)") == open_cells
    expect(page.locator("#heat-text")).to_contain_text("of all 2 solutions")
    button(page, "Repair").click()
    verdict_is(page, "One solution")
    assert starcage.count(on_the_desk(page), engine="backtrack").count == 1
    assert len(marked(page, "cell:has(.star)")) == 4
    press(page, "Control+z")
    verdict_is(page, "Several solutions")


def test_brushes_and_keys_change_regions_and_the_verdict_follows(page):
    follow_link(page, STARS)
    verdict_is(page, "One solution")
    button(page, "Block").click()
    cell(page, 1, 1).click(button="right")
    says(cell(page, 1, 1), "region B")
    cell(page, 4, 3).click()
    verdict_is(page, "No solution")
    assert marked(page, "conflict")
    press(page, "d")
    verdict_is(page, "One solution")
    press(page, "Shift+ArrowUp Shift+ArrowUp")
    says(cell(page, 2, 3), "region D")
    button(page, "B").click()
    cell(page, 1, 2).click()
    expect(page.locator("#verdict-text")).to_have_text("The board has 3 regions, but needs 4.")
    page.reload()
    says(cell(page, 2, 3), "region D")


def test_a_calcudoku_is_drawn_and_its_conflict_repaired(page):
    page.goto("/#workshop")
    button(page, "Calcudoku").click()
    page.locator("#size").select_option("3")
    drag(page, (1, 1), (1, 2))
    page.keyboard.type("3+")
    enter(page, 1, 3, "1")
    cell(page, 2, 1).click()
    press(page, "Shift+ArrowDown 2 /")
    drag(page, (2, 2), (2, 3), (3, 3), (3, 2))
    expect(page.locator("#verdict-text")).to_have_text("1 cage needs a clue.")
    page.get_by_label("Clue", exact=True).click()
    page.keyboard.type("18")
    button(page, "×").click()
    verdict_is(page, "No solution")
    drawn = "A A B\nC D D\nC D D\n\nA 3+\nB 1\nC 2/\nD 18*"
    assert on_the_desk(page) == starcage.parse(drawn)
    expect(page.locator("#verdict-text")).to_contain_text("can't be satisfied together")
    assert marked(page, "conflict")
    expect(page.locator("#repair-text")).to_contain_text("Change the clue of cage")
    button(page, "Repair").click()
    verdict_is(page, "One solution")
    assert starcage.count(on_the_desk(page), engine="backtrack").count == 1


def test_a_cage_that_is_cut_in_two_becomes_two_cages(page):
    follow_link(page, "A A A\nB B B\nC C C\n\nA 6+\nB 6+\nC 6*")
    verdict_is(page, "Several solutions")
    drag(page, (1, 2), (2, 2))
    expect(page.locator("#draft-board .clue")).to_have_text(["6+", "?", "?", "6+", "?", "6×"])
    button(page, "Free cell").click()
    says(cell(page, 1, 2), "not drawn")
    button(page, "Clear").click()
    expect(page.locator("#verdict-text")).to_have_text("9 cells left to draw.")


def test_a_sentence_is_diagnosed_and_repaired(page):
    page.goto("/#workshop")
    source(page).fill("merry xmas to all!")  # 27556 3249 81 400 and 34225 7396 81 900
    verdict_is(page, "Several solutions")
    assert not marked(page, "open") & {(3, 1), (3, 2), (4, 2), (4, 3)}
    assert len(marked(page, "open")) == 10
    button(page, "Repair").click()
    verdict_is(page, "One solution")


def test_bad_input_shows_the_readers_message_as_text_and_keeps_the_drawing(page):
    follow_link(page, CAGES)
    verdict_is(page, "One solution")
    source(page).fill(CAGES.replace("B 6*", "B <b>6</b>"))
    expect(page.locator("#source-failure")).to_contain_text("line 7")
    assert page.locator("b").count() == 0
    says(cell(page, 1, 3), "cage B (6×)")
    verdict_is(page, "One solution")


def test_a_grid_of_an_unusual_size_asks_for_its_stars(page):
    page.goto("/#workshop")
    source(page).fill("\n".join(label * 11 for label in "ABCDEFGHIJK"))
    page.get_by_label("Stars in each row").fill("2")
    expect(page.get_by_role("grid")).to_have_accessible_name("Stardoku 11×11, 2 stars")


def test_a_bad_clue_is_named_in_dutch_and_its_cage_is_marked(page):
    follow_link(page, "A A A\nB B B\nC C C\n\nA 6+\nB 6+\nC 6*")
    button(page, "NL").click()
    verdict_is(page, "Meerdere oplossingen")
    enter(page, 2, 2, "1%")
    expect(page.locator("#verdict-failure p")).to_have_text(
        "Kooi B (1mod): mod hoort bij een kooi van twee vakjes, niet van 3."
    )
    assert marked(page, "conflict") == {(2, 1), (2, 2), (2, 3)}
    expect(button(page, "Probeer opnieuw")).to_be_hidden()


def test_a_board_is_exported_in_the_formats_of_its_kind(page):
    follow_link(page, STARS)
    verdict_is(page, "One solution")
    page.locator("summary", has_text="Export").click()
    page.locator("#format").select_option("puzz.link")
    expect(page.locator("#export-text")).to_have_value(re.compile("^https://puzz.link"))
    assert starcage.parse(page.locator("#export-text").input_value()) == starcage.parse(STARS)
    assert "Keen" not in page.locator("#format").inner_text()
    page.locator("#format").select_option("svg")
    with page.expect_download() as download:
        button(page, "Download").click()
    assert download.value.suggested_filename == "stardoku.svg"
    assert "<svg" in download.value.path().read_text(encoding="utf-8")


def test_a_copied_link_opens_an_empty_board(page, tab):
    follow_link(page, CAGES)
    button(page, "Copy link").click()
    expect(page.get_by_text("The link has been copied.")).to_be_visible()
    stranger = tab(has_touch=True, is_mobile=True)
    stranger.goto(page.evaluate("navigator.clipboard.readText()"))
    says(cell(stranger, 1, 1), "empty")
    assert stored(stranger, "game.calcudoku.own")["puzzle"]["text"] == CAGES
    expect(button(stranger, "Hint")).to_be_visible()


def test_a_drawing_is_finished_round_its_shape(page):
    page.goto("/#workshop")
    drag(page, (2, 2), (4, 2), (4, 4))
    button(page, "Finish this drawing").click()
    verdict_is(page, "One solution")
    assert ((1, 1), (2, 1), (3, 1), (3, 2), (3, 3)) in on_the_desk(page).regions
    expect(page.locator("#drafts li")).to_have_count(1)
