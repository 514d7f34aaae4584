"""Variants, in the workshop and in play."""

import json

import pytest
from playwright.sync_api import expect

import starcage
from starcage._web.outlines import outline
from support.ruled import ruled
from support.visiting import (
    button,
    cell,
    drag,
    enter,
    follow_link,
    has_won,
    marked,
    play,
    play_draft,
    press,
    says,
    verdict_is,
)

BOARD = "A A B\nC D B\nC D E\n\nA 1+\nB 0*\nC 2+\nD 1mod\nE 1"
REWRITE = """async (outlines) => {
    const { isPuzzle } = await import("starcage/grid.js");
    const { draftText, relabelled } = await import("starcage/workshop/draft.js");
    return JSON.parse(outlines).filter(isPuzzle).map((one) => draftText(relabelled(one, [], "")));
}"""


def test_a_variant_is_set_in_the_workshop_and_played(page):
    page.goto("/#workshop")
    source = page.get_by_label("Paste a puzzle")
    source.fill(BOARD)
    expect(page.locator("#verdict-text")).to_contain_text("With digits from 0")
    page.get_by_label("Digits from 0").check()
    cell(page, 1, 1).click()
    page.get_by_label("Given in this cell").select_option("1")
    page.get_by_label("Clue", exact=True).fill("")
    page.get_by_label("Clue", exact=True).press_sequentially("1|")
    expect(page.locator("#verdict-text")).to_contain_text("the given in r1c1")
    verdict_is(page, "One solution")
    cell(page, 1, 1).click()
    drawn = BOARD.replace("A 1+", "A 1|") + "\ndigits 0-2\ngiven r1c1=1"
    assert starcage.parse(source.input_value()) == starcage.parse(drawn)

    page.locator("#play-draft").click()
    expect(page.locator("#workshop")).to_be_hidden()
    for column, digit in (1, "2"), (2, "0"):
        cell(page, 1, column).click()
        page.keyboard.press(digit)
    page.reload()
    expect(cell(page, 1, 1).locator(".digit")).to_have_text("1")
    expect(cell(page, 1, 2).locator(".digit")).to_have_text("0")


def test_an_assumed_star_count_is_shown_and_can_be_changed(page):
    page.goto("/#workshop")
    page.get_by_label("Paste a puzzle").fill("AABBCC\nAABCCC\nAABCCC\nDDBBEE\nDDBBEF\nDDBBFF")
    expect(page.locator("#source-notes")).to_contain_text("assuming 1 star")
    page.locator("#source-stars").fill("2")
    verdict_is(page, "No solution")


def test_every_variant_reads_back_from_an_edited_draft(page):
    puzzles = [ruled(kind, seed) for kind in ("stardoku", "calcudoku") for seed in range(40)]
    page.goto("/#workshop")
    written = page.evaluate(REWRITE, json.dumps([*map(outline, puzzles)]))
    for puzzle, text in zip(puzzles, written, strict=True):
        again = starcage.parse(text, kind=puzzle.kind)
        assert again == puzzle
        assert [rule.name for rule in again._added] == [rule.name for rule in puzzle._added]


def test_negative_and_long_digits_are_typed_and_win(page):
    play(page, "A A B\nC C B\n\nA -12+\nB 300+\nC 288+\ndigits -12,0,300")
    expect(page.locator("#keys button")).to_have_text(["−12", "0", "300"])
    expect(page.locator("#rules-text")).to_contain_text("Use the digits −12, 0")
    button(page, "Notes").click()
    enter(page, 1, 1, "300-12")
    says(cell(page, 1, 1), "notes −12 300")
    button(page, "Notes").click()
    enter(page, 1, 1, "-0")
    says(cell(page, 1, 1), "empty")
    for row, digits in enumerate(["-12 0 300", "300 -12 0"], 1):
        for column, digit in enumerate(digits.split(), 1):
            enter(page, row, column, digit)
    has_won(page)
    page.reload()
    has_won(page)


@pytest.mark.parametrize("rule", ["boxes 2x2", "no repeats", "different r1c1 r2c2"])
def test_cells_that_must_differ_bound_the_combinations_and_clash(page, rule):
    play(page, f"A A B B\nC A B D\nC C D D\nE E E E\n\nA 7+\nB ?\nC ?\nD ?\nE 10+\n{rule}")
    expect(page.locator("#combinations li")).to_have_text(["1 2 4"])
    enter(page, 1, 1, "1")
    enter(page, 2, 2, "1")
    assert marked(page, "conflict") == {(1, 1), (2, 2)}


def test_each_kind_of_unit_has_its_own_star_count(page):
    play(page, "2\n" + "..........\n" * 5 + "stars row=2 column=1")
    expect(page.locator("#score")).to_have_text("Stars: 0/10")
    for place in (1, 1), (1, 3), (3, 1):
        cell(page, *place).click(button="right")
    expect(page.locator("#game-trouble p")).to_have_text("Conflict: column 1 has too many stars.")


def test_a_second_set_of_regions_is_drawn_kept_and_played(page):
    follow_link(page, "1\n" + "".join(f"{label * 5}\n" for label in "ABCDE"))
    verdict_is(page, "Several solutions")
    page.get_by_text("Variant", exact=True).click()
    page.locator("#region-sets").select_option("2")
    expect(page.locator("#verdict-text")).to_contain_text("dashed set of regions: 25 cells")
    button(page, "Draw the other set").click()
    drag(page, (1, 1), (3, 1), (3, 2))
    drag(page, (1, 2), (2, 2), (2, 3), (1, 3))
    drag(page, (4, 1), (5, 1), (5, 2), (4, 2))
    drag(page, (3, 3), (5, 3), (5, 4), (3, 4))
    drag(page, (2, 4), (1, 4), (1, 5), (5, 5))
    button(page, "Draw the other set").click()
    cell(page, 5, 5).click()
    press(page, "@")
    verdict_is(page, "Several solutions")
    play_draft(page)
    for place in (1, 1), (3, 2):
        cell(page, *place).click(button="right")
    expect(page.locator("#game-trouble p")).to_have_text("Conflict: region A' has too many stars.")


def test_a_rectangle_with_negative_clues_is_drawn_from_nothing(page):
    page.goto("/#workshop")
    button(page.locator("#kinds"), "Calcudoku").click()
    page.locator("#size").select_option("3")
    page.get_by_text("Variant", exact=True).click()
    page.locator("#width").select_option("4")
    page.get_by_label("No repeats in a cage", exact=True).check()
    page.locator("#digits").fill("-3..0")
    press(page, "Enter")
    for row, clue in enumerate(["-6+", "0*", "-6+"], 1):
        drag(page, (row, 1), (row, 4))
        page.keyboard.type(clue)
    verdict_is(page, "Several solutions")
    drawn = starcage.parse(page.get_by_label("Paste a puzzle").input_value())
    assert [cage.clue for cage in drawn.cages] == ["−6+", "0×", "−6+"]
    assert (drawn.height, [*drawn.domain], drawn.repeats) == (3, [-3, -2, -1, 0], False)
    page.locator("#size").select_option("5")
    expect(page.locator("#notice")).to_contain_text("can't keep: digits −3 to 0.")
    expect(page.locator("#draft-variant")).to_have_text("no repeats in a cage")
