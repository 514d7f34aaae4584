"""What was offered or begun earlier, here or in another tab, must not cost the present game."""

import pytest
from playwright.sync_api import expect

from support.serving import CAGES, LOOSE_CAGES, STARS
from support.visiting import button, cell, enter, play, press, says


def refuse_one_game(page):
    page.route("**/api/generate", lambda route: route.abort(), times=1)


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


def agree(page):
    page.locator("#question-yes").click()


def test_try_again_asks_only_about_progress_that_was_not_given_up(page):
    page.goto("/#calcudoku/4")
    enter(page, 1, 1, "2")
    refuse_one_game(page)
    button(page, "New game").click()
    agree(page)
    expect(button(page, "Try again")).to_be_visible()
    enter(page, 2, 2, "3")
    button(page, "Try again").click()
    button(page, "Cancel").click()
    says(cell(page, 2, 2), "3")
    enter(page, 2, 2, "3")
    button(page, "Try again").click()
    says(cell(page, 1, 1), "empty")


def test_a_game_from_another_tab_replaces_the_failure_and_brings_its_level(page):
    refuse_one_game(page)
    page.goto("/#calcudoku/4")
    expect(button(page, "Try again")).to_be_visible()
    other = second_tab(page)
    expect(cell(page, 1, 1)).to_be_visible()
    expect(button(page, "Try again")).to_be_hidden()

    page.locator("#reveal").click()
    button(other, "Easy").click()
    expect(page.locator("#levels [aria-pressed=true]")).to_have_text("Easy")
    expect(page.locator("#question")).to_be_hidden()

    cell(page, 3, 3).click()
    enter(other, 1, 1, "2")
    says(cell(page, 1, 1), "2")
    press(page, "4")
    says(cell(other, 3, 3), "4")

    held = []
    page.route("**/api/generate", lambda route: held.append(route))
    button(page, "New game").click()
    with page.expect_request("**/api/generate"):
        agree(page)
    enter(other, 2, 2, "1")
    expect(page.locator("#game-board .digit")).to_have_count(3)
    held[0].continue_()
    expect(page.locator("#play")).to_have_attribute("aria-busy", "false")
    says(cell(page, 2, 2), "1")


@pytest.mark.parametrize("earlier", ["workshop", "stardoku/5"])
def test_a_stroke_that_outlasts_its_game_does_nothing(page, earlier):
    page.goto(f"/#{earlier}")
    expect(cell(page, 5, 5)).to_be_visible()
    play(page, STARS)
    cell(page, 2, 2).hover()
    page.mouse.down()
    page.go_back()
    expect(cell(page, 5, 5)).to_be_visible()
    # As when the window gets the focus back before the hidden board has lost it.
    page.locator("#game-board .cell").last.dispatch_event("focusin")
    cell(page, 4, 4).hover()
    page.mouse.up()
    expect(page.locator(".cross")).to_have_count(0)


def test_back_and_forward_lead_between_linked_puzzles_and_keep_both_games(page):
    play(page, CAGES)
    enter(page, 1, 1, "2")
    page.evaluate(
        "text => (location.hash = `play?puzzle=${encodeURIComponent(text)}`)", LOOSE_CAGES
    )
    agree(page)
    expect(page.get_by_role("gridcell")).to_have_count(9)
    enter(page, 1, 3, "3")
    for _ in range(2):
        page.go_back()
        expect(page.get_by_role("gridcell")).to_have_count(16)
        says(cell(page, 1, 1), "2")
        page.go_forward()
        expect(page.get_by_role("gridcell")).to_have_count(9)
        says(cell(page, 1, 3), "3")
        page.reload()
