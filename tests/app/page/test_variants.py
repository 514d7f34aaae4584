"""Givens, more operators and digits from 0, in the workshop and in play."""

from playwright.sync_api import expect

import starcage
from support.visiting import cell, verdict_is

BOARD = "A A B\nC D B\nC D E\n\nA 1+\nB 0*\nC 2+\nD 1mod\nE 1"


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
