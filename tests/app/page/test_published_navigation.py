"""Going from puzzle to puzzle in a file from `render`."""

import pytest
from playwright.sync_api import expect

import starcage
from support.cli import run
from support.serving import CAGES, LOOSE_CAGES, STARS
from support.visiting import button, cell, has_won


@pytest.fixture
def file(tmp_path):
    return tmp_path / "puzzles.html"


def shows(page, number):
    expect(page.locator("#contents")).to_have_js_property("selectedIndex", number - 1)


def test_a_solved_puzzle_is_ticked_and_leads_on_and_back_returns(new_page, file):
    starcage.render(map(starcage.parse, [CAGES, LOOSE_CAGES, STARS]), file)
    page = new_page(offline=True)
    page.goto(file.as_uri())
    page.get_by_role("combobox").select_option(index=2)
    expect(page.locator("#game-name")).to_contain_text("Stardoku")
    page.go_back()
    shows(page, 1)
    page.go_forward()
    shows(page, 3)

    expect(button(page, "Next puzzle")).to_be_hidden()
    for place in (1, 2), (2, 4), (3, 1), (4, 3):
        cell(page, *place).click(button="right")
    has_won(page)
    expect(page.get_by_role("option").last).to_contain_text("✓")
    button(page, "Next puzzle").click()
    shows(page, 1)
    expect(cell(page, 1, 1)).to_be_focused()
    page.go_back()
    has_won(page)
    button(page, "Start over").click()
    expect(page.get_by_role("option").last).not_to_contain_text("✓")


def test_the_file_opens_in_its_language_until_the_visitor_chooses(new_page, file):
    assert run("render", STARS, "--language", "nl", "-o", file).returncode == 0
    page = new_page(offline=True, locale="en-GB")
    page.goto(file.as_uri())
    expect(button(page, "Oplossen")).to_be_visible()
    button(page, "EN").click()
    page.reload()
    expect(button(page, "Solve")).to_be_visible()
